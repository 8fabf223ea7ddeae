// The docs' check runs a real `vitest -u`. Here the matcher gets the context that a runner would give it.
import { marbleMatchers } from 'marblepad/marbles/vitest';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { bytesOf, played, runner, stroll } from '../support/runner-game.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const recording = played(runner(), stroll);
const complete = played(runner(), stroll, { every: 1 });
const faster = runner({ speed: 3 });
afterEach(() => void vi.restoreAllMocks());

let files = 0;
function saved(tape = recording) {
  const [path, bytes] = [inScratch(`${files++}.tape`), bytesOf(tape)];
  writeFileSync(path, bytes);
  return { path, isWritten: () => !readFileSync(path).equals(bytes) };
}

const modeOf = (mode) => ({ snapshotState: { _updateSnapshot: mode } });
const UPDATING = modeOf('all');
async function match(context, ...args) {
  const { pass, message } = await marbleMatchers.toReplay.call(context, ...args);
  return pass ? 'passes' : message();
}

describe('toReplay of a file', () => {
  it.each(['new', 'none'])(
    'fails after a retuning, and writes nothing, in mode %s',
    async (mode) => {
      const [tape, bare] = [saved(), saved({ ...recording, checksums: undefined })];
      expect(await match(modeOf(mode), tape.path, runner())).toBe('passes');
      expect(await match(modeOf(mode), tape.path, faster)).toMatch(
        /\.tape: .*tick 50[^]*Held: KeyD[^]*with -u/,
      );
      expect(await match(modeOf(mode), bare.path, runner())).toContain('has no checksums');
      expect([tape.isWritten(), bare.isWritten()]).toEqual([false, false]);
    },
  );

  it.each([String, pathToFileURL])('is renewed by -u, which says so: %#', async (name) => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    const { path, isWritten } = saved(complete);
    expect([await match(UPDATING, name(path), runner()), isWritten()]).toEqual(['passes', false]);
    expect([await match(UPDATING, name(path), faster), isWritten()]).toEqual(['passes', true]);
    expect(log.mock.calls).toEqual([
      [expect.stringContaining(`${path} is updated. 150 of 150 checksums changed`)],
    ]);
    expect(await match({}, path, faster)).toBe('passes');
  });

  const always = (world) => world.x < 400;
  it.each([
    ['threw at tick 1', runner({ step: (world) => world.legs.bend() }), {}],
    ['"always" is broken', faster, { always }],
    ['"always" is broken', { ...faster, always }, {}],
    ['does not reach the goal', faster, { goal: (world) => world.x > 999 }],
  ])('stays red under -u: %s', async (words, game, options) => {
    const { path, isWritten } = saved();
    expect(await match(UPDATING, path, game, options)).toContain(words);
    expect(isWritten()).toBe(false);
  });

  it('is not renewed under not, nor when it is given as bytes', async () => {
    const { path, isWritten } = saved();
    expect(await match({ ...UPDATING, isNot: true }, path, faster)).toContain('differs');
    expect(await match(UPDATING, readFileSync(path), faster)).toContain('the path of a file');
    expect(isWritten()).toBe(false);
  });

  it.each([false, true])('rejects if the file is missing, with not: %s', async (isNot) => {
    const path = inScratch('none.tape');
    await expect(match({ ...UPDATING, isNot }, path, runner())).rejects.toThrow('no such file');
    expect(existsSync(path)).toBe(false);
  });
});

it('has the runner wait for a toReplay that the test forgets to await', async () => {
  const [task, seen] = [{}, vi.fn()];
  const load = () => new Promise((done) => setTimeout(done, 20));
  void match({ task }, recording, { ...faster, load }).then(seen);
  await Promise.all(task.promises);
  await new Promise(setImmediate);
  expect(seen).toHaveBeenCalledWith(expect.stringContaining('The replay differs'));
});
