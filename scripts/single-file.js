// The bundles that hold their dependencies: marblepad for a script tag, and what the tools put into a page.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';

const licences = ['rxjs/LICENSE.txt', 'fp-ts/LICENSE', 'io-ts/LICENSE'].map(
  (file) => `${file}:\n${readFileSync(`node_modules/${file}`, 'utf8')}`,
);

const footer = { js: `/*!\n${[readFileSync('LICENSE', 'utf8'), ...licences].join('\n')}*/` };

await build({
  entryPoints: {
    driver: 'build/src/tools/playwright/driver.js',
    overlay: 'build/src/tools/overlay/overlay.js',
  },
  bundle: true,
  minify: true,
  globalName: 'tool',
  footer,
  outdir: 'dist/in-page',
});

await build({
  stdin: {
    contents: `
      export * from 'marblepad';
      export * as ui from 'marblepad/ui';
      export * as determinism from 'marblepad/determinism';
      export * as net from 'marblepad/net';
      export * as inspector from 'marblepad/inspector';
      export * as page from 'marblepad/page';
      export * as rxjs from 'rxjs';`,
    resolveDir: '.',
  },
  bundle: true,
  minify: true,
  sourcemap: true,
  globalName: 'marblepad',
  footer,
  outfile: 'dist/marblepad.min.js',
});
