import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { rig } from '../support/rig.js';
import { standInTab } from '../support/tab.js';

const note = pad.gameMessages('note');
const ALL = { presses: 20, releases: 20, statuses: 20, events: 20, x: 60, messages: 20 };

/** Twenty taps, moves and messages over four seconds. `frame` moves time on, and gives a state. */
function counted({ devices, input }, hertz, frame, reader = input) {
  const jump = reader.action('jump');
  const seen = { presses: 0, releases: 0, statuses: 0, events: 0, x: 0, messages: 0 };
  for (let index = 0, taps = 0; index < 4.5 * hertz; index++) {
    if (taps < 20 && index >= (taps * hertz) / 5) {
      devices.tap('Space').moveMouse(3, 0);
      note.send(input, taps++);
    }
    const state = frame(1000 / hertz);
    seen.presses += +state.justPressed('jump');
    seen.releases += +state.justReleased('jump');
    seen.statuses += +jump.justPressed;
    seen.events += state.events.filter(({ phase }) => phase === 'press').length;
    seen.x += state.delta('look').x;
    seen.messages += note.read(input.state).length;
  }
  return seen;
}

describe.each([30, 60, 144])('twenty taps at %d Hz are twenty', (hertz) => {
  it('by update', () => {
    const parts = rig();
    expect(counted(parts, hertz, (ms) => parts.input.update(ms))).toEqual(ALL);
  });

  it('in draw', () => {
    const [tab, parts] = [standInTab(), rig()];
    let [time, drawn] = [0, undefined];
    parts.input.run(() => (drawn = parts.input.state));
    expect(counted(parts, hertz, (ms) => (tab.frameAt((time += ms)), drawn))).toEqual(ALL);
  });

  it.each([
    ['state', (input) => input.state],
    ['update', (input) => input.update(0)],
  ])('by %s, with a clock that is advanced from outside', (_, read) => {
    const parts = rig();
    expect(counted(parts, hertz, (ms) => (parts.devices.wait(ms), read(parts.input)))).toEqual(ALL);
  });

  it.each([
    ['the state', (input, ms) => input.update(ms).player(1)],
    ['the handle', (input, ms) => (input.update(ms), input.player(1).state)],
  ])('for a player, by %s', (_, read) => {
    const parts = rig({ players: pad.localPlayers() });
    const { input } = parts;
    input.join('keyboard');
    expect(counted(parts, hertz, (ms) => read(input, ms), input.player(1))).toEqual(ALL);
  });

  it('in a playback', () => {
    const parts = rig();
    const { input } = parts;
    const tape = input.record();
    counted(parts, 60, (ms) => input.update(ms));
    input.play(tape.recording());
    expect(counted(parts, hertz, (ms) => input.update(ms))).toEqual(ALL);
  });
});

it("shows each tick's own state inside it, and both as one after the frame", () => {
  const { devices, input } = rig();
  const [jump, seen] = [input.action('jump'), []];
  input.onTick((state) => seen.push([input.state === state, jump.justPressed]));
  devices.press('Space');
  input.update(34);
  expect([...seen, jump.justPressed]).toEqual([[true, true], [true, false], true]);
});

it('gives the same object again in idle frames, with a tick or without', () => {
  const { devices, input } = rig();
  devices.press('Space');
  input.update(34);
  expect(new Set([17, 1, 34, 0].map((ms) => input.update(ms))).size).toBe(1);
});

it('keeps the edges of an update that threw for the next one', () => {
  const { devices, input } = rig();
  input.on('jump', 'press', () => JSON.parse('{'));
  devices.tap('Space');
  expect(() => input.update(17)).toThrow(SyntaxError);
  expect([17, 17].map((ms) => input.update(ms).justPressed('jump'))).toEqual([true, false]);
});

it('keeps only so many ticks for an update that never comes', () => {
  const { devices, input } = rig();
  for (let tick = 0; tick < 5000; tick++) devices.moveMouse(1, 0).waitTicks();
  const { length } = input.update(0).events;
  expect([length >= 1024, length <= 2048]).toEqual([true, true]);
});
