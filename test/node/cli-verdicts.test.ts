// "The recordings are the same" and "Nothing was lost" are checks, and may not pass in doubt.
import { decodeRecording, encodeStem, encodeTape, orThrow } from 'marblepad';
import { parseDiagram } from 'marblepad/marbles';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BIN, runCli, tapeSaver } from '../support/cli.js';
import { key, recordingOf } from '../support/lanes.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const saved = tapeSaver(inScratch);
const written = (name, content) => (writeFileSync(inScratch(name), content), inScratch(name));
const read = (path) => orThrow(decodeRecording(readFileSync(path)));

const checksum = { time: 17, tick: 1, hash: 7, hashVersion: 2, state: '[[0,"","95"]]' };
const oldChecksum = { time: 17, tick: 1, hash: 7 };
const run = {
  ...recordingOf(40, [3, key('Space')]),
  startup: new Uint8Array(100),
  fps: 60,
  notes: { about: `${'long '.repeat(30)}one` },
  checksums: [checksum],
};
const HEADER = '{"format":"marblepad-recording","version":3';
const PRESS = '{"time":3,"action":"jump","phase":"press","value":1}';

describe('diff', () => {
  it.each([
    [
      { startup: run.startup.with(90, 1) },
      'startup: 100 against 100 bytes, which differ from byte 90',
    ],
    [{ duration: 41 }, 'duration: 40 against 41'],
    [{ fps: undefined }, 'fps: 60 against nothing'],
    [{ notes: { about: `${'long '.repeat(30)}two` } }, 'long two"}'],
    [{ actions: [] }, 'actions: nothing against []'],
    [{ rules: 2 }, 'rules: nothing against 2'],
    [{ incomplete: true }, 'incomplete: nothing against true'],
    [{ checksums: [] }, 'first differing checksum'],
    [{ checksums: [checksum, checksum] }, 'first differing checksum: nothing against'],
    [{ checksums: [{ ...checksum, hash: 8 }] }, '"hash":8'],
    [{ checksums: [{ ...checksum, state: '[[0,"","0"]]' }] }, 'the state kept at tick 1'],
    [
      { checksums: [oldChecksum] },
      'hash version 2 against the old hash from tick 1 on, so they cannot be compared',
    ],
    [recordingOf(40, [3, { ...key('Space'), constructor: 'a' }]), '+ 0:00.003'],
    [recordingOf(40, [3, { ...key('Space'), rules: 2 }]), '"rules":2'],
  ])('exits with 1, and names the difference: %#', async (change, line) => {
    const { status, stdout } = await runCli(
      'diff',
      saved('a.tape', run),
      saved('b.tape', { ...run, ...change }),
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining(line)]);
  });

  it('does not call two files the same for parts that it could not read', async () => {
    const taps = (last) =>
      recordingOf(
        900,
        ...Array.from({ length: 400 }, (_, n) => [n, key(n < 390 ? 'KeyA' : last, n % 2)]),
      );
    const [a, b] = ['KeyB', 'KeyC'].map((last) =>
      written(`${last}.tape`, orThrow(encodeTape(taps(last))).with(300, 255)),
    );
    expect(await runCli('diff', a, b)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`not compared in ${a}: what follows the good part`),
    });
    expect((await runCli('diff', a, a)).status).toBe(0);
  });

  it('nor for a header field that a recording does not hold', async () => {
    const [a, b] = [1, 2].map((level) =>
      written(`${level}.jsonl`, `${HEADER},"level":${level}}\n{"duration":0}\n`),
    );
    expect(await runCli('diff', a, b)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('the field "level" of the header'),
    });
  });
});

describe('rules and hash versions', () => {
  const old = { ...run, rules: 2, checksums: [oldChecksum, { ...checksum, time: 33, tick: 2 }] };

  it('survive conversion in both directions', async () => {
    await runCli('convert', saved('old.tape', old), inScratch('old.jsonl'));
    await runCli('convert', inScratch('old.jsonl'), inScratch('again.tape'));
    expect([read(inScratch('old.jsonl')), read(inScratch('again.tape'))]).toStrictEqual([old, old]);
  });

  it('are shown by inspect', async () => {
    const path = saved('old.tape', old);
    expect((await runCli('inspect', path)).stdout).toMatch(
      /checksums +2, the old hash, hash version 2\nrules +2: /,
    );
    expect(JSON.parse((await runCli('inspect', path, '--json')).stdout)).toMatchObject({
      rules: 2,
      hashVersions: [null, 2],
    });
  });

  it("are written out for an old file with a pad's input, and printed with its test", async () => {
    const path = 'test/fixtures/formats/raw-v1.tape';
    await runCli('convert', path, inScratch('migrated.jsonl'));
    expect(readFileSync(inScratch('migrated.jsonl'), 'utf8')).toMatch(/^.*"version":3.*"rules":2/);
    expect((await runCli('diff', path, inScratch('migrated.jsonl'))).status).toBe(0);
    expect(parseDiagram((await runCli('diagram', path)).stdout).rules).toBe(2);
    expect((await runCli('diagram', path, '--test')).stdout).toContain('header = {"rules":2}');
  });
});

describe('convert', () => {
  const jump = parseDiagram('jump (p|)', 'actions');

  it.each([
    [{ rules: 2 }, [], 'the mark that it was played under rules 2'],
    [{ checksums: [{ ...checksum, time: 0 }] }, [], 'checksums: 1'],
    [{ fps: 30 }, ['--fps', '60'], 'its own tick rate, 30'],
    [parseDiagram('2:jump (p|)', 'actions'), [], 'the field "player" of events: 1'],
  ])('lists what Stem loses: %#', async (change, flags, loss) => {
    const path = saved('jump.tape', { ...jump, ...change });
    const { stdout } = await runCli('convert', path, inScratch('jump.stem'), '--force', ...flags);
    expect(stdout).toBe(`Converted. Lost:\n  ${loss}\n`);
  });

  it('lists the fields that a recording does not hold, and keeps their file', async () => {
    const text = `${HEADER},"level":3}\n${PRESS}\n{"time":4,"tick":1,"checksum":1,"by":"me"}\n{"duration":9,"won":true}\n`;
    const path = written('own.jsonl', text);
    expect((await runCli('convert', path, inScratch('own.tape'))).stdout).toMatchInlineSnapshot(`
      "Converted. Lost:
        the field "level" of the header
        the field "by" of the checksum
        the field "won" of the last line
      "
    `);
    expect((await runCli('convert', path, path, '--force')).stderr).toContain('this is the input');
    expect(readFileSync(path, 'utf8')).toBe(text);
  });

  it('lists the toggles of a Stem file that change nothing, and says which tick rate it assumed', async () => {
    const header = orThrow(encodeStem({ ...recordingOf(0), actions: ['a', 'a'] }));
    const path = written(
      'twice.stem',
      Uint8Array.of(...header, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0),
    );
    expect((await runCli('convert', path, inScratch('twice.tape'))).stdout).toMatchInlineSnapshot(`
      "Converted. Lost:
        toggles of an action that is twice in the table
      A Stem file has no tick rate, so 60 was assumed. Give --fps for another.
      "
    `);
  });

  it.skipIf(process.platform !== 'linux')(
    'keeps its report out of a file that goes to a pipe',
    () => {
      const script = '"$0" "$1" convert "$2" /dev/stdout --to jsonl --force | cat';
      const { stdout } = spawnSync('bash', [
        '-c',
        script,
        process.execPath,
        BIN,
        saved('piped.tape', run),
      ]);
      expect(orThrow(decodeRecording(stdout))).toEqual(run);
    },
  );
});
