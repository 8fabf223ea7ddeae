import fc from 'fast-check';
import * as pad from 'marblepad';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import { frameCodec, matchSimulation } from 'marblepad/net';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { verifyFile } from '../../dist/esm/src/node/verify-file.js';
import { runCli } from '../support/cli.js';
import { recordingOf } from '../support/lanes.js';
import { codec } from '../support/online.js';
import { forAll } from '../support/properties.js';
import { matchActions, matchGame, releaseGames } from '../support/release-games.js';
import { bytesOf, linesOf, map, played, runner, stroll } from '../support/runner-game.js';
import { scratchFolder } from '../support/scratch.js';
import { rulesOf, sessionOf } from '../support/session.js';

const inScratch = scratchFolder();
const tape = played(runner(), stroll, { notes: { by: 'Ada' } });
const bare = { ...tape, checksums: undefined };
const open = (bytes) => pad.orThrow(pad.decodeRecording(bytes));
const withoutChecksums = (recording) => ({ ...recording, checksums: undefined });

// The command runs in this process, so a game's module can export an object of the test's.
const games = (globalThis.verifiedGames = []);
afterAll(() => delete globalThis.verifiedGames);

let folders = 0;
function suiteOf(files = { 'a.tape': bytesOf(tape) }) {
  const folder = inScratch(`tapes${folders++}`);
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const read = (name = Object.keys(files)[0]) => readFileSync(join(folder, name));
  async function verify(game, ...flags) {
    const path = inScratch(`game${games.length}.mjs`);
    writeFileSync(path, `export default globalThis.verifiedGames[${games.push(game) - 1}];`);
    const { status, stdout, stderr } = await runCli('verify', folder, path, ...flags);
    return { status, text: (stdout + stderr).replaceAll(`${folder}/`, '') };
  }
  /** Expects an update to fail and to write nothing, and a check after it to fail too. */
  async function expectRefusal(game, words, status = 1) {
    const before = read();
    expect(await verify(game, '--update')).toEqual(says(status, words));
    expect(read()).toEqual(before);
    expect(readdirSync(folder)).toEqual(Object.keys(files));
    expect((await verify(game)).status).toBe(status);
  }
  return { folder, read, verify, expectRefusal };
}
const says = (status, words) => ({ status, text: expect.stringContaining(words) });
const faster = (more?) => runner({ speed: 3, ...more });
const crashingAt = (at, error = new Error('no legs')) =>
  runner({
    step(world, state, tick) {
      if (tick === at) throw error;
      runner().step(world, state);
    },
  });

