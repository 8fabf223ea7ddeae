// Every test that imports `marblepad` gets the build. These are about the build itself.
import * as pad from 'marblepad';
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { expect, it } from 'vitest';

it('is what the tests import', () => {
  // Node's own loader, which no alias of the test runner can reach.
  const built = createRequire(import.meta.url)('../dist/esm/src/index.js');
  expect(pad.GameClock).toBe(built.GameClock);
});

it.each([
  ['ES modules', `import('marblepad')`],
  ['CommonJS', `require('marblepad')`],
  ['the single file', `(0, eval)(fs.readFileSync('dist/marblepad.min.js', 'utf8') + ';marblepad')`],
])("calls a world's toJSON in %s", (_, load) => {
  const code = `Promise.resolve(${load}).then(({ keptState }) =>
    console.log(keptState(new (class { #hp = 95; toJSON() { return this.#hp; } })())))`;
  expect(spawnSync(process.execPath, ['-e', code], { encoding: 'utf8' }).stdout).toContain('"95"');
});

it.each([`import('marblepad')`, `require('marblepad')`])(
  'gives a stack trace with the names and the lines of the source after %s',
  (load) => {
    const code = `Promise.resolve(${load}).then((pad) => new pad.GameClock().advanceBy(-1))`;
    const { stderr } = spawnSync(process.execPath, ['--enable-source-maps', '-e', code]);
    expect(String(stderr)).toMatch(/at GameClock\.advanceBy \(.*src.time.game-clock\.ts:\d+/);
  },
);
