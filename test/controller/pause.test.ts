import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { delay } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { brief, rig } from '../support/rig.js';

const map = {
  jump: ['Space', 'PadSouth'],
  run: [pad.axis('KeyA', 'KeyD'), 'PadLeftX'],
  look: ['MouseMove'],
  pause: ['KeyP'],
  halt: ['KeyH'],
  title: ['Escape'],
};
const car = { map: pad.inputMap({ drive: 'KeyW' }) };
const states = { car, menu: { map: pad.inputMap({ accept: 'Enter' }) } };
const setUp = (options?) => rig({ states, ...options }, map);
const toggle = (input) => (input.isPaused ? input.resume() : input.pause());

describe.each([
  ['one player', {}],
  ['local players', { players: pad.localPlayers() }],
  ['a variable step', { fps: 'variable' }],
])('with %s', (_, options) => {
  function seated(more?) {
    const parts = setUp({ ...options, ...more });
    if ('players' in options) ['keyboard', 'pad0'].forEach((device) => parts.input.join(device));
    return parts;
  }

  it('pause() alone gives no jump and no motion', () => {
    const { devices, input } = seated();
    const [run, seen] = [input.action('run'), { jumps: 0, holds: 0, x: 0 }];
    input.on('jump', 'press', () => seen.jumps++);
    input.on('run', 'hold', () => seen.holds++);
    input.pause();
    devices.tap('PadSouth').press('KeyD').tilt('PadLeftStick', 1, 0).moveMouse(9, 0);
    for (let frame = 0; frame < 60; frame++) {
      const state = input.update(1000 / 60);
      seen.x += state.value('run') + run.value + state.delta('look').x + state.events.length;
    }
    expect(seen).toEqual({ jumps: 0, holds: 0, x: 0 });
  });

  it('stops a held key at once, even in a frame without a tick, and ends its press once', () => {
    const { devices, input } = seated();
    devices.press('KeyD');
    input.update(17);
    input.pause();
    const paused = [1, 17, 17].map((ms) => input.update(ms));
    input.resume();
    const polled = [...paused, input.update(17), input.update(17)];
    expect(polled.map((state) => state.value('run'))).toEqual([0, 0, 0, 0, 0]);
    expect(polled.map((state) => +state.justReleased('run'))).toEqual([0, 0, 0, 1, 0]);
  });

  const ways = {
    handler: (input, action) => input.on(action, 'press', () => toggle(input)),
    ticks(input, action) {
      input.onTick((state) => state.justPressed(action) && input.pause());
      input.onPausedTick((state) => state.justPressed(action) && input.resume());
    },
    polling: () => {},
  };
  describe.each([false, true])('and resume: %s', (resume) => {
    it.each([
      ['handler', 'pause', 'KeyP'],
      ['handler', 'halt', 'KeyH'],
      ['ticks', 'halt', 'KeyH'],
      ['polling', 'pause', 'KeyP'],
      ['polling', 'title', 'Escape'],
    ])("resumes by the game's own key: %s, %s", (way, action, key) => {
      const { devices, input } = seated({ resume });
      input.record();
      ways[way](input, action);
      const frame = () =>
        input.update(17).justPressed(action) && way === 'polling' && toggle(input);
      const isPausedAfterPress = () => {
        devices.press(key);
        [1, 2, 3].forEach(frame);
        devices.release(key);
        frame();
        return input.isPaused;
      };
      expect([1, 2, 3, 4].map(isPausedAfterPress)).toEqual([true, false, true, false]);
    });
  });
});

it('lets the pause key end a pause that came from elsewhere', () => {
  const { devices, input } = setUp();
  for (const action of ['pause', 'halt']) input.on(action, 'press', () => toggle(input));
  const isPausedAfter = (key) => (input.pause(), devices.tap(key), input.isPaused);
  expect(isPausedAfter('KeyP')).toBe(false);
  devices.tap('KeyH').tap('KeyH');
  expect(isPausedAfter('KeyH')).toBe(false);
});

it('does not take an action for a pause key because it once paused the game', () => {
  const { devices, input, heard } = setUp();
  const tutorial = input.on('jump', 'press', () => input.pause());
  devices.tap('Space');
  tutorial.unsubscribe();
  input.resume();
  input.pause();
  heard();
  devices.tap('Space');
  expect(heard()).toEqual([]);
});

