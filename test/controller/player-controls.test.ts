import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { memoryStorage, storeIn } from '../support/memory-storage.js';
import { rig } from '../support/rig.js';

const map = pad.inputMap({
  jump: ['Space', 'PadSouth'],
  run: 'ShiftLeft',
  look: pad.stick('PadRightStick', { deadzone: 0 }),
});

function open(storage = memoryStorage(), more = {}) {
  const store = storeIn(storage);
  const made = rig({ store, onWarning() {}, ...more }, map);
  return { ...made, storage, controls: pad.playerControls(made.input) };
}

describe('playerControls', () => {
  it('prompts for the device in use, at once for a latecomer and while paused', () => {
    const { devices, input } = open();
    input.pause();
    devices.plugIn('pad0', 'DualSense (Vendor: 054c Product: 0ce6)').tap('PadSouth');
    const { getSnapshot } = pad.playerControls(input);
    expect(getSnapshot().prompt('jump')).toMatchObject({
      label: 'Cross',
      icon: 'playstation-south',
    });
    expect(getSnapshot().prompt('run')).toBeUndefined();
    devices.tap('Space');
    expect(getSnapshot().prompt('jump').label).toBe('Space');
  });

  it("prompts a player at a shared keyboard with their own keys, and everyone's for the master state", () => {
    const players = pad.localPlayers({ keyboardSeats: [['Space'], ['ShiftLeft']] });
    const { devices, input } = open(undefined, { players });
    devices.tap('Space');
    const { prompt } = pad.playerControls(input, { player: 1 }).getSnapshot();
    expect(['jump', 'run', 'shot'].map((action) => prompt(action)?.label)).toEqual([
      'Space',
      undefined,
      'F2',
    ]);
  });

  it('tells of each change once, and keeps its snapshot between them', () => {
    const { devices, input, controls } = open();
    const seen = [controls.getSnapshot()];
    const stop = controls.subscribe(() => seen.push(controls.getSnapshot()));
    devices.tap('Space').waitTicks(3);
    expect([seen.length, controls.getSnapshot() === seen[0]]).toEqual([1, true]);
    const changes = [
      () => input.pause(),
      () => input.enter('menu'),
      () => devices.plugIn(),
      () => devices.tap('PadSouth'),
      () => input.setMap('game', { ...map, run: ['KeyR'] }),
    ];
    expect(changes.map((change) => (change(), seen.length))).toEqual([2, 3, 4, 5, 6]);
    expect(seen.at(-1)).toMatchObject({
      isPaused: true,
      entered: ['master', 'game', 'menu'],
      pads: [{ device: 'pad0' }],
      device: { device: 'pad0' },
      map: { run: ['KeyR'] },
    });
    stop();
    input.resume();
    expect(seen.length).toBe(6);
  });

  it('saves and tapes a dragged slider once, and the replay turns as far', () => {
    const { devices, input, controls, storage, states } = open();
    const tape = input.record(pad.memoryTape());
    const before = tape.recording().events.length;
    for (let step = 1; step <= 100; step++) {
      controls.setOptions('look', { sensitivity: step / 50, invertY: true });
      devices.wait(5);
    }
    devices.wait(300);
    expect([storage.writes, tape.recording().events.length - before]).toEqual([1, 1]);
    devices.tilt('PadRightStick', 0.25, 0.125).waitTicks();
    input.stop();
    const replayed = runReplay(tape.recording(), {
      input: pad.controllerPipeline(map),
      start: () => 0,
      step: (_, state) => state,
    });
    expect(replayed.outputs.map(({ event }) => event.vector('look'))).toEqual(
      states.map((state) => state.vector('look')),
    );
    expect(states.at(-1).vector('look')).toEqual({ x: 0.5, y: -0.25 });
  });

  it('makes a held action a toggle, which lasts through a reload and ends with the game', () => {
    const { controls, storage } = open();
    controls.setOptions('run', { toggle: true });
    controls.flush();
    const { devices, input, heard } = open(storage);
    devices.tap('ShiftLeft');
    expect(heard()).toEqual(['run press']);
    devices.tap('ShiftLeft').tap('ShiftLeft');
    input.leave('game');
    expect(heard()).toEqual(['run release', 'run press', 'run layer']);
  });

  it('says that a change is not saved when storage is full, and still applies it', () => {
    const { controls, storage, devices, heard } = open();
    storage.isFull = true;
    controls.rebind(controls.getSnapshot().rows[0].keyboard[0], 'KeyJ');
    devices.tap('KeyJ');
    expect([controls.getSnapshot().saving, heard()]).toEqual([
      'failed',
      ['jump press', 'jump release'],
    ]);
  });

  it("keeps each player's changes apart", () => {
    const { input, devices, storage } = open(undefined, {
      players: pad.localPlayers({ join: ['PadStart'] }),
      master: {},
    });
    devices.join('pad0').join('pad1');
    const second = pad.playerControls(input, { player: 2 });
    second.rebind(second.getSnapshot().rows[0].pad[0], 'PadEast');
    expect([1, 2].map((number) => input.player(number).states.game.map.jump[1])).toEqual([
      'PadSouth',
      'PadEast',
    ]);
    expect(storage.texts.size).toBe(1);
  });
});
