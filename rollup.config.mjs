import { readFileSync, rmSync } from 'node:fs';
import { dts } from 'rollup-plugin-dts';
import { entryPoints } from './scripts/entry-points.js';

rmSync('dist', { recursive: true, force: true });

const external = (id) =>
  /^(node:|(rxjs|fp-ts|io-ts|vitest|fast-check|jiti|es-module-lexer|playwright-core|vite)($|\/))/.test(
    id,
  );
// Rollup does not read the source maps of its input, so its own would stop at tsc's output.
const withTscSourceMaps = {
  name: 'tsc-source-maps',
  load: (id) => ({ code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') }),
};
const plugins = [withTscSourceMaps];
const sources = Object.values(entryPoints);

// One file per module lets a bundler drop whole modules, and with them fp-ts and io-ts.
const modules = {
  preserveModules: true,
  preserveModulesRoot: 'build',
  sourcemap: true,
  hoistTransitiveImports: false,
};
const declarations = (extension) => ({
  dir: 'dist/types',
  entryFileNames: `[name].d.${extension}`,
  chunkFileNames: `shared-[hash].d.${extension}`,
  hoistTransitiveImports: false,
});

export default [
  {
    input: [...sources, 'src/node/bin', 'src/node/explore/lane'].map(
      (source) => `build/${source}.js`,
    ),
    external,
    plugins,
    output: { ...modules, dir: 'dist/esm', format: 'es' },
  },
  {
    input: sources.map((source) => `build/${source}.js`),
    external,
    plugins,
    output: { ...modules, dir: 'dist/cjs', format: 'cjs', entryFileNames: '[name].cjs' },
  },
  {
    input: Object.fromEntries(
      Object.entries(entryPoints).map(([name, source]) => [
        name.split('/').at(-1),
        `build/${source}.d.ts`,
      ]),
    ),
    external,
    plugins: [dts()],
    output: [declarations('ts'), declarations('cts')],
  },
];
