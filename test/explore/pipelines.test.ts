import { actionState, assignPlayers, bind, chord, controllerPipeline } from 'marblepad';
import { deriveAction, localPlayers, longPress, multiTap, perPlayer } from 'marblepad';
import { stick, threshold, ticks } from 'marblepad';
import { explore, runReplay } from 'marblepad/marbles';
import { filter, map as mapTo, pipe, scan } from 'rxjs';
import { expect, it } from 'vitest';
import { corridor, crashAtTheDoor, fail, isAtTheDoor, map, place, pressesOf } from './games.js';

async function crashOf(game, options) {
  const { findings } = await explore(game, { place, maxSteps: 1e6, ...options });
  expect(findings).toMatchObject([{ kind: 'crash', error: { message: 'The door has no room' } }]);
  const [{ recording, tick }] = findings;
  expect(() => runReplay(recording, game)).toThrow(expect.objectContaining({ tick }));
  return recording;
}

const opensWith = (action) => (world, state) =>
  isAtTheDoor(world) && state.justPressed(action) && fail();

it.each([
  ['a press of eight seconds', (clock) => longPress(8000, clock)],
  ['a triple tap', (clock) => multiTap(3, 250, clock)],
])('makes %s at the door', async (_, operator) => {
  const through = (clock) => deriveAction('open', 'use', operator(clock));
  await crashOf(corridor(opensWith('open'), { input: controllerPipeline(map, { through }) }));
});

it('presses the keys of a chord together', async () => {
  const input = controllerPipeline({ ...map, open: chord('ControlLeft', 'KeyO') });
  expect(pressesOf(await crashOf(corridor(opensWith('open'), { input })))).toContain('KeyO');
});

it('holds a stick part of the way', async () => {
  const input = controllerPipeline({ ...map, lean: stick('PadLeftStick') });
  const rule = (world, state) => {
    const { x, y } = state.vector('lean');
    if (isAtTheDoor(world) && x > 0.3 && x < 0.5 && y < -0.2) fail();
  };
  await crashOf(corridor(rule, { input }));
});

it('clicks on one part of the page', async () => {
  const input = controllerPipeline({ ...map, aim: 'MousePosition', fire: 'MouseLeft' });
  const rule = (world, state) => {
    const { x, y } = state.vector('aim');
    if (world.hasKey && state.justPressed('fire') && x > 3500 && y < 100) fail();
  };
  await crashOf(corridor(rule, { input }), { pointerSize: { width: 4000, height: 400 } });
});

it('works a pipeline that remembers a press from long ago', async () => {
  const thirdPress = pipe(
    filter(({ phase }) => phase === 'press'),
    scan((count) => count + 1, 0),
    filter((count) => count === 3),
    mapTo(() => ({ phase: 'press', value: 1 })),
  );
  const input = (raw$, clock) =>
    raw$.pipe(
      bind(map),
      threshold(),
      deriveAction('lamp', 'use', thirdPress),
      actionState(ticks(60, clock)),
    );
  const rule = (world, state) => isAtTheDoor(world) && state.pressed('lamp') && fail();
  const recording = await crashOf(corridor(rule, { input }), { map });
  expect(pressesOf(recording).filter((control) => control === 'KeyE')).toHaveLength(3);
});

it("opens a controller's menu, and chooses in it", async () => {
  const shop = { map: { next: 'ArrowDown', buy: 'Enter' }, priority: 1 };
  const rule = (world, state) => {
    if (world.hasKey && state.justPressed('use') && world.x > 100) world.row = 0;
    if (state.justPressed('next')) world.row = (world.row + 1) % 5;
    if (state.justPressed('buy') && world.row === 4) fail();
    else if (state.justPressed('buy')) world.row = undefined;
  };
  const recording = await crashOf(
    corridor(rule, { input: controllerPipeline(map, { states: { shop } }) }),
    {
      place: (world) => [...place(world), world.row],
      states: ({ row }) => (row === undefined ? [] : ['shop']),
    },
  );
  expect(pressesOf(recording).slice(-5).sort()).toEqual([...Array(4).fill('ArrowDown'), 'Enter']);
});

it('sends the ticks of a controller with a variable step', async () => {
  await crashOf(corridor(crashAtTheDoor, { input: controllerPipeline(map, { fps: 'variable' }) }));
});

const padMap = { run: 'PadLeftX', use: 'PadSouth' };
const seatedByPipe = (raw$, clock) =>
  raw$.pipe(
    assignPlayers({ scheduler: clock }),
    perPlayer(() => pipe(bind(padMap), threshold()), ticks(60, clock)),
  );

it.each([
  ['a controller', controllerPipeline(padMap, { players: localPlayers() }), {}],
  ['a pipe', seatedByPipe, { map: padMap }],
])('seats two players of %s, and sends them to opposite walls', async (_, input, options) => {
  const game = {
    input,
    start: () => [0, 0],
    step(xs, state) {
      for (const at of [0, 1])
        xs[at] = Math.min(Math.max(xs[at] + state.player(at + 1).value('run'), -100), 100);
      if (xs[0] - xs[1] === 200) fail();
    },
    clone: (xs) => [...xs],
  };
  const { events } = await crashOf(game, { ...options, place: (xs) => xs.map((x) => x >> 4) });
  expect(new Set(events.map(({ event }) => event.device)).size).toBe(2);
});
