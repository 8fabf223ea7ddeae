// A small game, and tapes of it, for the tests of tape suites.
import * as pad from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const map = pad.inputMap({ run: pad.axis('KeyA', 'KeyD'), jump: 'Space' });

/** It ticks every 10 ms. */
export const runner = ({ speed = 2, ...more } = {}) => ({
  input: pad.controllerPipeline(map, { fps: 100 }),
  start: () => ({ x: 0, jumps: 0 }),
  step(world, state) {
    world.x += speed * state.value('run');
    if (state.justPressed('jump')) world.jumps++;
  },
  ...more,
});

/** Plays a game live on a controller, with a checksum every `every` ticks, and gives the recording. */
export function played(game, script, { every = 50, isKept = false, notes } = {}) {
  const devices = new VirtualDevices();
  const controller = pad.createController(game.input, {
    clock: devices.clock,
    devices: () => devices.raw$,
  });
  const [world, tape] = [game.start(), controller.record(pad.memoryTape({ notes }))];
  controller.onTick((state, tick) => {
    game.step(world, state, tick);
    if (tick % every === 0) tape.checksum(tick, world, isKept ? pad.keptState(world) : undefined);
  });
  script(devices, controller);
  return tape.recording();
}

/** 150 ticks to the right, with a jump in tick 71. */
export const stroll = (devices) => devices.press('KeyD').wait(705).tap('Space').wait(795);

/** Makes a folder in which marblepad, rxjs and vitest are installed, and gives paths in it. */
export function project(folder, files) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/marblepad'), 'junction');
  for (const name of ['rxjs', 'vitest'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name), 'junction');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

export const bytesOf = (recording) => pad.orThrow(pad.encodeTape(recording));
export const linesOf = (recording) =>
  new TextDecoder().decode(pad.orThrow(pad.encodeJsonLines(recording)));
