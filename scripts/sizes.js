// What a game pays for each use of the built package, minified and gzipped.
import { build } from 'esbuild';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

/** In bytes, without RxJS. CI fails above the ceiling, and docs/performance.md reports the target. */
export const USES = [
  {
    name: 'The plain pipe',
    target: 6000,
    ceiling: 9800,
    exports: 'keyboard, gamepads, inputMap, bind, threshold, actionState',
  },
  {
    name: 'The controller',
    target: 14_000,
    ceiling: 28_000,
    exports: 'createController, inputMap',
  },
  { name: 'Everything' },
];

export async function measureSize({ exports }, external) {
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: `export ${exports ? `{ ${exports} }` : '*'} from 'marblepad'`,
      resolveDir: join(import.meta.dirname, '..'),
    },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
    external,
  });
  const { inputs } = Object.values(metafile.outputs)[0];
  const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  return { bytes: gzipSync(outputFiles[0].contents, { level: 9 }).length, files };
}
