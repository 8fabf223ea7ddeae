import { parseDiagram } from 'marblepad/marbles';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runProcess, tapeSaver } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const saved = tapeSaver(inScratch);

function shrinkWith(code, recording, ...flags) {
  writeFileSync(inScratch('game.mjs'), code);
  return runProcess(['shrink', saved('crash.tape', recording), inScratch('game.mjs'), ...flags]);
}

/** A game in which each raw event is a tick. */
const gameOf = (step, before = '') => `${before}
  export default { input: (raw$) => raw$, start: () => ({}), step(world, { control, value }) { ${step} } };`;
const diagramIn = (test) => parseDiagram(/`([^]*)`/.exec(test)[1]);
const controlsIn = (test) => diagramIn(test).events.map(({ event }) => event.control);
const play = parseDiagram('KeyA pr----\nKeyB --pr--\nKeyC ----pr');

it.each([
  ['with the same message', 'world.sword.weight', 'world.shield.weight'],
  ['that is no Error', '{ throw { code: "early" }; }', '{ throw { code: "late" }; }'],
])('does not slip to another fault %s', (_, withoutKeyA, withKeyA) => {
  const step = `
    if (control === 'KeyA') world.isArmed = true;
    if (control === 'KeyC' && !world.isArmed) ${withoutKeyA};
    if (control === 'KeyC') ${withKeyA};`;
  expect(controlsIn(shrinkWith(gameOf(step), play).stdout)).toEqual(['KeyA', 'KeyA', 'KeyC']);
});

it('refuses a game whose state outlives a run, whose test would pass in a new process', () => {
  const step = `if (control === 'KeyB') stones.pop(); stones[0].weight;`;
  expect(shrinkWith(gameOf(step, 'const stones = [{}];'), play)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('threw at tick 3, and in a second replay at tick 1'),
  });
});

it("keeps the game's logs out of the test, and an old recording's rules in it and in --out", () => {
  const step = `console.log('tick'); if (control === 'KeyB') throw new Error('Crash');`;
  const { stdout } = shrinkWith(
    gameOf(step, `console.info('loaded');`),
    { ...play, rules: 2 },
    '--out',
    inScratch('small.jsonl'),
  );
  expect(stdout).toMatch(/^import /);
  expect(diagramIn(stdout)).toMatchObject({ rules: 2, events: [{ event: { control: 'KeyB' } }] });
  expect(readFileSync(inScratch('small.jsonl'), 'utf8')).toContain('"rules":2');
});

it("prints a test that calls the module's own `fails`, with all that it may read", () => {
  const code = 'export const fails = async ({ events, fps }) => fps === 30 && events.length > 0;';
  const { stdout } = shrinkWith(code, { ...play, fps: 30 });
  expect(stdout).toMatch(
    /import \{ fails \} from .*game.mjs[^]*expect\(await fails\(recording\)\).toBe\(false\)/,
  );
  expect(diagramIn(stdout).fps).toBe(30);
});

it('does not shrink a recording that does not fail', () => {
  expect(
    runProcess(['shrink', 'examples/replay/scripted-play.jsonl', 'examples/replay/game.js']),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining('does not fail') });
});
