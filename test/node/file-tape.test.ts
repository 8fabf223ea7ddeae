import { decodeRecording, GameClock, orThrow, record } from 'marblepad';
import { fileTape } from 'marblepad/node';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { of } from 'rxjs';
import { expect, it } from 'vitest';
import { key } from '../support/lanes.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const read = (path) => orThrow(decodeRecording(readFileSync(path)));

/** A game in a process of its own, whose subscriber runs `onEvent` with the event's number. */
function runGame(path, format, onEvent, shell = '') {
  const code = `
    import { bind, GameClock, inputMap, record, threshold } from 'marblepad';
    import { fileTape } from 'marblepad/node';
    import { Subject } from 'rxjs';
    const [clock, raw$, map] = [new GameClock(), new Subject(), inputMap({ jump: 'Space' })];
    const onError = (error) => console.log(error.fault, error.cause.code);
    const tape = fileTape(${JSON.stringify(path)}, { format: '${format}', map, onError });
    let count = 0;
    raw$.pipe(bind(map), threshold(), record(tape, clock)).subscribe(() => { count++; ${onEvent} });
    for (let n = 1; n <= 2000; n++) {
      clock.advanceBy(50);
      raw$.next({ device: 'keyboard', control: 'Space', value: n % 2 });
    }
    console.log(count);
    clock.advanceBy(7000);
    throw new Error('The game crashed.');`;
  return spawnSync('bash', ['-c', `${shell} exec "$0" --input-type=module`, process.execPath], {
    input: code,
    encoding: 'utf8',
  });
}

it.each(['tape', 'stem'])('holds the event being handled after SIGKILL, as a %s file', (format) => {
  const path = inScratch(`killed.${format}`);
  expect(
    runGame(path, format, `if (count === 777) process.kill(process.pid, 'SIGKILL');`).signal,
  ).toBe('SIGKILL');
  const { events } = read(path);
  expect([events.length, events.at(-1)]).toEqual([
    777,
    { time: 777 * 50, event: { action: 'jump', phase: 'press', value: 1 } },
  ]);
});

it('lasts until an uncaught exception, long after the last input', () => {
  runGame(inScratch('thrown.tape'), 'tape', '');
  expect(read(inScratch('thrown.tape'))).toMatchObject({ duration: 107_000, incomplete: true });
});

it('reports a full disk once, keeps what was written, and lets input go on', () => {
  const path = inScratch('full.tape');
  expect(runGame(path, 'tape', '', 'ulimit -f 1;').stdout).toBe('storage EFBIG\n2000\n');
  const { events, incomplete } = read(path);
  expect(incomplete).toBe(true);
  expect(events.length).toBeGreaterThan(250);
});

it('does not overwrite a file unless told to', () => {
  const path = inScratch('precious.tape');
  writeFileSync(path, 'precious');
  expect(() => fileTape(path)).toThrow('Pass { overwrite: true }');
  expect(readFileSync(path, 'utf8')).toBe('precious');
  of(key('Space'))
    .pipe(record(fileTape(path, { overwrite: true }), new GameClock()))
    .subscribe();
  expect(read(path)).toEqual({
    startup: new Uint8Array(),
    duration: 0,
    events: [{ time: 0, event: key('Space') }],
  });
});

it('keeps many tapes open with no warning, and marks each that is open at the exit', () => {
  const code = `
    import { fileTape } from 'marblepad/node';
    const tapes = Array.from({ length: 12 }, (_, n) => fileTape(${JSON.stringify(inScratch('many'))} + n));
    let now = 0;
    for (const tape of tapes) tape.start(() => now);
    tapes[0].end(0);
    now = 500;`;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module'], {
    input: code,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  expect([0, 1, 11].map((n) => read(inScratch(`many${n}`)).duration)).toEqual([0, 500, 500]);
});

it('leaves no listener behind', () => {
  const before = process.listenerCount('exit');
  for (const tape of ['one', 'two'].map((name) => fileTape(inScratch(name)))) tape.end(0);
  expect(process.listenerCount('exit')).toBe(before);
});

it('refuses a format that it does not write', () => {
  expect(() => fileTape(inScratch('play.jsonl'), { format: 'jsonl' })).toThrow('one of tape, stem');
});
