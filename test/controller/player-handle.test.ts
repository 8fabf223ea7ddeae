import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { describe, expect, it, vi } from 'vitest';
import { collect } from '../support/lanes.js';
import { memoryStorage, storeIn } from '../support/memory-storage.js';
import { brief, game, master, menu, rig } from '../support/rig.js';
import { standInTab } from '../support/tab.js';

function couch(more?) {
  const made = rig({ players: pad.localPlayers(), ...more });
  made.devices.join('pad0', 'PadNorth').join('pad1', 'PadNorth');
  return { ...made, second: made.input.player(2) };
}

describe('a player', () => {
  it('hears only their own presses', () => {
    const { devices, second } = couch();
    const heard = [];
    second.on('jump', 'press', (event) => heard.push(brief(event)));
    devices.onPad('pad0').tap('PadSouth').onPad('pad1').tap('PadSouth');
    expect(heard).toEqual(['2:jump press']);
  });

  it('leaves a state and lets go of a trigger, alone', () => {
    const { input, second, heard } = couch();
    input.enter('menu');
    second.leave('menu');
    expect([1, 2].map((number) => input.player(number).isEntered('menu'))).toEqual([true, false]);
    second.trigger('jump');
    second.release('jump');
    expect(heard()).toEqual(['2:jump press', '2:jump release']);
  });

  it('is told of a wrong name or handler', () => {
    const { second } = couch();
    expect(() => second.leave('master')).toThrow('leave: name must be another state');
    expect(() => second.enter('mneu')).toThrow('mneu');
    expect(() => second.trigger('jmup')).toThrow('jmup');
    expect(() => second.on('jump', 'press')).toThrow('on: the third argument must be a function');
  });

  it('can use the controls of their own kind of device, and any while the seat is empty', () => {
    const { input } = couch();
    input.join('touch');
    const uses = (number) =>
      ['Space', 'PadSouth', 'TouchButton0'].map((control) => input.player(number).canUse(control));
    expect([2, 3, 4].map(uses)).toEqual([
      [false, true, false],
      [false, false, true],
      [true, true, true],
    ]);
    expect(input.player(4).device).toBeUndefined();
  });

  it('rumbles their own pad, but not once it is lost', () => {
    const tab = standInTab();
    const { input, devices, second } = couch();
    const motors = [0, 1].map(() => vi.fn(async () => 'complete'));
    tab.pads.push(...motors.map((playEffect) => ({ vibrationActuator: { playEffect } })));
    second.rumble({ duration: 50 }).subscribe();
    const calls = () => motors.map(({ mock }) => mock.calls.length);
    expect(calls()).toEqual([0, 1]);
    devices.unplug();
    second.rumble({ duration: 50 }).subscribe();
    input.player(3).rumble({ duration: 50 }).subscribe();
    expect([calls(), second.isLost, input.player(3).isLost]).toEqual([[0, 1], true, false]);
  });

  it('gets their saved bindings for a state that is added later', () => {
    const storage = memoryStorage();
    const store = storeIn(storage);
    const withCar = () => couch({ store }).input.addState('car', { map: { horn: ['PadEast'] } });
    withCar()
      .player(2)
      .setMap('car', { horn: ['PadWest'] });
    const input = withCar();
    expect([1, 2].map((number) => input.player(number).states.car.map.horn)).toEqual([
      ['PadEast'],
      ['PadWest'],
    ]);
  });

  it('reaches the handlers of a state, and makes a tape with too high a number fail by name', () => {
    const { input, devices, second } = couch();
    const heard = [];
    const quiet = pad.createController(game, {
      players: pad.localPlayers(),
      devices: () => devices.raw$,
    });
    quiet.onState('game', (event) => heard.push(brief(event)));
    quiet.player(2).trigger('jump');
    expect(heard).toEqual(['2:jump press']);

    const tape = input.record();
    second.trigger('jump');
    devices.wait(17);
    const lines = new TextDecoder().decode(pad.orThrow(pad.encodeJsonLines(tape.recording())));
    const text = lines.replaceAll('Player2:', 'Player5:');
    const pipeline = pad.controllerPipeline(game, { players: pad.localPlayers() });
    expect(() => runReplay(pad.orThrow(pad.decodeJsonLines(text)), { input: pipeline })).toThrow(
      "The tape's player: the number must be from 1 to maxPlayers (4), but is 5",
    );
  });

  it('captures nothing during a playback', () => {
    const { input, devices, second } = couch();
    const tape = input.record();
    devices.waitTicks(3);
    input.play(tape.recording());
    expect(collect(second.capture())).toEqual([{ outcome: 'cancelled' }]);
  });
});

it("keeps a removed state out of a tape that starts later, and a player's trigger in", () => {
  const { input, devices, second } = couch();
  input.removeState('menu');
  second.trigger('jump');
  devices.waitTicks();
  const tape = input.record();
  input.addState('menu', { map: { accept: ['PadWest'] } }).enter('menu');
  devices.press('PadWest').wait(17);
  const options = { master, states: { menu: { map: menu } }, players: pad.localPlayers() };
  const [{ event }] = runReplay(tape.recording(), {
    input: pad.controllerPipeline(game, options),
  }).outputs;
  expect(event).toEqual(input.state);
  expect([1, 2].map((number) => event.player(number).pressed('accept'))).toEqual([false, true]);
});
