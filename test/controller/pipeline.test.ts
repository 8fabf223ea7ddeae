import * as pad from 'marblepad';
import { runReplay, shrink, VirtualDevices } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import { recordingOf } from '../support/lanes.js';

const input = pad.controllerPipeline(pad.inputMap({ fire: 'KeyF' }), {
  fps: 10,
  through: (clock) => pad.deriveAction('blast', 'fire', pad.longPress(250, clock)),
});
const game = {
  input,
  start: () => [],
  step: (blasts, state, tick) => (state.justPressed('blast') ? [...blasts, tick] : blasts),
};

it('gives a controller and its replay the same options', () => {
  const devices = new VirtualDevices();
  const controller = pad.createController(input, {
    clock: devices.clock,
    devices: () => devices.raw$,
  });
  let blasts = game.start();
  controller.onTick((state, tick) => (blasts = game.step(blasts, state, tick)));
  const tape = controller.record();
  devices.press('KeyF').wait(500);
  expect([blasts, runReplay(tape.recording(), game).state]).toEqual([[3], [3]]);
});

it.each([
  ['verifyReplay', (result) => pad.verifyReplay(result, game)],
  ['Replay', (result) => new pad.Replay(result, game)],
  ['runReplay', (result) => runReplay(result, game)],
  ['shrink', (result) => shrink(result, () => true)],
  ['play', (result) => pad.createController(input).play(result)],
])('%s tells a result from a recording', async (_, use) => {
  const result = pad.decodeTape(pad.orThrow(pad.encodeTape(recordingOf(10))));
  await expect(async () => use(result)).rejects.toThrow('pass orThrow(result)');
});
