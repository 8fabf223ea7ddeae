import { verifyReplay } from 'marblepad';
import { parseDiagram, runReplay } from 'marblepad/marbles';
import { marbleMatchers } from 'marblepad/marbles/vitest';
import { describe, expect, it } from 'vitest';
import { key, recordingOf } from '../support/lanes.js';
import { bytesOf, played, runner, stroll } from '../support/runner-game.js';

expect.extend(marbleMatchers);

const tape = played(runner(), stroll, { isKept: true });
/** The runner, with a fault from one tick on. */
const faultyFrom = (first) =>
  runner({
    step(world, state, tick) {
      runner().step(world, state);
      if (tick >= first) world.x++;
    },
  });
const failureOf = (...[given, game, options]) =>
  expect(given)
    .toReplay(game, options)
    .then(
      () => 'It passed.',
      (error) => error.message,
    );

describe("verifyReplay's message", () => {
  it('names D, which is held while the replay diverges', () => {
    expect(verifyReplay(tape, faultyFrom(120)).message).toBe(
      'The replay agrees at tick 100 and differs at tick 150. x was 300, and is 331. Held throughout: KeyD. There was no other input.',
    );
  });

  it('names what was held beside the presses in between', () => {
    expect(verifyReplay(tape, faultyFrom(60)).message).toContain(
      'Held at 500 ms: KeyD. Input between them:\n  705 ms  Space press\n  705 ms  Space release',
    );
  });

  it("has a controller's commands in words, and no JSON, at the first checksum", () => {
    const rebound = played(runner(), (devices, input) => {
      devices.press('KeyD').wait(100);
      input.setMap('game', { run: ['KeyD'], jump: ['KeyJ'] });
      devices.wait(400);
    });
    expect(verifyReplay(rebound, faultyFrom(1)).message).toBe(
      'The replay differs at tick 50, its first checksum. Input until then:\n  0 ms  KeyD press\n  100 ms  new bindings for the state "game"',
    );
  });
});

