// Builds an earlier commit in a clone, with its own tools, and caches the package.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');

/** The commit's full hash, or undefined if the repository has no such commit. */
export function hashOf(revision) {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const { status, stdout } = spawnSync('git', args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** The folder of the commit's package. It is inside the project, so both builds run on one RxJS. */
export function earlierBuild(hash) {
  const folder = join(root, 'node_modules/.cache/marblepad-bench', hash);
  if (existsSync(join(folder, 'package.json'))) return folder;
  console.error(`Building ${hash.slice(0, 7)}…`);
  const clone = mkdtempSync(join(tmpdir(), 'marblepad-commit-'));
  const inClone = { cwd: clone, stdio: ['ignore', process.stderr, process.stderr] };
  try {
    execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', root, '.'], inClone);
    execFileSync('git', ['checkout', '--quiet', '--detach', hash], inClone);
    execSync('npm ci --silent --include=dev --ignore-scripts && npm run --silent build', inClone);
    // The manifest comes last, so an interrupted copy is not taken for a whole one.
    for (const name of ['dist', 'package.json'])
      cpSync(join(clone, name), join(folder, name), { recursive: true });
  } finally {
    rmSync(clone, { recursive: true });
  }
  return folder;
}
