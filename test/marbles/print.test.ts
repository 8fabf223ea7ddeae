import fc from 'fast-check';
import { bind, threshold } from 'marblepad';
import { marbleTest, parseDiagram, printDiagram, printTest, runReplay } from 'marblepad/marbles';
import { expect, it, vi } from 'vitest';
import { anyPlay, gameMap } from '../support/busy-game.js';
import { key, recordingOf } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const awkward = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.constantFrom(
    '`${process.exit(1)}`',
    "'\\",
    '//',
    'tick',
    'blur',
    'pad0',
    'a = 1',
    'startup',
    'layer.x',
    '',
    '\r\n',
    'a.b',
  ),
);

/** Runs a printed test with stand-ins for its imports, and gives what it would replay. */
function replayedBy(code) {
  const runReplay = vi.fn();
  const body = code.replace(/^import .*$/gm, '');
  new Function('it', 'expect', 'parseDiagram', 'runReplay', 'game', body)(
    (_, test) => test(),
    expect,
    parseDiagram,
    runReplay,
    {},
  );
  return runReplay.mock.calls[0][0];
}

it('draws a recording as a timing chart', () => {
  const recording = recordingOf(
    900,
    [2, key('KeyD')],
    [5, key('Space')],
    [5, key('Space', 0)],
    [700, key('KeyD', 0)],
  );
  expect(`\n${printDiagram(recording)}\n`).toMatchInlineSnapshot(`
    "
    KeyD   --p===    694ms r 199ms |
    Space  -----(pr) 694ms - 199ms |
    "
  `);
});

it('parses its own diagram of raw input back', () =>
  forAll([anyPlay(), fc.uint8Array()], (play, startup) => {
    const recording = { ...play, startup, fps: 50, notes: { by: 'a script' } };
    expect(parseDiagram(printDiagram(recording))).toEqual(recording);
  }));

it('parses its own diagram of actions back', () =>
  forAll([anyPlay()], (play) => {
    const { outputs } = runReplay(play, { input: (raw$) => raw$.pipe(bind(gameMap), threshold()) });
    const recording = { ...play, events: outputs };
    expect(parseDiagram(printDiagram(recording), 'actions')).toEqual(recording);
  }));

it('keeps any name text, in a diagram and in generated code', () =>
  forAll(
    [awkward, awkward, awkward],
    (device, control, name) => {
      for (const event of [
        { device, control, value: 1 },
        { action: control, phase: 'press', value: 1 },
      ]) {
        const recording = recordingOf(9, [3, event]);
        const code = printTest(recording, { name });
        expect(replayedBy(code)).toEqual(recording);
        expect(code).not.toMatch(/[^\n\P{Cc}]/u);
      }
    },
    400,
  ));

it("parses a game's own control on a device of ours back", () => {
  const recording = recordingOf(9, [1, key('Pedal')], [2, { ...key('PadSuoth'), device: 'pad1' }]);
  expect(parseDiagram(printDiagram(recording))).toEqual(recording);
});

it('refuses to draw a mixture that would come back as other events', () => {
  const mixed = recordingOf(
    9,
    [1, { action: 'a', phase: 'press', value: 1 }],
    [2, { action: 'b', value: 1 }],
  );
  expect(() => printDiagram(mixed)).toThrow('the recording mixes them');
});

it('prints an old recording so that it plays under its old rules', () => {
  const tilt = { device: 'pad0', control: 'PadLeftX', value: 0.06 };
  const recording = { ...recordingOf(9, [1, tilt], [2, key('Space')]), rules: 2 };
  const asPlayed = [{ ...tilt, rules: 2 }, key('Space')];
  const { outputs } = runReplay(replayedBy(printTest(recording)), { input: (raw$) => raw$ });
  expect(outputs.map(({ event }) => event)).toEqual(asPlayed);
  const seen = [];
  marbleTest(({ raw }) => raw(printDiagram(recording)).subscribe((event) => seen.push(event)));
  expect(seen).toEqual(asPlayed);
});

it('asks for a long recording to be shrunk first', () => {
  const events = Array.from({ length: 2001 }, (_, time) => [time, key('Space', time % 2)]);
  expect(() => printDiagram(recordingOf(2001, ...events))).toThrow('Shrink it first');
});
