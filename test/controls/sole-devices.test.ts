import * as pad from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { memoryStorage, storeIn } from '../support/memory-storage.js';

const map = pad.inputMap({
  fire: ['KeyF', 'PadWest', 'TouchButton0'],
  jump: ['Space', 'PadSouth', 'TouchButton1'],
});

function open(storage = memoryStorage()) {
  const devices = new VirtualDevices();
  const host = pad.createController(map, {
    clock: devices.clock,
    devices: () => devices.raw$,
    store: storeIn(storage),
    players: pad.localPlayers({ maxPlayers: 3, join: ['KeyJ', 'PadNorth'] }),
  });
  const controlsOf = (player) => pad.playerControls(host, { player });
  const rebind = (player, column, binding) => {
    const controls = controlsOf(player);
    controls.rebind(controls.getSnapshot().rows[0][column][0], binding);
  };
  const fires = () => [1, 2, 3].map((player) => host.status(player).states.game.map.fire.join(' '));
  return { host, devices, storage, controlsOf, rebind, fires };
}

it('keeps a key that was set before anyone was seated, whatever seat the keyboard gets', () => {
  const first = open();
  first.rebind(1, 'keyboard', 'KeyH');
  for (const { host, devices } of [first, open(first.storage)]) {
    const events = collect(host.action$.pipe(pad.ofPhase('press')));
    devices.tap('PadNorth').tap('KeyJ').tap('KeyF').tap('KeyH');
    expect(events.map(({ player, action }) => `${player} ${action}`)).toEqual(['2 fire']);
    expect(host.status(2).states.game.map.fire).toContain('KeyH');
  }
});

it("repeats an edit of keys or of touch, and its reset, but not a pad's", () => {
  const { rebind, fires, controlsOf } = open();
  rebind(1, 'keyboard', 'KeyH');
  rebind(1, 'touch', 'TouchButton2');
  rebind(1, 'pad', 'PadEast');
  expect(fires()).toEqual([
    'KeyH PadEast TouchButton2',
    ...Array(2).fill('KeyH PadWest TouchButton2'),
  ]);
  controlsOf(1).reset();
  expect(fires()).toEqual(Array(3).fill('KeyF PadWest TouchButton0'));
});

it("leaves alone a seat's own keys, and those of whoever has the keyboard", () => {
  const { host, devices, rebind, fires, controlsOf } = open();
  host.player(3).setMap('game', { ...map, fire: ['KeyK', 'PadWest', 'TouchButton0'] });
  rebind(1, 'keyboard', 'KeyH');
  devices.tap('KeyJ').tap('PadNorth');
  controlsOf(2).reset();
  expect(fires().map((list) => list.split(' ')[0])).toEqual(['KeyH', 'KeyF', 'KeyK']);
});
