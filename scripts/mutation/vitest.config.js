import { alias } from '../../vitest.config.js';

// The quick tests that run the source in this process. The slow properties would take hours.
export default {
  resolve: { alias },
  test: {
    include: [
      'test/{core,operators,controller,replay,settings}/*.test.ts',
      'test/marbles/run-replay.test.ts',
      'test/tape/{commands,frozen}.test.ts',
      'test/tape/json-lines.test.ts',
    ],
    exclude: ['test/controller/exactness.test.ts'],
    testNamePattern:
      /^(?!.*(keeps no memory|keeps no more copies|a long chain|same states as the plain pipe|its frames are gone))/,
    isolate: false,
    testTimeout: 30_000,
  },
};
