// On Windows, npm and npx are batch files, which Node's own spawn cannot start.
import spawn from 'cross-spawn';

/** Runs a program in a folder, apart from the test run that starts it. */
export function run(cwd, program, ...args) {
  const isOurs = ([name]) => /^(VITEST|npm_(?!config_(registry|cache)$))/.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter((entry) => !isOurs(entry)));
  const { status, stdout, stderr } = spawn.sync(program, args, {
    cwd,
    encoding: 'utf8',
    env: { ...env, NO_COLOR: '1' },
  });
  return { status, stdout, output: stdout + stderr };
}

export function runOrThrow(cwd, program, ...args) {
  const { status, stdout, output } = run(cwd, program, ...args);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${output}`);
  return stdout;
}
