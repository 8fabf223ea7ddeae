import { decodeTape } from 'marblepad';
import { parseDiagram } from 'marblepad/marbles';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BIN, runCli, runProcess, tapeSaver } from '../support/cli.js';
import { key, recordingOf } from '../support/lanes.js';
import { actionSample } from '../support/samples.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const sample = (name) => `test/fixtures/formats/${name}`;
const saved = tapeSaver(inScratch);

it('inspects a file, as text and as JSON', async () => {
  expect((await runCli('inspect', sample('actions-v0.stem'))).stdout).toMatchInlineSnapshot(`
    "kind       stem, action events
    length     0:01.000 at 60 ticks a second
    events     4
    checksums  0
    startup    3 bytes

          events  presses      held  timeline (# down, . moved)
    jump       2        1  0:00.033  ##----------------------------------------------
    ジャンプ       1        1  0:00.967  -###############################################
    left       1        1  0:00.000  -----------------------------------------------#
    "
  `);
  expect(
    JSON.parse((await runCli('inspect', sample('raw-v1.tape'), '--json')).stdout),
  ).toMatchObject({
    format: 'tape',
    kind: 'raw',
    events: 126,
    checksums: 1,
  });
});

it('converts to JSON Lines and back without loss', async () => {
  expect((await runCli('convert', sample('raw-v1.tape'), inScratch('a.jsonl'))).stdout).toBe(
    'Converted. Nothing was lost.\n',
  );
  await runCli('convert', inScratch('a.jsonl'), inScratch('a.TAPE'));
  expect(decodeTape(readFileSync(inScratch('a.TAPE')))).toEqual(
    decodeTape(readFileSync(sample('raw-v1.tape'))),
  );
});

it('says what Stem loses', async () => {
  const path = saved('analog.tape', parseDiagram('fire -3-a-B--|\na = press 0.8', 'actions'));
  expect((await runCli('convert', path, inScratch('analog.stem'))).stdout).toMatchInlineSnapshot(`
    "Converted. Lost:
      events that press or release nothing: 1
      analog values and directions, which become 0 or 1: 1
      cancellations, which become releases: 1
      times between ticks, which move to the tick before: 2
      ms after the last press or release: 3
    "
  `);
});

it('diffs across formats, with exit code 1 for a difference', async () => {
  const same = await runCli('diff', sample('actions-v0.stem'), saved('a.tape', actionSample));
  expect(same.status).toBe(0);
  const { status, stdout } = await runCli(
    'diff',
    saved('b.tape', parseDiagram('KeyA p-r|')),
    saved('c.tape', parseDiagram('KeyA pr-|')),
  );
  expect([status, stdout.split('\n').map((line) => line[0])]).toEqual([1, ['+', '-', undefined]]);
});

it('keeps names from a file text in the terminal and in SVG', async () => {
  const action = '\u001b[2J<script>&\u202e';
  const path = saved('odd.tape', {
    ...recordingOf(5, [1, { action, phase: 'press', value: 1 }]),
    notes: { [action]: action },
  });
  for (const args of [
    ['inspect'],
    ['inspect', '--json'],
    ['diagram'],
    ['diagram', '--test'],
    ['diff', sample('actions-v1.tape')],
  ]) {
    const { stdout } = await runCli(...args, path);
    expect(stdout).toContain('u001b[2J');
    expect(stdout).not.toMatch(/[^\n\P{C}]/u);
  }
  await runCli('svg', path, inScratch('odd.svg'));
  const svg = readFileSync(inScratch('odd.svg'), 'utf8');
  expect(svg).toContain('u001b[2J');
  expect(svg).not.toMatch(/<script|[^\n\P{C}]/u);
});

