import fc from 'fast-check';
import { axis, bind, threshold } from 'marblepad';
import { parseDiagram, runReplay, shrink } from 'marblepad/marbles';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import { describe, expect, it, vi } from 'vitest';
import { anyPlay, gameMap } from '../support/busy-game.js';
import { key, recordingOf } from '../support/lanes.js';

const plays = fc.sample(anyPlay({ maxMoves: 600 }), { seed: 5, numRuns: 20 });
const long = plays.reduce((a, b) => (a.events.length > b.events.length ? a : b));
const input = (raw$) => raw$.pipe(bind(gameMap), threshold());
const pressesOf = (recording) =>
  runReplay(recording, { input }).outputs.flatMap(({ event }) =>
    event.phase === 'press' ? event.action : [],
  );

/** What no device would send: a value that repeats, or input from a pad that is not there. */
function implausibleIn({ events }) {
  const levels = new Map();
  return events.filter(({ event: { device, control, value, x = value, y = 0, delta } }) => {
    const isGhost =
      device.startsWith('pad') &&
      control !== 'PadConnected' &&
      levels.get(`${device}PadConnected`) !== '1 0';
    const isRepeat = !delta && (levels.get(device + control) ?? '0 0') === `${x} ${y}`;
    levels.set(device + control, `${x} ${y}`);
    return isGhost || isRepeat;
  });
}

describe('shrink', () => {
  it('finds the few presses that matter, trying well-formed input alone', async () => {
    const fails = async (recording) => {
      expect(implausibleIn(recording)).toEqual([]);
      return /duck.*run.*run/.test(pressesOf(recording).join());
    };
    const small = await shrink(long, fails);
    expect(long.events.length).toBeGreaterThan(300);
    expect(await fails(small)).toBe(true);
    expect(small.events.length).toBeLessThanOrEqual(6);
    expect(small.duration).toBeLessThan(10);
  });

  it('keeps a wait that matters, and simplifies a value', async () => {
    const pull = { device: 'pad0', control: 'PadRightTrigger', value: 0.8371 };
    const recording = recordingOf(9000, [1234, pull], [5678, key('Space')]);
    const fails = ({ events: [a, b] }) => !!b && a.event.value > 0.6 && b.time - a.time >= 400;
    expect(await shrink(recording, fails)).toEqual(
      recordingOf(400, [0, { ...pull, value: 1 }], [400, key('Space')]),
    );
  });

  it('stays within its budget and reports each try', async () => {
    const [fails, onProgress] = [vi.fn((recording) => recording.events.length > 100), vi.fn()];
    const small = await shrink(long, fails, { maxTries: 7, onProgress });
    expect([fails.mock.calls.length, onProgress.mock.calls.length]).toEqual([7, 7]);
    expect(onProgress).toHaveBeenLastCalledWith({
      tries: 7,
      events: small.events.length,
      duration: small.duration,
    });
  });

  it('says so if the recording does not fail', async () => {
    await expect(shrink(long, () => false)).rejects.toThrow('does not fail to begin with');
  });

  it('refuses a verdict that is no boolean, since any object would count as failing', async () => {
    await expect(shrink(long, async () => ({ ok: true }))).rejects.toThrow(
      'must return true or false',
    );
  });

  it('rejects with what `fails` throws, rather than count it either way', async () => {
    const fails = async ({ events }) => events.at(0).time >= 0;
    await expect(shrink(long, fails)).rejects.toThrow(TypeError);
  });

  it('does not give a result that failed only once', async () => {
    let calls = 0;
    await expect(shrink(long, () => ++calls <= 2)).rejects.toThrow(
      'passed when it was tried again',
    );
  });

  it("keeps an old recording's rules in every try", async () => {
    const small = await shrink({ ...long, rules: 2 }, ({ rules }) => rules === 2);
    expect(small).toEqual({ ...recordingOf(0), rules: 2 });
  });

  it("keeps two players' presses of one action apart", async () => {
    const play = parseDiagram('1:jump p--r\n2:jump -pr-\nduck --pr', 'actions');
    const fails = ({ events }) =>
      events.filter(({ event }) => event.action === 'jump').length === 4;
    expect((await shrink(play, fails)).events).toHaveLength(4);
  });
});

describe('arbitraryRecording', () => {
  it('makes plausible input, with blur and unplugging', () => {
    expect(plays.flatMap(implausibleIn)).toEqual([]);
    expect(new Set(long.events.map(({ event }) => event.cancelled))).toEqual(
      new Set([undefined, 'blur', 'unplug']),
    );
  });

  it('never presses an empty slot, and refuses what is no map', () => {
    const some = fc.sample(arbitraryRecording({ run: [axis('KeyA', 'Unbound')] }), {
      seed: 1,
      numRuns: 5,
    });
    expect(new Set(some.flatMap(({ events }) => events.map(({ event }) => event.control)))).toEqual(
      new Set(['KeyA']),
    );
    for (const given of [['Space'], { game: { map: gameMap } }])
      expect(() => arbitraryRecording(given)).toThrow('takes a map');
  });

  it('finds a game that forgets about cancellations', () => {
    const firesOnlyOnPurpose = (recording) =>
      runReplay(recording, { input }).outputs.every(
        ({ event }) => event.action !== 'fire' || !event.cancelled,
      );
    const { counterexample } = fc.check(
      fc.property(arbitraryRecording(gameMap), firesOnlyOnPurpose),
      { seed: 1 },
    );
    expect(counterexample[0].events.length).toBeLessThanOrEqual(4);
  });
});
