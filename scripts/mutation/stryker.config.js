export default {
  testRunner: 'vitest',
  vitest: { configFile: 'scripts/mutation/vitest.config.js', related: false },
  mutate: ['operators/**/*.ts', 'src/{core,controller,replay}/**/*.ts'],
  ignorePatterns: ['bench', 'build', 'docs', 'examples/*/node_modules'],
  reporters: ['progress-append-only', 'clear-text', 'json', 'html'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  incremental: true,
  thresholds: { break: 90 },
};