describe('verify', () => {
  it('checks every tape in the folder and below it, once', async () => {
    const { folder, verify } = suiteOf({
      'b.TAPE': bytesOf(tape),
      'a/deep/c.jsonl': linesOf(tape),
      'notes.txt': 'not a tape',
    });
    symlinkSync(folder, join(folder, 'a/up'), 'junction');
    expect(await verify(runner())).toEqual({
      status: 0,
      text: 'ok       a/deep/c.jsonl  All 3 checksums agree.\nok       b.TAPE  All 3 checksums agree.\n\n2 tapes: 2 passed.\n',
    });
  });

  it('exits with 1 after a retuning, and writes nothing', async () => {
    const { verify, read } = suiteOf();
    const { status, text } = await verify(faster());
    expect(text).toMatch(/^DIFFERS {2}a\.tape\n.*tick 50[^]*Held: KeyD[^]*1 outdated.*--update/);
    expect([status, read()]).toEqual([1, Buffer.from(bytesOf(tape))]);
  });

  it('goes on past a bad file, and exits with 2', async () => {
    const { verify } = suiteOf({
      'a.tape': '',
      'b.jsonl': '<<<<<<< HEAD',
      'c.tape': bytesOf(tape),
    });
    expect(await verify(runner())).toEqual(says(2, '3 tapes: 1 passed, 2 not checked.'));
  });

  it.each([[[]], [['--update']]])('exits with 2 for a folder with no tapes %j', async (flags) => {
    const { verify } = suiteOf({ 'notes.txt': '' });
    expect(await verify(runner(), ...flags)).toEqual(says(2, 'no .tape or .jsonl file'));
  });

  it('exits with 2 for a folder that is missing', async () => {
    const { status, stderr } = await runCli('verify', inScratch('none'), 'game.js');
    expect([status, stderr]).toEqual([2, expect.stringContaining('none: no such file')]);
  });

  it.each([
    ['has no checksums', bare],
    ['is incomplete', { ...tape, incomplete: true }],
    ['It ended at tick 120', { ...tape, duration: 1200, checksums: tape.checksums.map(early) }],
    ['only of the start', { ...tape, checksums: [startChecksum()] }],
  ])('does not pass a tape that %s', async (words, recording) => {
    const { verify } = suiteOf({ 'a.jsonl': linesOf(recording) });
    expect(await verify(runner())).toEqual(says(1, words));
  });

  it('finds a crash after the last checksum', async () => {
    const { verify } = suiteOf({ 'a.tape': bytesOf(played(runner(), stroll, { every: 100 })) });
    expect(await verify(crashingAt(149))).toEqual(says(1, 'threw at tick 149'));
  });

  it('plays renamed actions and the current bindings when asked', async () => {
    const { verify } = suiteOf();
    const withHopOn = (hop) =>
      runner({
        input: pad.controllerPipeline({ run: map.run, hop: [hop] }, { fps: 100 }),
        step(world, state) {
          world.x += 2 * state.value('run');
          if (state.justPressed('hop')) world.jumps++;
        },
      });
    expect(await verify(withHopOn('KeyH'), '--update')).toEqual(says(1, 'the action "jump"'));
    expect((await verify(withHopOn('KeyH'), '--renamed', 'jump=hop')).status).toBe(0);
    expect((await verify(withHopOn('KeyH'), '--bindings', 'current')).status).toBe(1);
    expect((await verify(withHopOn('Space'), '--bindings', 'current')).status).toBe(0);
  });

  it.each([
    ['--bindings', 'today', 'must be current or taped'],
    ['--renamed', 'jump', 'must be like jump=hop'],
    ['--renamed', 'hop=jmup', 'Did you mean "jump"?'],
  ])('exits with 2 for %s %s', async (flag, value, words) => {
    expect(await suiteOf().verify(runner(), flag, value)).toEqual(says(2, words));
  });

  it('prints names, errors and fields that hold terminal escapes as text', async () => {
    const evil = '\x1b[2J\x9b\r\nok';
    const named = (name, more?) => faster({ start: () => ({ x: 0, [evil]: name }), ...more });
    const kept = played(named(evil), stroll, { isKept: true });
    const { verify } = suiteOf({ [`${evil}.tape`]: bytesOf(kept), [`${evil}.jsonl`]: `{${evil}` });
    const always = () => expect.fail(evil);
    const runs = [
      await verify(crashingAt(1, new Error(evil))),
      await verify(runner({ always })),
      await verify(runner({ goal: always })),
      await verify(runner({ load: always })),
      await verify(named('\x9b')),
      await verify(named('\x9b', { goal: (world) => world.x > 9 }), '--update'),
      await verify(named('\x9b', { goal: () => false })),
    ];
    for (const { text } of runs) {
      expect(text).toContain('\\u001b[2J');
      expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
      expect(text).not.toMatch(/^ok/m);
    }
  });
});

function early(checksum) {
  return { ...checksum, time: Math.min(checksum.time, 1200) };
}

function startChecksum() {
  const sink = pad.memoryTape();
  sink.start(() => 0);
  sink.checksum(0, runner().start());
  return sink.recording().checksums[0];
}

