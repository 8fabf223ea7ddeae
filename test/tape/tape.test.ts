import fc from 'fast-check';
import * as pad from 'marblepad';
import * as t from 'io-ts';
import { describe, expect, it } from 'vitest';
import { anyPlay } from '../support/busy-game.js';
import { key, recordingOf } from '../support/lanes.js';
import { forAll } from '../support/properties.js';
import { actionSample, frozen, rawSample } from '../support/samples.js';

const { decodeRecording, decodeTape, encodeTape, orThrow } = pad;
const tape = orThrow(encodeTape(rawSample));
const number = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer(),
  fc.constantFrom(-0, 0.5, 2 ** 53),
);
const name = fc.string({ unit: 'binary', maxLength: 4 });
const oddEvent = fc.record(
  {
    device: name,
    control: name,
    value: number,
    x: number,
    y: number,
    extra: fc.oneof(name, number, fc.boolean()),
  },
  { requiredKeys: ['device', 'control', 'value'], noNullPrototype: true },
);

describe.each([
  ['a tape', encodeTape, decodeTape],
  ['JSON Lines', pad.encodeJsonLines, pad.decodeJsonLines],
])('%s', (_, encode, decode) => {
  it('gives any play back', () =>
    forAll(
      [anyPlay(), fc.uint8Array()],
      (play, startup) => {
        expect(orThrow(decode(orThrow(encode({ ...play, startup }))))).toStrictEqual({
          ...play,
          startup,
        });
      },
      50,
    ));

  it('loses no finite number, custom name or field', () =>
    forAll([fc.array(oddEvent)], (events) => {
      const recording = recordingOf(
        2 ** 52,
        ...events.map((event, index) => [index * 2 ** 40, event]),
      );
      expect(orThrow(decode(orThrow(encode(recording))))).toStrictEqual(recording);
    }));

  it("keeps a game's own fields that look like ours", () => {
    const own = { canceled: 'blur', Time: 4, X: 1, phase: 'PRESS' };
    const recording = recordingOf(9, [
      1,
      { device: 'mouse', control: 'MouseMove', value: 1, ...own },
    ]);
    expect(orThrow(decode(orThrow(encode(recording))))).toStrictEqual(recording);
  });

  it('keeps any text as a kept state, or refuses it', () => {
    const keeping = (state) => ({
      ...recordingOf(9),
      checksums: [{ time: 1, tick: 1, hash: 1, state }],
    });
    for (const state of ['', '\ufeffa', 'a\0b'])
      expect(orThrow(decode(orThrow(encode(keeping(state)))))).toStrictEqual(keeping(state));
    expect(encode(keeping('\ud83d')).left?.message).toContain('half a character');
  });

  it.each([
    [recordingOf(9, [1, key('Space', NaN)]), /events\[0\]: .*value.*NaN/],
    [
      recordingOf(9, [5, key('Space')], [4, key('Space', 0)]),
      /events\[1\]: The time must be whole ms from 5/,
    ],
    [recordingOf(9, [1, { ...key('Space'), list: [] }]), /events\[0\]: "list" must be text/],
  ])('refuses to write what it could not give back: %#', (recording, message) => {
    expect(encode(recording).left.message).toMatch(message);
  });

  it('checks action names against a map', () => {
    const map = pad.inputMap({ left: [], jumps: [], ジャンプ: [] });
    expect(decode(orThrow(encode(actionSample)), { map }).left.message).toMatch(
      /^(byte|line) \d+: "jump" is not an action of the map. Did you mean "jumps"/,
    );
  });
});

