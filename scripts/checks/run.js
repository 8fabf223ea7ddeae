// Runs one check of this folder on the built package. Usage: node run.js NAME FOLDER [vitest flags]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const [name, given, ...flags] = process.argv.slice(2);
const folder = given && resolve(process.env.INIT_CWD ?? '.', given);
if (!folder || !existsSync(folder)) {
  console.error(`${given ?? 'No folder given'}: usage: npm run check:${name} -- FOLDER`);
  process.exit(2);
}

const args = [
  'run',
  '--config',
  'scripts/checks/vitest.config.js',
  `checks/${name}.test`,
  ...flags,
];
const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], {
  stdio: 'inherit',
  env: { ...process.env, CHECK_FOLDER: folder },
});
process.exitCode = status ?? 1;