describe('verify --update', () => {
  it.each([
    ['a.tape', bytesOf(tape)],
    ['a.jsonl', linesOf(tape)],
    ['windows.jsonl', `\ufeff${linesOf(tape).replaceAll('\n', '\r\n')}`],
  ])('renews the checksums of %s once, and keeps all else', async (name, content) => {
    const { verify, read, folder } = suiteOf({ [name]: content });
    expect((await verify(runner())).status).toBe(0);
    expect(await verify(faster(), '--update')).toEqual(says(0, '3 of 3 checksums changed'));
    expect(withoutChecksums(open(read()))).toEqual(withoutChecksums(tape));
    expect(read()[0]).toBe(name.endsWith('.tape') ? 0x89 : '{'.charCodeAt(0));
    const { ino } = statSync(join(folder, name));
    expect(await verify(faster(), '-u')).toEqual(says(0, '1 passed'));
    expect(statSync(join(folder, name)).ino).toBe(ino);
    expect(await verify(runner())).toEqual(says(1, 'tick 1. By tick 60, x was 180, and is 120'));
  });

  it('says which fields have changed', async () => {
    const { verify } = suiteOf({ 'a.tape': bytesOf(bare) });
    expect(await verify(runner(), '-u')).toEqual(says(0, 'It has 151 new checksums, to tick 150.'));
    expect((await verify(faster(), '-u')).text).toMatch(/At tick 150:\n +x was 300, and is 450\n/);
  });

  it('covers the end of a tape whose checksums stop early', async () => {
    const { verify } = suiteOf({ 'a.tape': bytesOf({ ...tape, checksums: [tape.checksums[0]] }) });
    const cannotJump = runner({ step: (world) => void (world.x += 2) });
    expect(await verify(runner())).toEqual(says(1, 'end at tick 50 of 150'));
    expect(await verify(runner(), '-u')).toEqual(says(0, '1 updated'));
    expect(await verify(cannotJump)).toEqual(says(1, 'jumps was 1, and is 0'));
  });

  it('warns of a world that never changes, such as a pointer into WebAssembly', async () => {
    const { verify } = suiteOf({ 'a.tape': bytesOf(bare) });
    const handle = runner({ start: () => ({ pointer: 1024 }), step() {} });
    expect(await verify(handle, '-u')).toEqual(says(0, 'give the game a checksumOf'));
    expect((await verify(runner(), '-u')).text).not.toContain('checksumOf');
  });

  it("turns a crash's unfinished tape into a test, once the game is mended", async () => {
    const suite = suiteOf({ 'a.tape': bytesOf({ ...bare, incomplete: true }) });
    await suite.expectRefusal(crashingAt(71), 'threw at tick 71');
    expect(await suite.verify(runner(), '-u')).toEqual(says(0, 'It was incomplete'));
    expect(await suite.verify(runner())).toEqual(says(0, '1 passed'));
  });

  it('updates the tapes that it can, and still fails for the others', async () => {
    const short = played(runner(), (devices) => devices.press('KeyD').wait(500));
    const { verify } = suiteOf({ 'a.tape': bytesOf(tape), 'b.tape': bytesOf(short) });
    const game = faster({ always: (world) => world.x < 200 });
    expect(await verify(game, '-u')).toEqual(says(1, '2 tapes: 1 updated, 1 failed.'));
  });

  let runs = 0;
  it.each([
    ['crashes in the last tick', crashingAt(150), 'threw at tick 150'],
    [
      'throws undefined',
      faster({
        step: () => {
          throw undefined;
        },
      }),
      'threw at tick 1',
    ],
    ['crashes as it starts', runner({ start: () => null.x }), 'threw as it started'],
    ['breaks its rule', faster({ always: (world) => world.x < 450 }), 'broken at tick 150'],
    ['throws in its rule', faster({ always: (world) => world.y.z }), 'broken at tick 0: '],
    ['is not deterministic', runner({ start: () => ({ x: ++runs }) }), 'not deterministic'],
    ['has an empty world', runner({ start: () => ({}), step() {} }), 'empty state'],
    ['has no world', runner({ start() {}, step() {} }), 'empty state'],
    ['has an async step', runner({ async step() {} }), 'must not be async'],
  ])('refuses a game that %s', (_, game, words) => suiteOf().expectRefusal(game, words));

  it.each([
    ['a world that it cannot read', runner({ start: () => ({ ai: new WeakMap() }) }), 'WeakMap'],
    ['a misspelt rule', faster({ always: (world) => world.isFine }), 'true or false'],
    ['a list of rules', faster({ always: [() => false] }), '"always" must be a function'],
    ['a game with no step', runner({ step: undefined }), 'without a step function'],
  ])('exits with 2 for %s', (_, game, words) => suiteOf().expectRefusal(game, words, 2));

  it('refuses a tape whose keys no longer do anything', async () => {
    const input = (raw$, clock) =>
      raw$.pipe(
        pad.bind({ run: ['KeyL'] }),
        pad.threshold(),
        pad.actionState(pad.ticks(100, clock)),
      );
    const keys = { ...tape, events: tape.events.filter(({ event }) => event.id === undefined) };
    await suiteOf({ 'a.tape': bytesOf(keys) }).expectRefusal(
      runner({ input }),
      "None of the tape's input reaches the game",
    );
  });

  it('holds a tape to the goal that it has once reached', async () => {
    const { verify, expectRefusal, read } = suiteOf();
    const goal = (world) => world.x >= 300;
    expect(await verify(runner({ goal }), '-u')).toEqual(says(0, 'tick 150, and from now on must'));
    expect(open(read()).notes).toEqual({ by: 'Ada', 'marblepad.checks': 'goal' });
    await expectRefusal(runner({ speed: 1, goal }), 'does not reach the goal');
    await expectRefusal(runner({ goal: (world) => world.x >= 301 }), 'npx marblepad explore');
    await expectRefusal(runner({ speed: 1 }), 'no "goal" was given');
    expect(await verify(faster({ goal }), '-u')).toEqual(says(0, '1 updated'));
    expect(open(read()).notes['marblepad.checks']).toBe('goal');
  });

  it('covers a tail of less than a second', async () => {
    const { verify } = suiteOf({ 'a.tape': bytesOf(played(runner(), stroll, { every: 70 })) });
    expect(await verify(runner())).toEqual(says(1, 'end at tick 140 of 150'));
    expect(await verify(runner(), '-u')).toEqual(says(0, 'It has 149 new checksums, to tick 150.'));
    expect(await verify(runner(), '-u')).toEqual(says(0, '1 passed'));
  });

  it('sees a difference that lasts one tick, once the tape is updated', async () => {
    const { verify } = suiteOf();
    const flickering = runner({
      step(world, state, tick) {
        runner().step(world, state);
        world.x += Number(tick === 7) - Number(tick === 8);
      },
    });
    expect(await verify(runner(), '-u')).toEqual(says(0, '1 updated'));
    expect(await verify(flickering)).toEqual(says(1, 'agrees at tick 6 and differs at tick 7'));
  });

  it('does not pass a way to the goal until an update has held it to that', async () => {
    const { verify } = suiteOf();
    const game = runner({ goal: (world) => world.x >= 300 });
    expect(await verify(game)).toEqual(says(1, 'not yet held to that'));
    expect(await verify(game, '-u')).toEqual(says(0, 'from now on must'));
    expect(await verify(game)).toEqual(says(0, '1 passed'));
  });

  it('refuses a world that has stopped changing, or has lost a number', async () => {
    await suiteOf().expectRefusal(runner({ step() {} }), 'used to change');
    const kept = suiteOf({ 'a.tape': bytesOf(played(runner(), stroll, { isKept: true })) });
    await kept.expectRefusal(runner({ speed: NaN }), 'at tick 50, x was 100, and is NaN');
  });

  it('refuses a goal that is true from the start', () =>
    suiteOf().expectRefusal(runner({ goal: ({ x }) => x < 300 }), 'before the first tick', 2));

  it('does not blame the game for a way to the goal that is cut short', async () => {
    const cut = { ...bare, incomplete: true, notes: { 'marblepad.checks': 'goal' } };
    const { verify } = suiteOf({ 'a.tape': bytesOf(cut) });
    const { text } = await verify(runner({ goal: () => false }));
    expect(text).toMatch(/^FAILS.*\n +The tape is incomplete/);
  });

  it('needs the rule that a tape once broke', async () => {
    const marked = { ...bare, notes: { 'marblepad.checks': 'always' } };
    await suiteOf({ 'a.tape': bytesOf(marked) }).expectRefusal(runner(), 'no "always" was given');
  });

  const long = bytesOf(played(runner(), (devices) => stroll(devices).wait(6000), { every: 5 }));
  it.each([
    ['a.tape', long.with(-300, long.at(-300) ^ 1), 'what follows the good part'],
    ['a.tape', Buffer.concat([long, long]), 'what follows the good part'],
    ['a.jsonl', linesOf(tape).slice(0, -30), 'what follows the good part'],
    ['a.jsonl', linesOf(tape).replace('{', '{"ticket":7,'), 'the field "ticket"'],
  ])('refuses, and does not advise, an update that loses data: %#', async (name, bytes, words) => {
    const { expectRefusal, verify } = suiteOf({ [name]: bytes });
    await expectRefusal(faster(), words);
    expect((await verify(faster())).text).not.toContain('--update');
  });

  it('does not overwrite a tape that is recorded anew meanwhile', async () => {
    const { folder, verify, read } = suiteOf();
    const free = () => writeFileSync(join(folder, 'a.tape'), long);
    expect(await verify(faster({ free }), '-u')).toEqual(says(1, 'The file changed'));
    expect(read()).toEqual(Buffer.from(long));
  });

  it('keeps an event of the game’s own, and the startup data', async () => {
    const event = { device: 'game', control: 'Shop', value: 0.1, id: 'é\n' };
    const own = { ...recordingOf(9, [3, event]), startup: new Uint8Array([0, 255]), fps: 30 };
    const { verify, read } = suiteOf({ 'a.jsonl': linesOf(own) });
    const game = { input: (raw$) => raw$, start: () => 0, step: (sum, { value }) => sum + value };
    expect((await verify(game, '-u')).status).toBe(0);
    expect(withoutChecksums(open(read()))).toEqual(own);
  });

  it('never changes input, and leaves a tape that passes, whatever was played', () => {
    const path = inScratch('random');
    const clocked = (speed) =>
      runner({
        step(world, state, tick) {
          world.x += speed * (tick + state.value('run'));
        },
      });
    forAll(
      [arbitraryRecording(map), fc.constantFrom(bytesOf, linesOf)],
      (recording, encode) => {
        writeFileSync(path, encode(recording));
        const before = open(readFileSync(path));
        for (const game of [clocked(1), clocked(2)]) {
          const { status, lines } = verifyFile(path, game, { update: true });
          fc.pre(!lines.join().includes("None of the tape's input"));
          expect(status).toMatch(/updated|passed/);
          expect(withoutChecksums(open(readFileSync(path)))).toEqual(before);
          expect(verifyFile(path, game, { update: true }).status).toBe('passed');
          expect(pad.verifyReplay(open(readFileSync(path)), game).ok).toBe(true);
        }
      },
      30,
    );
  });
});

