import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BIN } from '../support/cli.js';
import { project } from '../support/runner-game.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();

const gameWith = (rule, exports = 'export const place = ({ x }) => ({ x: x >> 3 });') => `
  import { axis, controllerPipeline } from 'marblepad';
  export default {
    input: controllerPipeline({ run: axis('KeyA', 'KeyD'), use: 'KeyE' }),
    start: () => ({ x: 0 }),
    step(world, state) {
      world.x = Math.min(Math.max(world.x + state.value('run'), -200), 200);
      ${rule}
    },
    clone: (world) => ({ ...world }),
  };
  ${exports}`;
const CRASH = `if (world.x === 200 && state.justPressed('use')) throw new Error('No room');`;

let projects = 0;
function projectOf(game, files = {}) {
  const path = project(inScratch(`${projects++}`), { 'game.mjs': game, ...files });
  const options = { cwd: path(), encoding: 'utf8', timeout: 40_000 };
  const command = (...args) => spawnSync(process.execPath, [BIN, ...args], options);
  const explore = (...flags) =>
    command('explore', 'game.mjs', ...(flags.includes('--jobs') ? [] : ['--jobs', '2']), ...flags);
  const tapes = (folder = 'findings') =>
    readdirSync(path(folder)).filter((name) => name.endsWith('.tape'));

  /** Sends Ctrl+C once `isReady` holds. */
  async function interrupted(isReady, ...flags) {
    const args = [BIN, 'explore', 'game.mjs', '--jobs', '2', '--steps', '1000000000', ...flags];
    const child = spawn(process.execPath, args, options);
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    const closed = once(child, 'close');
    await expect.poll(() => isReady(stderr), { timeout: 30_000 }).toBe(true);
    child.kill('SIGINT');
    return { status: (await closed)[0], stderr };
  }
  return { path, command, explore, tapes, interrupted };
}

describe('explore on the command line', () => {
  it('saves a crash as a tape that verify fails, prints its test, and does the same again', () => {
    const { explore, command, tapes } = projectOf(gameWith(CRASH));
    expect(explore('--test')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /crashes at tick \d+: findings\/crash-\w{8}\.tape.*\n {2}No room/,
      ),
      stdout: expect.stringMatching(/^import [^]*'\.\/game\.mjs'[^]*KeyD[^]*KeyE[^]*not\.toThrow/),
    });
    expect(command('verify', 'findings', 'game.mjs', '-u')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('No room'),
    });
    explore('--out', 'again');
    expect([tapes().length, tapes('again')]).toEqual([1, tapes()]);
  });

  it.each([
    [200, 0, 'To look on for faults, add --keep-going'],
    [201, 1, 'No way to the goal was found'],
  ])('for a goal at %i, exits with %i', (x, status, words) => {
    const { explore } = projectOf(gameWith('', `export const goal = ({ x }) => x === ${x};`));
    expect(explore('--steps', '60000')).toMatchObject({
      status,
      stderr: expect.stringContaining(words),
    });
  });

  it('says which states it cannot enter', () => {
    const game = gameWith('').replace("'KeyE' }", "'KeyE' }, { states: { shop: { map: {} } } }");
    expect(projectOf(game).explore('--steps', '100').stderr).toContain(
      'only a tape can enter "shop"',
    );
  });

  it('exits with 2 for a game that is not deterministic', () => {
    expect(projectOf(gameWith('world.luck = Math.random();')).explore()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not deterministic.*luck/),
    });
  });

  it("draws names and values as text, and labels the axes with the place's fields", () => {
    const place = `export const place = ({ x }) => ({ '<across>': x >> 3, up: 0, room: x > 0 ? '<script>' : '&' });`;
    const { explore, path } = projectOf(gameWith(CRASH, place));
    explore();
    const map = readFileSync(path('findings/map.svg'), 'utf8');
    expect(map).not.toMatch(/<script|<across|&(?!#?\w+;)/);
    expect(map).toMatch(/(&lt;|&#60;)across/);
    expect(map).toMatch(/(&lt;|&#60;)script/);
  });

  it("maps every thread's places", () => {
    const rule = 'world.path = ((world.path ?? 1) * 31 + world.x) % 99991;';
    const { explore } = projectOf(gameWith(rule, 'export const place = (world) => world;'));
    const placesOf = (...flags) => Number(/(\d+) places/.exec(explore(...flags).stderr)[1]);
    // The first thread has the same seed and steps in both.
    expect(placesOf('--steps', '600')).toBeGreaterThan(placesOf('--steps', '300', '--jobs', '1'));
  });

  it("does not overwrite somebody else's map.svg", () => {
    const { explore, path } = projectOf(gameWith(CRASH), { 'findings/map.svg': '<svg/>' });
    expect(explore()).toMatchObject({ status: 2, stderr: expect.stringContaining('--out') });
    expect(readFileSync(path('findings/map.svg'), 'utf8')).toBe('<svg/>');
  });

  it('has nothing to resume in a new folder', () => {
    expect(projectOf(gameWith('')).explore('--resume')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no search to resume'),
    });
  });
});

describe.skipIf(process.platform === 'win32')('Ctrl+C', () => {
  it('keeps a finding and the map', async () => {
    const { interrupted, path, tapes } = projectOf(gameWith(CRASH));
    const hasFound = () => existsSync(path('findings')) && tapes().length > 0;
    expect(await interrupted(hasFound, '--keep-going')).toEqual({
      status: 1,
      stderr: expect.stringMatching(/The game crashes[^]*Interrupted after/),
    });
    expect([tapes().length, existsSync(path('findings/map.svg'))]).toEqual([1, true]);
  });

  it('keeps the furthest ways, from which --resume goes on', async () => {
    const tell = `if (world.x === 200) console.log('far');
      if (world.x >= 190 && globalThis.isArmed) throw new Error('Far');`;
    const armed = `globalThis.isArmed = (await import('node:fs')).existsSync('findings/.frontier');`;
    const { interrupted, explore, tapes } = projectOf(armed + gameWith(tell));
    expect(await interrupted((stderr) => stderr.includes('far'))).toEqual({
      status: 130,
      stderr: expect.stringContaining('add --resume'),
    });
    const frontier = tapes('findings/.frontier');
    expect(explore('--steps', '10', '--resume')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('steps ran out'),
    });
    expect(tapes('findings/.frontier')).toEqual(frontier);
    const { stderr } = explore('--resume');
    expect(stderr).toContain('The game crashes');
    // Each lane's first round, which is spent on the tapes.
    expect(stderr).toMatch(/In all: \d,\d+ steps/);
  });
});
