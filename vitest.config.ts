import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { chromiumArgs, programs } from './test/support/programs.js';

// Tests import `marblepad`, which resolves through package.json to the build that users install.

const inNode = {
  test: {
    name: 'node',
    include: ['test/**/*.test.ts', 'examples/fighting/*.test.ts'],
    exclude: ['test/{devices,inspector,browser,packages/node_modules}/**'],
    testTimeout: 60_000,
    isolate: false,
    maxWorkers: '100%',
    // Node loads the build as it is, with no transform by Vite.
    server: { deps: { external: [/\/dist\/esm\//] } },
    execArgv: ['--expose-gc'],
    typecheck: {
      enabled: true,
      include: ['test/types/*.test-d.ts'],
      tsconfig: 'test/types/tsconfig.json',
    },
  },
};

const insideChromium = {
  optimizeDeps: { include: ['rxjs', 'rxjs/testing', 'fp-ts', 'io-ts'] },
  test: {
    name: 'chromium',
    include: ['test/{devices,inspector}/*.test.ts'],
    sequence: { groupOrder: 1 },
    testTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      fileParallelism: false,
      api: { host: '127.0.0.1' },
      provider: playwright({
        launchOptions: { executablePath: programs.chromium, args: chromiumArgs },
      }),
      instances: [{ browser: 'chromium' }],
    },
  },
};

// These start browsers of their own.
const drivingBrowsers = {
  test: {
    name: 'browser',
    include: ['test/browser/*.test.ts'],
    sequence: { groupOrder: 2 },
    fileParallelism: false,
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 15_000 } },
  },
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/report-missing.ts',
    projects: programs.chromium ? [inNode, insideChromium, drivingBrowsers] : [inNode],
  },
});