describe('a tape of an earlier release', () => {
  const FOLDER = 'test/fixtures/releases';
  const samples = readdirSync(FOLDER, { recursive: true }).filter((name) =>
    /\.(tape|jsonl)$/.test(name),
  );
  const gameOf = (name) =>
    name === 'match'
      ? matchSimulation(matchGame, { codec: frameCodec(matchActions), seats: 2 })
      : releaseGames[name].game(pad);

  it.each(samples.filter((name) => !name.includes('date-world')))(
    'passes, and after an update plays as before: %s',
    async (sample) => {
      const bytes = readFileSync(join(FOLDER, sample));
      const [, name, ending] = /([\w-]+)\.(\w+)$/.exec(sample);
      const game = gameOf(name);
      const changed = { ...game, checksumOf: (world) => ({ world }) };
      const { verify, read } = suiteOf({ [`old.${ending}`]: bytes });
      // The match went on for four ticks after its last checksum.
      expect(await verify(game)).toEqual(
        name === 'match'
          ? says(1, 'checksums agree, but end at tick 80 of 84')
          : says(0, '1 passed'),
      );
      expect(await verify(changed, '-u')).toEqual(says(0, '1 updated'));
      expect(await verify(changed)).toEqual(says(0, '1 passed'));
      expect(withoutChecksums(open(read()))).toEqual(withoutChecksums(open(bytes)));
    },
  );

  it('is not made to pass by dropping the part of the world that its hash left out', async () => {
    const bytes = readFileSync(`${FOLDER}/197d0e7/date-world.tape`);
    const { verify, read } = suiteOf({ 'old.tape': bytes });
    expect(await verify(gameOf('date-world'))).toEqual(says(0, 'an older hash'));
    expect((await verify(gameOf('date-world'), '-u')).status).not.toBe(0);
    expect(read()).toEqual(bytes);
  });

  it('is not checked if it is a Stem file, which has no checksums', () =>
    suiteOf({ 'a.stem': readFileSync('test/fixtures/formats/actions-v0.stem') }).expectRefusal(
      runner(),
      'Convert it to a tape',
      2,
    ));
});

it('does not update the tape of a match that now ends before its first input', async () => {
  const play = (frame) => ({ jump: frame > 60 });
  const { machines, run } = sessionOf({
    rules: rulesOf({ lastTick: 200 }),
    play,
    options: { tape: true },
  });
  run(300);
  const { verify } = suiteOf({ 'match.tape': bytesOf(machines[0].page.tape.recording()) });
  const endingAt = (lastTick) => matchSimulation(rulesOf({ lastTick }), { codec, seats: 2 });
  expect(await verify(endingAt(200))).toEqual(says(0, '1 passed'));
  expect(await verify(endingAt(5), '-u')).toEqual(
    says(1, "None of the tape's input reaches the game"),
  );
  expect(await verify(endingAt(150), '-u')).toEqual(says(0, 'It now ends at tick 150'));
});
