import { axis, controllerPipeline, encodeTape, orThrow } from 'marblepad';
import { explore, parseDiagram, runReplay } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import { corridor, fail, pressesOf } from './games.js';

it('searches on from a tape, behind a lock that chance does not open', async () => {
  const CODE = [13, 170, 42, 199, 7, 88];
  const game = corridor((world, state) => {
    if (state.justPressed('use')) world.bag = [...world.bag, world.x].slice(-CODE.length);
    if (world.x === -150 && world.bag.join() === CODE.join()) fail();
  });
  let [time, at] = [8, 0];
  const key = (control, value) => ({
    time: Math.round(time),
    event: { device: 'keyboard', control, value },
  });
  const events = CODE.flatMap((x) => {
    const [control, ticks] = [x > at ? 'KeyD' : 'KeyA', Math.abs(x - at)];
    const down = key(control, 1);
    [time, at] = [time + ticks * (1000 / 60), x];
    const rest = [key(control, 0), key('KeyE', 1), key('KeyE', 0)];
    time += 100;
    return [down, ...rest];
  });
  const tape = { startup: new Uint8Array(), duration: Math.ceil(time), events };
  const place = ({ x, bag }) => [x >> 3, bag.join() === CODE.join()];
  const options = { place, maxSteps: 100_000 };
  expect(runReplay(tape, game).state.bag).toEqual(CODE);
  expect((await explore(game, options)).findings).toEqual([]);
  const from = [orThrow(encodeTape(tape))];
  expect((await explore(game, { ...options, from })).findings).toMatchObject([{ kind: 'crash' }]);
});

/** A door opens only for a press on its mat. The left one is far nearer. */
const twoDoors = (speed) => ({
  input: controllerPipeline({ run: axis('KeyA', 'KeyD'), use: 'KeyE' }),
  start: () => ({ x: 0, door: '' }),
  step(world, state) {
    world.x += speed * state.value('run');
    if (!state.justPressed('use')) return;
    if (world.x < -10) world.door = 'left';
    if (Math.abs(world.x - 600) < 10) world.door = 'right';
  },
  clone: (world) => ({ ...world }),
});

it('mends a tape along its old way, and not by a shorter one', async () => {
  const tape = parseDiagram('KeyD p 5500ms\nKeyE - 5000ms pr');
  const doorOf = (recording, speed) => runReplay(recording, twoDoors(speed)).state.door;
  expect([doorOf(tape, 2), doorOf(tape, 2.1)]).toEqual(['right', '']);
  const options = { place: ({ x }) => [x >> 3], goal: ({ door }) => door !== '' };
  const [fresh] = (await explore(twoDoors(2.1), options)).findings;
  const [mended] = (await explore(twoDoors(2.1), { ...options, from: [tape] })).findings;
  expect([doorOf(fresh.recording, 2.1), doorOf(mended.recording, 2.1)]).toEqual(['left', 'right']);
  expect(pressesOf(mended.recording)).toEqual(['KeyD', 'KeyE']);
});