it('resumes by a pause key that is a long press', () => {
  const through = (clock) => pad.deriveAction('freeze', 'halt', pad.longPress(100, clock));
  const { devices, input } = setUp({ through });
  input.on('freeze', 'press', () => toggle(input));
  const isPausedAfter = (ms) => (devices.press('KeyH').wait(ms).release('KeyH'), input.isPaused);
  expect([150, 50, 150].map(isPausedAfter)).toEqual([true, true, false]);
});

it("gives the pause key's every press one release, for handlers and for polling", () => {
  const { devices, input, heard } = setUp();
  const polled = [];
  for (const step of ['press', 'release', 'press', 'release', 'release']) {
    devices[step]('KeyP');
    const state = input.update(17);
    polled.push(...state.events.map(({ phase }) => phase));
    if (state.justPressed('pause')) toggle(input);
  }
  expect(heard()).toEqual(['pause press', 'pause layer', 'pause press', 'pause layer']);
  expect(polled.sort()).toEqual(['press', 'press', 'release', 'release']);
});

it("shows a playback's handlers the key that resumed", () => {
  const { devices, input, heard } = setUp();
  input.on('halt', 'press', () => toggle(input));
  const tape = input.record();
  devices.tap('KeyH').wait(50).tap('Space').tap('KeyH').wait(50);
  input.stop();
  const live = heard();
  input.play(tape.recording());
  devices.wait(150);
  expect([live.length, heard()]).toEqual([4, live]);
});

it.each([
  ['just before', (input) => (input.enter('menu'), input.pause())],
  ['during', (input) => (input.pause(), input.enter('menu'))],
  [
    'again during',
    (input) => (input.enter('menu'), input.update(50), input.pause(), input.enter('menu')),
  ],
])('keeps the master alive, and a menu that is entered %s the pause', (_, open) => {
  const { devices, input, heard } = setUp();
  open(input);
  devices.press('Enter').press('F2');
  const expected = ['accept press', 'shot press'];
  expect([heard(), input.update(17).events.map(brief)]).toEqual([expected, expected]);
});

it.each([false, true])('keeps input from a car that was being driven; recording: %s', (records) => {
  const { devices, input, heard } = setUp();
  input.enter('car');
  devices.waitTicks();
  input.pause();
  if (records) input.record();
  devices.press('KeyW');
  expect([heard(), input.update(17).pressed('drive')]).toEqual([[], false]);
  input.resume();
  devices.release('KeyW').press('KeyW');
  expect(heard()).toEqual(['drive press']);
});

it("neither flips nor shows a player's toggle, and buffers no jump", () => {
  const through = (clock) => pad.deriveAction('twice', 'halt', pad.multiTap(2, 500, clock));
  const { devices, input, heard } = setUp({ through });
  const controls = pad.playerControls(input);
  controls.setOptions('jump', { toggle: true });
  controls.flush();
  const tape = input.record();
  devices.tap('Space').waitTicks();
  input.pause();
  devices.tap('Space').tap('KeyH');
  expect(input.update(17).pressed('jump')).toBe(false);
  input.resume();
  devices.tap('KeyH');
  expect(input.update(17).pressed('jump')).toBe(true);
  expect(heard()).toEqual(['jump press', 'halt press', 'halt release']);
  const { outputs } = runReplay(tape.recording(), {
    input: pad.controllerPipeline(map, { through }),
  });
  expect(outputs.at(-1).event).toEqual(input.state);
});

it.each([
  ['ends in the pause', 200],
  ['ends after it', 110],
])('keeps a delayed press that %s for the resume, for handlers and ticks', (_, resumeAt) => {
  const through = (clock) => pad.deriveAction('boom', 'jump', delay(100, clock));
  const { devices, input, states, heard } = setUp({ through });
  const tape = input.record();
  devices.press('Space').wait(40).release('Space');
  input.pause();
  heard();
  devices.wait(resumeAt - 40);
  expect(heard()).toEqual([]);
  input.resume();
  devices.wait(100);
  expect(heard()).toEqual(['boom press', 'boom release']);
  expect(states.filter((state) => state.justPressed('boom'))).toHaveLength(1);
  const { outputs } = runReplay(tape.recording(), {
    input: pad.controllerPipeline(map, { through }),
  });
  expect(outputs.map(({ event }) => event)).toEqual(states);
});

it('drops a delayed press that is waiting for the resume, at a reset', () => {
  const through = (clock) => pad.deriveAction('boom', 'jump', delay(100, clock));
  const { devices, input, heard } = setUp({ through });
  devices.tap('Space');
  input.pause();
  heard();
  devices.wait(200);
  input.reset();
  devices.wait(100);
  expect(heard()).toEqual([]);
});
