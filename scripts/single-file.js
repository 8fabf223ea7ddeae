// Bundles all that runs in a page, with RxJS, as the global `marblepad` for a script tag.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';

const licences = ['rxjs/LICENSE.txt', 'fp-ts/LICENSE', 'io-ts/LICENSE'].map(
  (file) => `${file}:\n${readFileSync(`node_modules/${file}`, 'utf8')}`,
);

await build({
  stdin: {
    contents: `
      export * from 'marblepad';
      export * as ui from 'marblepad/ui';
      export * as determinism from 'marblepad/determinism';
      export * as net from 'marblepad/net';
      export * as inspector from 'marblepad/inspector';
      export * as rxjs from 'rxjs';`,
    resolveDir: '.',
  },
  bundle: true,
  minify: true,
  sourcemap: true,
  globalName: 'marblepad',
  footer: { js: `/*!\n${[readFileSync('LICENSE', 'utf8'), ...licences].join('\n')}*/` },
  outfile: 'dist/marblepad.min.js',
});
