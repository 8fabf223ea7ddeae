import { rmSync } from 'node:fs';
import { dts } from 'rollup-plugin-dts';
import { entryPoints } from './scripts/entry-points.js';
import { mangle } from './scripts/mangle.js';

rmSync('dist', { recursive: true, force: true });

const external = (id) => /^(node:|(rxjs|fp-ts|io-ts|vitest|fast-check)($|\/))/.test(id);
const plugins = [mangle()];
const sources = Object.values(entryPoints);

// One file per module lets a bundler drop whole modules, and with them fp-ts and io-ts.
const modules = {
  preserveModules: true,
  preserveModulesRoot: 'build',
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
    input: [...sources, 'src/node/bin'].map((source) => `build/${source}.js`),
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
