// Whatever the player has set, and whatever was entered, the pause key gets them out of a pause.
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../support/memory-storage.js';
import { rig, unpaired } from '../support/rig.js';

const map = { jump: ['Space'], pause: ['KeyP'], halt: ['KeyH'], title: ['Escape'] };
const master = { menu: ['KeyM'] };
const toggle = (input) => (input.isPaused ? input.resume() : input.pause());

describe.each([
  ['one player', undefined],
  ['local players', pad.localPlayers()],
])('with %s', (_, players) => {
  function setUp(more?) {
    const options = { master, players, states: { chat: { map: { send: 'Enter' } } }, ...more };
    const parts = rig(options, map);
    if (players) parts.input.join('keyboard');
    const events = [];
    parts.input.action$.subscribe((event) => events.push(event));
    const isPausedAfter = (key) => (parts.devices.tap(key).waitTicks(2), parts.input.isPaused);
    return { ...parts, options, events, isPausedAfter };
  }

  it.each([
    ['game', 'pause', 'KeyP'],
    ['game', 'halt', 'KeyH'],
    ['master', 'menu', 'KeyM'],
  ])('pauses and resumes at each press of a key set to toggle: %s, %s', (state, action, key) => {
    const { input, states, options, events, isPausedAfter } = setUp();
    const controls = pad.playerControls(input, { state, player: players && 1 });
    controls.setOptions(action, { toggle: true });
    controls.flush();
    input.on(action, 'press', () => toggle(input));
    const tape = input.record();
    expect([key, key, key, key].map(isPausedAfter)).toEqual([true, false, true, false]);
    expect(unpaired(events)).toEqual([]);
    input.stop();
    const { outputs } = runReplay(pad.orThrow(pad.encodeTape(tape.recording())), {
      input: pad.controllerPipeline(map, options),
    });
    expect(outputs.map(({ event }) => event)).toEqual(states);
  });

  it.each([false, true])('resumes under a chat that the pause holds back; taped: %s', (records) => {
    const { devices, input, heard, isPausedAfter } = setUp();
    input.on('pause', 'press', () => toggle(input));
    if (records) input.record();
    input.enter('chat');
    devices.waitTicks();
    input.pause();
    expect(['Space', 'Enter'].map(isPausedAfter)).toEqual([true, true]);
    expect(heard()).toEqual([]);
    expect(['KeyP', 'KeyP'].map(isPausedAfter)).toEqual([false, false]);
    expect(input.isEntered('chat')).toBe(true);
  });

  it("gives a key that is two states' pause key to the upper one alone", () => {
    const { devices, input, events } = setUp({ states: { car: { map: { pauseCar: 'KeyP' } } } });
    input.enter('car');
    devices.waitTicks();
    input.pause();
    devices.press('KeyP');
    expect(events.map(({ action }) => action)).toEqual(['pauseCar']);
  });
});

it('knows the action that the game bound to Escape, after the player has rebound it', () => {
  const storage = memoryStorage();
  const store = (defaults, options) => pad.bindingsStore(defaults, { ...options, storage });
  rig({ store }, map).input.setMap('game', { ...map, title: ['KeyQ'], jump: ['Escape'] });
  const { devices, input, heard } = rig({ store }, map);
  input.pause();
  devices.press('Escape').press('KeyQ');
  expect(heard()).toEqual(['title press']);
});
