import fc from 'fast-check';
import {
  actionState,
  bind,
  decodeStem,
  encodeStem,
  inputMap,
  orThrow,
  threshold,
  ticks,
} from 'marblepad';
import { parseDiagram, runReplay } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import { anyPlay, gameMap } from '../support/busy-game.js';
import { recordingOf } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const bytesOf = (hex) => Uint8Array.from(Buffer.from(hex.replace(/\s/g, ''), 'hex'));
// Version, one byte of startup data, the actions "a" and "b", and three toggles.
const HEADER = '0000 01000000 07 0200 6100 6200';
const file = bytesOf(`${HEADER} 00000000 0100  02000000 0000  00000000 0100`);
const edge = (action, value) => ({ action, phase: value ? 'press' : 'release', value });

it('reads toggles at the times of their ticks, and writes the same bytes', () => {
  const recording = orThrow(decodeStem(file, { fps: 30 }));
  expect(recording).toEqual({
    ...recordingOf(67, [0, edge('b', 1)], [67, edge('a', 1)], [67, edge('b', 0)]),
    startup: Uint8Array.of(7),
    fps: 30,
    actions: ['a', 'b'],
  });
  expect(orThrow(encodeStem(recording))).toEqual(file);
});

it.each([1, 2, 3, 4, 5])('drops a last event that lacks %i bytes', (count) => {
  const { events, incomplete } = orThrow(decodeStem(file.slice(0, -count)));
  expect([events.length, incomplete]).toEqual([2, true]);
});

it.each([
  ['0100', 'too-new', 0],
  ['0000 0100', 'truncated', 2],
  ['0000 05000000 07', 'truncated', 6],
  ['0000 00000000 0100 61', 'truncated', 8],
  ['0000 00000000 0100 ff00', 'invalid', 8],
  [`${HEADER} 00000000 0200`, 'unknown-action', 17],
])('refuses %s as %s at byte %i', (hex, fault, byte) => {
  expect(decodeStem(bytesOf(hex)).left).toMatchObject({ fault, byte });
});

it('checks the table against a map', () => {
  expect(decodeStem(file, { map: inputMap({ a: [] }) }).left.message).toMatch(
    /^byte 11: "b" is not an action/,
  );
});

it('keeps odd names exactly', () => {
  const actions = ['', '\ufeffa', '__proto__'];
  const recording = {
    ...recordingOf(0, ...actions.map((action) => [0, edge(action, 1)])),
    fps: 60,
    actions,
  };
  expect(orThrow(decodeStem(orThrow(encodeStem(recording))))).toEqual(recording);
});

it('never inverts an action that was held before the recording began', () => {
  const { events } = orThrow(decodeStem(orThrow(encodeStem(parseDiagram('a rpp', 'actions')))));
  expect(events.map(({ event }) => event.phase)).toEqual(['press']);
});

it('refuses a gap that Stem would wrap, and raw input', () => {
  expect(
    encodeStem(recordingOf(0, [2 ** 32 * 1000, edge('a', 1)]), { fps: 1 }).left.message,
  ).toContain('gap of 4294967296');
  expect(encodeStem(parseDiagram('Space p')).left.message).toContain('record after threshold()');
});

it('has every tick see the same presses and releases, of analog actions too', () =>
  forAll(
    [anyPlay(), fc.constantFrom(35, 60, 144)],
    (play, fps) => {
      const { outputs } = runReplay(play, {
        input: (raw$) => raw$.pipe(bind(gameMap), threshold()),
      });
      const edgesOf = (recording) =>
        runReplay(recording, {
          input: (action$, clock) => action$.pipe(actionState(ticks(fps, clock))),
        }).outputs.flatMap(({ time, event }) =>
          event.events
            .filter(({ phase }) => phase !== 'change')
            .map(({ action, phase }) => [time, action, phase]),
        );
      const recording = { ...play, events: outputs };
      expect(
        edgesOf(orThrow(decodeStem(orThrow(encodeStem(recording, { fps })), { fps }))),
      ).toEqual(edgesOf(recording));
    },
    50,
  ));
