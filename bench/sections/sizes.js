import { join } from 'node:path';
import { build } from 'vite';
import { ADDITIONS, CONTROLLER, gzippedSize, measureSize, USES } from '../../scripts/sizes.js';
import { kB, printTable } from '../harness/table.js';

const root = join(import.meta.dirname, '../..');
const ENTRY = join(root, 'size-entry.js');

const byEsbuild = async (use, external = ['rxjs']) => (await measureSize(use, external)).bytes;

async function byVite({ code }) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === ENTRY ? id : undefined),
    load: (id) => (id === ENTRY ? code : undefined),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [entry],
    build: {
      write: false,
      rolldownOptions: { input: ENTRY, external: ['rxjs'], preserveEntrySignatures: 'strict' },
    },
  });
  return gzippedSize(output[0].code);
}

export async function sizes() {
  const rows = [['', 'esbuild', 'Vite', 'esbuild, with RxJS']];
  for (const use of USES) {
    const bytes = [await byEsbuild(use), await byVite(use), await byEsbuild(use, [])];
    rows.push([use.name, ...bytes.map(kB)]);
  }
  printTable('Size, minified and gzipped', rows);
  const [esbuild, vite] = [await byEsbuild(CONTROLLER), await byVite(CONTROLLER)];
  const added = [['Beside the controller', 'esbuild', 'Vite']];
  for (const use of ADDITIONS)
    added.push([use.name, kB((await byEsbuild(use)) - esbuild), kB((await byVite(use)) - vite)]);
  printTable('What each further import adds', added);
}
