import { decodeTape, encodeTape, orThrow } from 'marblepad';
import { parseDiagram } from 'marblepad/marbles';
import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { key, recordingOf } from '../support/lanes.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const sample = (name) => `test/fixtures/formats/${name}`;
const run = (...args) =>
  spawnSync(process.execPath, ['dist/esm/src/node/bin.js', ...args], { encoding: 'utf8' });
const saved = (name, recording) => (
  writeFileSync(inScratch(name), orThrow(encodeTape(recording))),
  inScratch(name)
);

it('inspects a file, as text and as JSON', () => {
  expect(run('inspect', sample('actions-v0.stem')).stdout).toMatchInlineSnapshot(`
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
  expect(JSON.parse(run('inspect', sample('raw-v1.tape'), '--json').stdout)).toMatchObject({
    format: 'tape',
    kind: 'raw',
    events: 126,
    checksums: 1,
  });
});

it('converts to JSON Lines and back without loss', () => {
  expect(run('convert', sample('raw-v1.tape'), inScratch('a.jsonl')).stdout).toBe(
    'Converted. Nothing was lost.\n',
  );
  run('convert', inScratch('a.jsonl'), inScratch('a.TAPE'));
  expect(decodeTape(readFileSync(inScratch('a.TAPE')))).toEqual(
    decodeTape(readFileSync(sample('raw-v1.tape'))),
  );
});

it('says what Stem loses', () => {
  const path = saved('analog.tape', parseDiagram('fire -3-a-B--|\na = press 0.8', 'actions'));
  expect(run('convert', path, inScratch('analog.stem')).stdout).toMatchInlineSnapshot(`
    "Converted. Lost:
      events that press or release nothing: 1
      analog values and directions, which become 0 or 1: 1
      cancellations, which become releases: 1
      times between ticks, which move to the tick before: 2
      ms after the last press or release: 3
    "
  `);
});

it('diffs across formats, with exit code 1 for a difference', () => {
  expect(run('diff', sample('actions-v0.stem'), sample('actions-v1.jsonl')).status).toBe(0);
  const { status, stdout } = run(
    'diff',
    saved('b.tape', parseDiagram('KeyA p-r|')),
    saved('c.tape', parseDiagram('KeyA pr-|')),
  );
  expect([status, stdout.split('\n').map((line) => line[0])]).toEqual([1, ['+', '-', undefined]]);
});

it('keeps names from a file text in the terminal and in SVG', () => {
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
    const { stdout } = run(...args, path);
    expect(stdout).toContain('u001b[2J');
    expect(stdout).not.toMatch(/[^\n\P{C}]/u);
  }
  run('svg', path, inScratch('odd.svg'));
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
    [['inspect', 'x', '--fast'], "Unknown option '--fast'"],
    [['inspect', sample('actions-v0.stem'), '--fps', 'x'], '--fps must be from 0.001 to 1000'],
    [['convert', sample('raw-v1.tape'), inScratch('raw.stem')], 'record after threshold()'],
    [['convert', sample('raw-v1.tape'), saved('kept.tape', recordingOf(0))], 'Use --force'],
  ])('gets one line and exit code 2: %#', (args, message) => {
    const { status, stdout, stderr } = run(...args);
    expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
    expect(stderr).toContain(message);
  });

  it('is not a request for help', () => {
    expect(run('--help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Exit codes'),
    });
    expect(run('shrink', '-h')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--tries N'),
    });
  });
});

it("prints a test that calls the module's own `fails`", () => {
  writeFileSync(inScratch('fault.mjs'), 'export const fails = ({ events }) => events.length > 0;');
  const { stdout } = run('shrink', 'examples/replay/scripted-play.jsonl', inScratch('fault.mjs'));
  expect(stdout).toMatch(
    /import \{ fails \} from .*fault.mjs[^]*expect\(await fails\(recording\)\).toBe\(false\)/,
  );
});

it('tells its version', () => {
  expect(run('--version').stdout).toBe(`${JSON.parse(readFileSync('package.json')).version}\n`);
});

it('does not shrink a recording that does not fail', () => {
  expect(
    run('shrink', 'examples/replay/scripted-play.jsonl', 'examples/replay/game.js'),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining('does not fail') });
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
      [
        '-c',
        `set -o pipefail; mp() { "$0" dist/esm/src/node/bin.js "$@"; }; ${script}`,
        process.execPath,
        ...args,
      ],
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

  it('by drawing it onto itself', () => {
    const path = longTape('self.tape');
    expect(run('svg', path, path, '--force').stderr).toContain('this is the input');
    expect(run('inspect', path).status).toBe(0);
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
  const runSmall = (...args) =>
    spawnSync(process.execPath, ['--max-old-space-size=32', 'dist/esm/src/node/bin.js', ...args], {
      encoding: 'utf8',
    });

  it('inspects, converts, compares and draws a tape whose events would not fit', () => {
    const stick = (n) => ({
      device: 'pad0',
      control: 'PadLeftStick',
      value: 1,
      x: (n % 64) / 64,
      y: 0.5,
    });
    const events = Array.from({ length: 500_000 }, (_, time) => ({ time, event: stick(time) }));
    const path = saved('long.tape', { ...recordingOf(500_000), events });
    const commands = [
      ['inspect', path],
      ['convert', path, inScratch('long.jsonl')],
      ['diff', path, inScratch('long.jsonl')],
      ['svg', path, inScratch('long.svg')],
    ];
    expect(commands.map((args) => runSmall(...args).status)).toEqual([0, 0, 0, 0]);
  });

  it('refuses JSON Lines one event past the limit', () => {
    const header = '{"format":"marblepad-recording","version":1}\n';
    writeFileSync(inScratch('over.jsonl'), header);
    const block = Buffer.from('{"time":0}\n'.repeat(1_000_000));
    for (let count = 0; count < 20; count++) appendFileSync(inScratch('over.jsonl'), block);
    appendFileSync(inScratch('over.jsonl'), '{"time":0}\n{"duration":0}\n');
    expect(runSmall('inspect', inScratch('over.jsonl')).stderr).toContain(
      'more than 20000000 events',
    );
  });
});
