import { resolve } from 'node:path';
import { entryPoints } from '../entry-points.js';

// Stryker mutates the source, so here `marblepad` is the source and not the build.
const alias = Object.entries(entryPoints).map(([name, source]) => ({
  find: new RegExp(`^${name}$`),
  replacement: resolve(import.meta.dirname, `../../${source}.ts`),
}));

// The quick tests that run the source in this process. The properties make a tenth of their tries.
export default {
  resolve: { alias },
  test: {
    include: [
      'test/{core,operators,controller,replay,settings}/*.test.ts',
      'test/marbles/run-replay.test.ts',
      'test/tape/{commands,frozen}.test.ts',
      'test/tape/json-lines.test.ts',
    ],
    env: { RUNS_FACTOR: '0.1', NO_SHRINK: '1' },
    testNamePattern:
      /^(?!.*(keeps no memory|keeps no more copies|a long chain|same states as the plain pipe|its frames are gone))/,
    isolate: false,
    testTimeout: 30_000,
  },
};