describe('a cut tape', () => {
  it('opens at any byte after the header with every whole event, marked incomplete', () => {
    const { events } = rawSample;
    const lengthUpTo = (count) => {
      const duration = events[count - 1]?.time ?? 0;
      const checksums = rawSample.checksums.filter(({ time }) => time <= duration);
      return orThrow(
        encodeTape({
          ...rawSample,
          events: events.slice(0, count),
          checksums,
          duration,
          incomplete: true,
        }),
      ).length;
    };
    const ends = [0, ...events.map((_, index) => index + 1)].map(lengthUpTo);
    for (let length = 0; length < tape.length; length++) {
      const result = decodeTape(tape.slice(0, length));
      const whole = ends.findLastIndex((end) => end <= length);
      if (whole < 0) expect(result.left.fault).toBe('truncated');
      else expect(result.right).toMatchObject({ events: events.slice(0, whole), incomplete: true });
    }
  });
});

describe('a damaged tape', () => {
  it('gives an error with a place, or a good part marked incomplete, whichever byte it is', () => {
    for (let byte = 0; byte < tape.length; byte++) {
      for (const flip of [1, 2, 0x10, 0x80, 0xff]) {
        const { left, right } = decodeTape(tape.with(byte, tape[byte] ^ flip));
        if (left) expect(left.byte).toBeLessThanOrEqual(byte);
        else
          expect([right.incomplete, right.events]).toEqual([
            true,
            rawSample.events.slice(0, right.events.length),
          ]);
      }
    }
  });

  it('is refused if it is newer, or no tape at all', () => {
    expect(decodeTape(tape.with(8, 4)).left).toMatchObject({
      fault: 'too-new',
      message: expect.stringContaining('Update marblepad'),
    });
    expect(decodeTape(Uint8Array.of(1, 2, 3)).left.message).toBe(
      'byte 0: This is not a marblepad tape.',
    );
  });

  it('is told apart from an empty file and from other text', () => {
    const messageFor = (text) => decodeRecording(new TextEncoder().encode(text)).left.message;
    expect(messageFor('')).toBe('byte 0: The file is empty.');
    expect(messageFor('[{"time":0}]')).toContain('JSON Lines, which start with "{"');
    expect(messageFor('?MPT')).toContain('It may have been handled as text.');
  });

  it('is refused past the limit of size', () => {
    const huge = new Uint8Array(2 ** 28 + 1);
    huge.set(tape);
    expect(decodeTape(huge).left.fault).toBe('too-large');
  });

  it('allocates nothing for a length field alone', () => {
    const before = process.memoryUsage().arrayBuffers;
    expect(
      decodeTape(Uint8Array.of(...tape.slice(0, 9), 255, 255, 255, 255, 7)).left.byte,
    ).toBeTypeOf('number');
    expect(pad.decodeStem(Uint8Array.of(0, 0, 255, 255, 255, 127)).left.fault).toBe('truncated');
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6);
  });
});

it.each([
  ['raw-v1.tape', decodeTape],
  ['actions-v1.tape', decodeTape],
  ['actions-v1.jsonl', pad.decodeJsonLines],
  ['actions-v0.stem', pad.decodeStem],
])('survives fuzzing of %s', (file, decode) => {
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 6 }));
  forAll(
    [fc.array(edit, { minLength: 1, maxLength: 4 }), fc.nat(40)],
    (edits, cut) => {
      const bytes = [...frozen(file)];
      for (const [at, count, added] of edits) bytes.splice(at % bytes.length, count, ...added);
      const { left, right } = decode(Uint8Array.from(bytes.slice(0, bytes.length - cut)));
      if (left) expect(left).toBeInstanceOf(pad.DataError);
      else expect(encodeTape(right).left).toBeUndefined();
    },
    1000,
  );
});

it("types startup data by the user's codec", () => {
  const codec = t.type({ seed: t.number });
  expect(orThrow(pad.decodeStartup(pad.encodeStartup({ seed: 7 }), codec))).toEqual({ seed: 7 });
  expect(pad.decodeStartup(pad.encodeStartup({ seed: '7' }), codec).left.message).toBe(
    'startup.seed: expected number, but found "7".',
  );
  expect(pad.decodeStartup(Uint8Array.of(1), codec).left.message).toMatch(
    /^startup: This is not JSON/,
  );
});
