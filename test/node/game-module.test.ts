// The command line loads a game in a process of its own, with no flags.
import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { BIN } from '../support/cli.js';
import { bytesOf, played, project, runner, stroll } from '../support/runner-game.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const tape = bytesOf(played(runner(), stroll));

let projects = 0;
/** Runs a command in a new project, whose first file is the game. */
function run(files, [command, ...flags] = ['verify']) {
  const path = project(inScratch(`${projects++}`), { ...files, 'tapes/a.tape': tape });
  const args = [BIN, command, 'tapes/a.tape', Object.keys(files)[0], ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: path(),
    encoding: 'utf8',
    env: { ...process.env, NODE_OPTIONS: '' },
    timeout: 20_000,
  });
  return { status, stdout, stderr };
}
const passes = { status: 0, stdout: expect.stringContaining('1 passed'), stderr: '' };

const RULES = `
const input = pad.controllerPipeline({ run: [pad.axis('KeyA', 'KeyD')], jump: ['Space'] }, { fps: 100 });
const start = () => ({ x: 0, jumps: 0 });
function step(world, state) {
  world.x += speed() * state.value('run');
  if (state.justPressed('jump')) world.jumps++;
}
`;
const moduleWith = (text) => `import * as pad from 'marblepad';\n${RULES}\n${text}`;
const plain = (text) => ({ 'game.mjs': moduleWith(`const speed = () => 2;\n${text}`) });

describe('a game in TypeScript', () => {
  it.each([['{ "type": "module" }'], ['{}']])(
    'loads with paths, enums and a top-level await, in the package %s',
    (json) => {
      const files = {
        'src/game.ts': moduleWith(`
          import { deterministic } from 'marblepad/determinism';
          import { Speed, type Tuning } from '@rules/tuning';
          import { one } from './one.js';
          const tuning: Tuning = await Promise.resolve({ speed: Speed.Walk * one });
          const speed = (): number => tuning.speed;
          export default deterministic({ input, start, step });`),
        'src/one.ts': 'export const one = 1 as const;',
        'rules/tuning.ts': 'export enum Speed { Walk = 2 }\nexport type Tuning = { speed: Speed };',
        'tsconfig.json':
          '{ // ours\n"compilerOptions": { "paths": { "@rules/*": ["./rules/*"] } } }',
        'package.json': json,
      };
      expect(run(files)).toEqual(passes);
    },
  );

  it('loads WebAssembly from a file beside it, once, and frees each world', () => {
    // (func (export "speed") (result i32) i32.const 2)
    const wasm = '0061736d010000000105016000017f0302010007090105737065656400000a0601040041020b';
    const files = {
      'src/game.ts': moduleWith(`
        import { readFile } from 'node:fs/promises';
        let speed: () => number;
        async function load() {
          const bytes = await readFile(new URL('rules.wasm', import.meta.url));
          speed = (await WebAssembly.instantiate(bytes)).instance.exports.speed as () => number;
          console.log('load');
        }
        export const goal = (world) => world.jumps > 0;
        export const game = {
          input, step, load,
          start: () => (console.log('start'), start()),
          free: () => console.log('free'),
        };`),
      'src/rules.wasm': Buffer.from(wasm, 'hex'),
    };
    expect(run(files, ['verify', '--update'])).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^updated[^]*goal at tick 71/),
      stderr: 'load\nstart\nfree\nstart\nfree\n',
    });
  });

  it('is loaded once by shrink, which frees the world of every try', () => {
    const game = moduleWith(`
      const counts = { loads: 0, starts: 0, frees: 0 };
      process.on('exit', () => console.error(JSON.stringify(counts)));
      export default {
        input,
        load: async (): Promise<number> => counts.loads++,
        start: () => (counts.starts++, start()),
        step(world, state) { if (state.justPressed('jump')) throw new Error('no legs'); },
        free: () => counts.frees++,
      };`);
    const { status, stdout, stderr } = run({ 'game.ts': game }, ['shrink']);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/game\.js[^]*await game\.load/)]);
    expect(stderr).toMatch(/\{"loads":1,"starts":(\d+),"frees":\1\}/);
  });

  it('exits with 2, and names the file, if it does not parse', () => {
    const { status, stderr } = run({ 'game.ts': 'export const = 1;' });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^marblepad: game\.ts: .*\n$/)]);
  });
});

describe("a game's module", () => {
  it('may be CommonJS', () => {
    const game = `const pad = require('marblepad'), speed = () => 2;${RULES}module.exports = { input, start, step };`;
    expect(run({ 'game.cjs': game })).toEqual(passes);
  });

  it('may export its input beside the game, for the live controller', () => {
    expect(run(plain('export { input }; export default { input, start, step };'))).toEqual(passes);
  });

  it('has its rule checked, among exports by name', () => {
    const files = plain('export { input, start, step }; export const always = (w) => !w.jumps;');
    expect(run(files)).toMatchObject({ status: 1, stdout: expect.stringContaining('tick 71') });
  });

  it("has its game's goal checked, though it exports a position of that name", () => {
    const files = plain(`export const goal = { x: 100 };
      export default { input, start, step, flag: 100, goal(world) { return world.x >= this.flag; } };`);
    expect(run(files).stdout).toContain('It reaches the goal at tick 50.');
  });

  it.each([
    ['document.title = "Run";', 'does not touch the page'],
    ['export const a = { input, start, step }, b = { ...a };', 'several games (a, b)'],
    ['export default { input, start, step }; export function load() {}', 'make "load" a field'],
  ])('is refused in words: %s', (text, words) => {
    expect(run(plain(text))).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });

  it.each([
    [
      'quits the process',
      'step: (_, state) => void (state.justPressed("jump") && process.exit(0))',
    ],
    ['never finishes loading', 'step, load: () => new Promise(() => {})'],
  ])('fails in words if it %s', (_, fields) => {
    expect(run(plain(`export default { input, start, ${fields} };`))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('before the command had finished'),
    });
  });

  it('does not keep the command running with a timer', () => {
    const files = plain('setInterval(() => {}, 50); export default { input, start, step };');
    expect(run(files)).toEqual(passes);
  });

  it('fails for a promise that a step leaves rejected', () => {
    const files = plain(`export default { input, start, step(...all) {
      step(...all);
      Promise.reject(new Error('late'));
    } };`);
    expect(run(files)).toMatchObject({ status: 1, stderr: expect.stringContaining('late') });
  });
});
