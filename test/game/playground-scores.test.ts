import { createController } from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import { newWorld, step } from '../../examples/playground/game/world.js';
import { leavers, pipeline } from '../../examples/playground/input/maps.js';

it('gives a fresh score to a pad that takes a seat in the pause in which it was left', () => {
  const [devices, world] = [new VirtualDevices(), newWorld(1)];
  const controller = createController(pipeline, {
    clock: devices.clock,
    devices: () => devices.raw$,
  });
  controller.onTick((input) => step(world, input));
  devices.tap('KeyW').tap('ShiftRight').waitTicks();
  for (const marble of world.marbles) marble.score = 5;
  controller.pause();
  controller.player(2).remove();
  leavers.send(controller, 2);
  devices.join('pad0', 'PadNorth');
  controller.resume();
  devices.waitTicks();
  expect(world.marbles.map(({ score }) => score)).toEqual([5, 0]);
});
