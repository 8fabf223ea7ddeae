// Installs and builds whatever is missing or out of date, so that each npm script works alone.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const run = (command, cwd) =>
  execSync(command, { cwd, stdio: ['ignore', process.stderr, process.stderr] });

// Folders given as arguments have installs of their own, kept out of the main one.
for (const folder of ['.', ...process.argv.slice(2)]) {
  const installedAt = changedAt(join(folder, 'node_modules/.package-lock.json'));
  if (installedAt < changedAt(join(folder, 'package-lock.json'))) {
    run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', folder);
  }
}

const sources = [
  'rollup.config.mjs',
  'tsconfig.json',
  ...['src', 'operators', 'marbles'].flatMap(filesIn),
];
if (changedAt('dist/marblepad.min.js') < Math.max(...sources.map(changedAt))) {
  run('npm run --silent build');
}
