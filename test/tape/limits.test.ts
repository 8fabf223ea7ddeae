import * as pad from 'marblepad';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { key, recordingOf } from '../support/lanes.js';
import { scratchFolder } from '../support/scratch.js';

const { decodeJsonLines, decodeRecording, encodeJsonLines, encodeStem, encodeTape, orThrow } = pad;
const inScratch = scratchFolder();
const MOST = 2 ** 24;
const header = (version, fields = {}) => ({ format: 'marblepad-recording', version, ...fields });
const linesOf = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
/** Text of this many bytes, which is fewer characters. */
const textOf = (bytes) => '✓'.repeat(Math.floor(bytes / 3)) + 'a'.repeat(bytes % 3);
const filled = (shape, bytes) => shape(textOf(bytes - JSON.stringify(shape('')).length));

describe('20 million events', () => {
  // No line is a valid event, so a reader that reads before it has counted fails at line 2.
  const fileOf = (count, last) =>
    Buffer.concat([
      Buffer.from(linesOf(header(3))),
      Buffer.alloc(3 * count, '{}\n'),
      Buffer.from(last),
    ]);
  const TOO_MANY = 'more than 20000000 events';

  it.each([
    [20_000_001, '{"duration":0}\n', TOO_MANY],
    [20_000_001, '', TOO_MANY],
    [20_000_000, '{"Duration":0}\n          \n', 'line 2: time'],
    [20_000_000, '{"time":0,"dev', 'line 2: time'],
  ])('are counted before any is read: %i and then %j', (count, last, message) => {
    expect(pad.openRecording(fileOf(count, last)).left.message).toContain(message);
  });

  it('are the limit for text and for the command line too', async () => {
    const file = fileOf(20_000_001, '');
    expect(decodeJsonLines(file.toString()).left.message).toContain(TOO_MANY);
    writeFileSync(inScratch('over.jsonl'), file);
    expect((await runCli('inspect', inScratch('over.jsonl'))).stderr).toContain(TOO_MANY);
  });

  it.each([encodeTape, encodeJsonLines, encodeStem])(
    'are counted before any is written: %#',
    (encode) => {
      // Going through these events would throw.
      expect(encode({ ...recordingOf(0), events: { length: 20_000_001 } }).left.message).toContain(
        TOO_MANY,
      );
    },
  );
});

describe.each([
  {
    part: 'in its header',
    recordingWith: (bytes) => ({
      ...recordingOf(0),
      ...filled((text) => ({ notes: { text } }), bytes),
    }),
    linesWith: ({ notes }, first) => linesOf({ ...first, notes }),
  },
  {
    part: "in one event's text",
    recordingWith: (bytes) => recordingOf(0, [0, filled((id) => ({ ...key('Space'), id }), bytes)]),
    linesWith: ({ events: [{ event }] }, first) => linesOf(first, { time: 0, ...event }),
  },
  {
    part: 'in one kept state',
    recordingWith: (bytes) => ({
      ...recordingOf(0),
      checksums: [{ time: 0, tick: 0, hash: 0, state: textOf(bytes) }],
    }),
    linesWith: ({ checksums: [{ state }] }, first) =>
      linesOf(first, { time: 0, tick: 0, checksum: 0, state }),
  },
])('16 MiB $part', ({ part, recordingWith, linesWith }) => {
  it('go from JSON Lines to a tape and back', () => {
    const recording = recordingWith(MOST);
    const fromLines = orThrow(decodeRecording(orThrow(encodeJsonLines(recording))));
    const fromTape = orThrow(decodeRecording(orThrow(encodeTape(fromLines))));
    expect(isDeepStrictEqual(fromTape, recording)).toBe(true);
  });

  it('and one byte are refused by both writers, and in JSON Lines', () => {
    const recording = recordingWith(MOST + 1);
    const results = [
      encodeTape(recording),
      encodeJsonLines(recording),
      decodeJsonLines(linesWith(recording, header(3, { startup: '' }))),
      decodeJsonLines(linesWith(recording, header(1))),
    ];
    for (const { left } of results)
      expect(left?.message).toContain(`more than ${MOST} bytes ${part}`);
  });

  it('and one byte still open as an earlier release wrote them', () => {
    const file = linesWith(recordingWith(MOST + 1), header(2, { startup: '' }));
    expect(decodeJsonLines(file).left).toBeUndefined();
  });
});

describe('16 MiB of startup data', () => {
  it('go through JSON Lines in a 256 MB heap, as bytes or as text', () => {
    const code = `
      import { decodeJsonLines, encodeJsonLines, orThrow } from 'marblepad';
      for (const fill of [Buffer.from('00ff9a0b', 'hex'), 'a"']) {
        const startup = Buffer.alloc(${MOST}, fill);
        const file = orThrow(encodeJsonLines({ startup, duration: 0, events: [] }));
        console.log(startup.equals(orThrow(decodeJsonLines(file)).startup));
      }`;
    const options = ['--max-old-space-size=256', '--input-type=module'];
    expect(spawnSync(process.execPath, options, { input: code, encoding: 'utf8' }).stdout).toBe(
      'true\ntrue\n',
    );
  });

  it('and one byte are refused by every writer, and in JSON Lines of any version', () => {
    const recording = { ...recordingOf(0), startup: new Uint8Array(MOST + 1) };
    const results = [
      ...[encodeTape, encodeJsonLines, encodeStem].map((encode) => encode(recording)),
      decodeJsonLines(linesOf(header(1, { startup: textOf(MOST + 1) }))),
      decodeJsonLines(linesOf(header(3, { startupHex: '00'.repeat(MOST + 1) }))),
    ];
    for (const { left } of results)
      expect(left?.message).toContain(`more than ${MOST} bytes of startup data`);
  });
});

it('opens a line of over 64 MiB that the first release could write', () => {
  const file = Buffer.from(
    linesOf(header(1, { startup: '', notes: { text: textOf(4 * MOST + 3) } })),
  );
  expect(decodeJsonLines(file).left).toBeUndefined();
});

it('does not write a Stem file whose last frame no reader could count', () => {
  const events = Array.from({ length: 2200 }, (_, n) => [
    n * (2 ** 32 - 1),
    { action: 'a', phase: n % 2 ? 'release' : 'press', value: 1 - (n % 2) },
  ]);
  expect(encodeStem(recordingOf(0, ...events), { fps: 1000 }).left?.message).toContain(
    'too late to count',
  );
});
