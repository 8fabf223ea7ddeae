import { readdirSync, readFileSync } from 'node:fs';

// A whole run takes hours. FOLDERS narrows it, and with EVERY=5 it mutates each fifth line alone.
const {
  FOLDERS = 'operators,src/core,src/engine,src/controller,src/players,src/recording,src/game',
  EVERY,
} = process.env;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .sort()
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .map((_, index) => `${file}:${index + 1}-${index + 1}`);
const files = FOLDERS.split(',').flatMap(filesIn);

export default {
  testRunner: 'vitest',
  vitest: { configFile: 'scripts/mutation/vitest.config.js', related: false },
  mutate: EVERY ? files.flatMap(linesOf).filter((_, index) => index % EVERY === 0) : files,
  ignoreStatic: true,
  ignorePatterns: ['bench', 'build', 'docs', 'examples/*/node_modules'],
  reporters: ['progress-append-only', 'clear-text', 'json', 'html'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  incremental: true,
  thresholds: { break: 90 },
};