describe("toReplay's failure", () => {
  it('has the tick, the field, what was held and a diagram', async () => {
    expect(await failureOf(tape, faultyFrom(60))).toBe(
      [
        'The replay agrees at tick 50 and differs at tick 100. x was 200, and is 241.',
        'Held: KeyD',
        'The last input, from 0 ms to 1000 ms:',
        '  KeyD   p 704ms =    294ms |',
        '  Space  - 704ms (pr) 294ms |',
        'To have -u renew the checksums, give toReplay the path of a file.',
      ].join('\n'),
    );
  });

  it('has the press that crashed the game, and where it threw', async () => {
    const step = (world, state) => void (state.justPressed('jump') && world.legs.bend());
    const message = await failureOf(tape, runner({ step, checksumOf: () => 1 }));
    expect(message).toMatch(/threw at tick 71.*bend.*\nThrown at .*failed-replay.*\nHeld: KeyD/);
    expect(message).toMatch(/Space .*\(pr\)/);
  });

  it.each([
    ['a stick', { device: 'pad0', control: 'PadLeftStick', value: 0.5, x: 0.3, y: -0.4 }],
    ['a trigger', { device: 'pad0', control: 'PadRightTrigger', value: 0.001 }],
    ['the mouse', { device: 'mouse', control: 'MouseMove', value: 5, x: 3, y: 4, delta: true }],
    ['a cancellation', { ...key('Space', 0), cancelled: 'blur' }],
    ['an action', { action: 'air dash', phase: 'press', value: 1 }],
    ['a control with an odd name', { device: 'game', control: 'a = "b" |\n\x1b[2J', value: 1 }],
    ["an event of the game's own", { type: 'buy\x9b2J', item: [1] }],
    ['a number', 7],
  ])('is readable after %s', async (_, event) => {
    const game = { input: (raw$) => raw$, start: () => 0, step: (count) => count + 1 };
    const checksums = [{ time: 5, tick: 1, hash: 1, hashVersion: 2 }];
    const message = await failureOf({ ...recordingOf(10, [5, event]), checksums }, game);
    expect(message).toMatch(/^The replay differs at tick 1[^]*5 ms/);
    expect(message.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});

describe('what is given to a matcher', () => {
  const recording = parseDiagram('Space -pr 20ms');
  const outcome = runReplay(recording, runner());

  it('may be the bytes of a tape', async () => {
    expect(bytesOf(recording)).toMatchDiagram('Space -pr');
    expect(Buffer.from(bytesOf(recording))).not.toMatchDiagram('Space --pr');
    expect(bytesOf(recording)).toReplayDeterministically(runner());
    await expect(bytesOf(tape)).toReplay(runner());
    await expect(bytesOf(tape)).not.toReplay(runner({ speed: 3 }));
  });

  it('may be the whole result of runReplay, for a diagram', () => {
    expect(outcome).toMatchDiagram('jump 10ms (pr)');
    expect(outcome).not.toMatchDiagram('jump 20ms (pr)');
  });

  it.each([
    [outcome, 'This is the result of runReplay'],
    [{ ok: true, value: recording }, 'pass orThrow(result)'],
    [undefined, 'This is not a recording'],
    [42, 'This is not a recording'],
    [new Uint8Array([1, 2]), 'This is not a tape'],
  ])('is refused in words if it cannot be replayed, even under not: %#', async (given, words) => {
    expect(() => expect(given).not.toReplayDeterministically(runner())).toThrow(words);
    await expect(expect(given).not.toReplay(runner())).rejects.toThrow(words);
  });

  it.each([[outcome.state], ['Space -pr'], [undefined], [[1]]])(
    'is refused in words if it cannot be drawn, even under not: %#',
    (given) => {
      expect(() => expect(given).not.toMatchDiagram('Space -pr')).toThrow('toMatchDiagram takes');
    },
  );
});

describe('toReplay', () => {
  it.each([
    [{ goal: (world) => world.x > 300 }, 'does not reach the goal in its 150 ticks'],
    [{ always: (world) => world.x < 100 }, '"always" is broken at tick 50.'],
    [{ always: (world) => world.x > 0 }, '"always" is broken at tick 0.'],
    [{ always: (world) => world.isAlive }, 'always must return true or false'],
    [{ always: async () => false }, 'always returned a promise'],
    [{ goal: async () => false }, 'goal returned a promise'],
    [{ allways: () => false }, 'always'],
    [{ goal: true }, 'goal must be a function'],
  ])('fails though every checksum agrees: %o', async (options, words) => {
    expect(await failureOf(tape, runner(), options)).toContain(words);
  });

  it('checks a rule that is a field of the game, as the command line does', async () => {
    const game = runner({ always: (world) => world.x < 100 });
    expect(await failureOf(tape, game)).toContain('"always" is broken at tick 50');
    await expect(tape).toReplay(game, { always: () => true });
  });

  it('holds only a marked tape to a goal that is a field of the game', async () => {
    const game = runner({ goal: (world) => world.x > 300 });
    await expect(tape).toReplay(game);
    const marked = { ...tape, notes: { 'marblepad.checks': 'goal' } };
    expect(await failureOf(marked, game)).toContain('does not reach the goal');
  });

  it('asks no checksum of the tick that only a replay runs', async () => {
    const cut = played(runner(), (devices) => stroll(devices).wait(3).press('Space'));
    expect(runReplay(cut, runner()).outputs).toHaveLength(151);
    await expect(cut).toReplay(runner());
  });

  const empty = runner({ start: () => ({}), step() {} });
  it.each([
    ['no checksums', { ...tape, checksums: undefined }, runner()],
    ['end at tick 100 of 150', played(runner(), stroll, { every: 100 }), runner()],
    ['incomplete', { ...tape, incomplete: true }, runner()],
    ['empty state', played(empty, stroll), empty],
  ])('fails with and without not, if the tape proves nothing: %s', async (words, given, game) => {
    expect(await failureOf(given, game)).toContain(words);
    await expect(expect(given).not.toReplay(game)).rejects.toThrow(words);
  });
});