describe('a mistake', () => {
  it.each([
    [['inspect', 'missing.tape'], 'missing.tape: no such file or directory'],
    [['inspect', 'LICENSE'], 'LICENSE: byte 0: This is not a tape, a Stem file, or JSON Lines'],
    [['inspekt', 'x'], 'Did you mean "inspect"?'],
    [['inspect'], 'Usage: marblepad inspect FILE'],
    [['inspect', 'x', '--quiet'], '"--quiet" is not an option of inspect. It has --json, --fps.'],
    [
      ['convert', 'x', 'y', '--forse'],
      '"--forse" is not an option of convert. Did you mean "--force"?',
    ],
    [
      ['convert', 'x', 'y', '-force'],
      '"-force" is not an option of convert. Did you mean "--force"?',
    ],
    [
      ['diff', 'x', 'y', '--limti=3'],
      '"--limti" is not an option of diff. Did you mean "--limit"?',
    ],
    [['diff', 'x', 'y', '--constructor'], '"--constructor" is not an option of diff.'],
    [['diff', 'x', 'y', '--limit'], '--limit needs a value: --limit N.'],
    [['diff', 'x', 'y', '--limit', '-1'], '--limit must be a whole number from 0, but is "-1".'],
    [['shrink', 'x', 'y', '--out', '--force'], '--out needs a value: --out FILE.'],
    [['shrink', 'x', 'y', '--out', 'z.txt'], 'z.txt: name it .tape, .jsonl or .stem.'],
    [['convert', 'x', 'y', '--force=no'], '--force takes no value.'],
    [
      ['convert', 'x', 'y.tape', '--to', 'json'],
      '--to must be tape, jsonl or stem, but is "json".',
    ],
    [['--verison'], 'Did you mean "--version"?'],
    [['-g'], '"-g" is not a command. Options go after the command.'],
    [['inspect', sample('actions-v0.stem'), '--fps', 'x'], '--fps must be from 0.001 to 1000'],
    [['convert', sample('raw-v1.tape'), inScratch('raw.stem')], 'record after threshold()'],
    [['convert', sample('raw-v1.tape'), saved('kept.tape', recordingOf(0))], 'Use --force'],
  ])('gets one line and exit code 2: %#', async (args, message) => {
    const { status, stdout, stderr } = await runCli(...args);
    expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
    expect(stderr).toContain(message);
  });

  it('is not a request for help', async () => {
    expect(await runCli('--help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Exit codes'),
    });
    expect((await runCli('help', 'diff')).stdout).toContain('--limit N');
    expect(await runCli('shrink', '-h')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--tries N'),
    });
  });
});

it('tells its version', async () => {
  const stdout = `${JSON.parse(readFileSync('package.json')).version}\n`;
  expect(runProcess(['-v'])).toMatchObject({ status: 0, stdout });
  for (const args of [['--version'], ['inspect', '-v']])
    expect(await runCli(...args)).toMatchObject({ status: 0, stdout });
});

it('plays the example twice, from the shipped recording or a Stem file', () => {
  const start = (...args) =>
    spawnSync(process.execPath, ['examples/replay/main.js', ...args], { encoding: 'utf8' }).stdout;
  expect(start()).toMatch(/cancelled: unplug[^]*"score":3[^]*The two runs agree/);
  expect(start(sample('actions-v0.stem'))).toMatch(/tick +61 +'left' +press[^]*The two runs agree/);
});

describe('a file is never destroyed', () => {
  const shell = (script, ...args) =>
    spawnSync(
      'bash',
      ['-c', `set -o pipefail; mp() { "$0" ${BIN} "$@"; }; ${script}`, process.execPath, ...args],
      { encoding: 'utf8' },
    );
  const longTape = (name, value = 1) =>
    saved(
      name,
      recordingOf(
        1e6,
        ...Array.from({ length: 30_000 }, (_, n) => [n, key('KeyA', (n + value) % 2)]),
      ),
    );
  const onPosix = it.skipIf(process.platform !== 'linux');

  onPosix('by converting it onto itself on a full disk', () => {
    const path = longTape('full.tape');
    const before = readFileSync(path);
    const { status, stderr } = shell('ulimit -f 8; mp convert "$1" "$1" --force', path);
    expect([status, stderr]).toEqual([2, `marblepad: ${path}: file too large\n`]);
    expect([
      readFileSync(path).equals(before),
      readdirSync(dirname(path)).filter((name) => name.endsWith('.tmp')),
    ]).toEqual([true, []]);
  });

  it('by drawing it onto itself', async () => {
    const path = longTape('self.tape');
    expect((await runCli('svg', path, path, '--force')).stderr).toContain('this is the input');
    expect((await runCli('inspect', path)).status).toBe(0);
  });

  onPosix('and a closed or full output keeps the exit code true', () => {
    const paths = [longTape('one.tape'), longTape('two.tape', 0)];
    expect(shell('mp diff "$1" "$2" --limit 9999 | head -1', ...paths).status).toBe(1);
    expect(shell('mp inspect "$1" >/dev/full', ...paths)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no space left'),
    });
  });
});

describe('in a small heap', () => {
  const runSmall = (...args) => runProcess(args, ['--max-old-space-size=20']);

  it('inspects, converts, compares and draws a tape whose events would not fit', () => {
    const stick = (n) => ({
      device: 'pad0',
      control: 'PadLeftStick',
      value: 1,
      x: (n % 64) / 64,
      y: 0.5,
    });
    const events = Array.from({ length: 200_000 }, (_, time) => ({ time, event: stick(time) }));
    const path = saved('long.tape', { ...recordingOf(200_000), events });
    const commands = [
      ['inspect', path],
      ['convert', path, inScratch('long.jsonl')],
      ['diff', path, inScratch('long.jsonl')],
      ['svg', path, inScratch('long.svg')],
    ];
    expect(commands.map((args) => runSmall(...args).status)).toEqual([0, 0, 0, 0]);
  });
});
