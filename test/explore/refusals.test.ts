import { actionState, bind, controllerPipeline, threshold, ticks } from 'marblepad';
import { explore, parseDiagram } from 'marblepad/marbles';
import { EMPTY } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { corridor, fail, isAtTheDoor, map, place } from './games.js';

const options = { place, maxSteps: 60_000 };

describe('a game that is not deterministic', () => {
  const leaks = {
    'in a field that place does not show': (count) => (world) => (world.luck = count()),
    'in its movement': (count) => (world) => count() % 7 === 0 && world.x > 0 && world.x--,
    'only late in the game': (count) => (world) => world.hasKey && (world.luck = count()),
    'in whether it crashes': (count) => () => count() === 20_000 && fail(),
  };

  it.each(Object.keys(leaks))('%s is reported as such', async (name) => {
    for (const more of [{}, { clone: undefined }]) {
      let calls = 0;
      const game = corridor(
        leaks[name](() => ++calls),
        more,
      );
      await expect(explore(game, options)).rejects.toThrow('the game is not deterministic');
    }
  });

  it('gives no way to its goal', async () => {
    const game = corridor((world) => isAtTheDoor(world) && (world.loot = Math.random()));
    await expect(explore(game, { place, goal: isAtTheDoor })).rejects.toThrow(
      /not deterministic.*loot/s,
    );
  });

  it('is told apart from a clone that shares what a step changes', async () => {
    const game = corridor((world, state) => state.justPressed('use') && world.bag.push(1), {
      clone: (world) => ({ ...world }),
    });
    await expect(explore(game, options)).rejects.toThrow(/its clone is not a whole copy.*bag/s);
  });
});

describe('a search that would prove nothing', () => {
  const input = (raw$, clock) => raw$.pipe(bind(map), threshold(), actionState(ticks(60, clock)));

  it.each([
    ['a pipe with no map', { input }, {}, 'give its bindings as the option map'],
    ['the wrong map', { input }, { map: { run: 'KeyZ' } }, 'no control that it pressed reached'],
    ['no ticks', { input: () => EMPTY }, { map }, 'gave no tick'],
    ['no bindings', { input: controllerPipeline({ run: [] }) }, {}, 'nothing to play'],
    ['a rule that returns nothing', {}, { always: (world) => world.isOk }, 'true or false'],
    ['an async rule', {}, { always: async () => false }, 'must not be async'],
    ['a goal that needs no play', {}, { goal: ({ x }) => x < 9 }, 'before the first tick'],
    ['an async goal', {}, { goal: async () => false }, 'must not be async'],
    ['a place that returns nothing', {}, { place() {} }, 'place returned undefined'],
    ['a misspelt option', {}, { allways: () => false }, 'allways'],
    ['no steps', {}, { maxSteps: 0 }, 'explore: maxSteps'],
    ['a seed of NaN', {}, { seed: NaN }, 'explore: seed'],
    ['one tape in place of a list', {}, { from: new Uint8Array(9) }, 'a list of recordings'],
    ['a damaged tape', {}, { from: [Uint8Array.of(0x89, 1, 2)] }, 'explore: from[0]'],
    [
      'too few steps for its tapes',
      {},
      { from: [parseDiagram('KeyD p 9s')], maxSteps: 99 },
      'ran out',
    ],
    ['states for a pipe', { input }, { map, states: () => [] }, 'is for a controllerPipeline'],
    ['an unknown state', {}, { states: () => ['shop'] }, 'what states returns'],
    ['a load that fails', { load: async () => fail('No level') }, {}, 'No level'],
    ['a start that fails', { start: () => fail('No level') }, {}, 'No level'],
    ['a clone that fails', { clone: () => fail('No copy') }, {}, 'No copy'],
  ])('is refused: %s', (_, more, given, message) =>
    expect(explore(corridor(undefined, more), { ...options, ...given })).rejects.toThrow(message),
  );

  it("does not take a place that throws for the game's crash", () =>
    expect(explore(corridor(), { place: ({ x }) => [x > 50 ? fail('Mine') : x] })).rejects.toThrow(
      'Mine',
    ));
});
