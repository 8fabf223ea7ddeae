import { Replay, verifyReplay } from 'marblepad';
import { assertDeterministic, runReplay } from 'marblepad/marbles';
import { marbleMatchers } from 'marblepad/marbles/vitest';
import { NEVER } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { played, runner, stroll } from '../support/runner-game.js';

expect.extend(marbleMatchers);

/** A game that notes each use of a world that has been freed, as WebAssembly would not. */
function tracked({ crashAt = -1, ...more } = {}) {
  const [alive, misuses, rules] = [new Set(), [], runner(more)];
  let made = 0;
  const make = (world) => (made++, alive.add(world), world);
  const use = (name, world) => alive.has(world) || misuses.push(name);
  return {
    ...rules,
    start: () => make(rules.start()),
    clone: (world) => (use('clone', world), make({ ...world })),
    step(world, state, tick) {
      use('step', world);
      if (tick === crashAt) throw new Error('crash');
      rules.step(world, state);
    },
    free: (world) => (use('free', world), alive.delete(world)),
    tally: () => ({ made, alive: alive.size, misuses }),
  };
}
const allFreed = (made = expect.any(Number)) => ({ made, alive: 0, misuses: [] });
const fail = (text) => () => {
  throw new Error(text);
};
const tape = played(runner(), stroll);

describe('free', () => {
  it("leaves runReplay's state to the test", () => {
    const game = tracked();
    game.free(runReplay(tape, game, { until: (world) => world.jumps }).state);
    game.free(runReplay(tape, game).state);
    expect(game.tally()).toEqual(allFreed(2));
  });

  it.each([
    ['agrees', {}, true],
    ['differs', { speed: 3 }, false],
  ])('is called once by a verifyReplay that %s', (_, rules, ok) => {
    const game = tracked(rules);
    expect([verifyReplay(tape, game).ok, game.tally()]).toEqual([ok, allFreed(1)]);
  });

  it('is called for both runs of assertDeterministic', () => {
    const game = tracked();
    assertDeterministic(tape, game);
    expect(game.tally()).toEqual(allFreed(2));
  });

  describe.each([
    ['runReplay', runReplay],
    ['verifyReplay', verifyReplay],
    ['assertDeterministic', assertDeterministic],
    ['toReplay', (recording, game) => expect(recording).toReplay(game)],
  ])('in %s', (_, replay) => {
    it.each([
      ['step', { crashAt: 9 }],
      ['input', { input: fail('crash') }],
    ])('is called once when %s throws', async (_, rules) => {
      const game = tracked(rules);
      await expect(async () => replay(tape, game)).rejects.toThrow('crash');
      expect(game.tally()).toEqual(allFreed(1));
    });

    it('does not hide a crash behind an error of its own', async () => {
      const game = { ...tracked({ crashAt: 9 }), free: fail('past freeing') };
      await expect(async () => replay(tape, game)).rejects.toThrow('tick 9');
    });
  });

  it('is called once when onTick fails, and does not hide that failure', () => {
    const [game, onTick] = [tracked(), fail('too far')];
    expect(() => runReplay(tape, game, { onTick })).toThrow('too far');
    expect(game.tally()).toEqual(allFreed(1));
    expect(() => runReplay(tape, { ...game, free: fail('busy') }, { onTick })).toThrow('too far');
  });
});

describe.each([
  ['with clone', {}],
  ['without clone', { clone: undefined }],
])('free in a Replay %s', (_, more) => {
  const long = played(runner(), (devices) => devices.press('KeyD').wait(40_000), { every: 1000 });

  it('is called once for each world, through seeks, thinning, a takeover and a reuse', () => {
    const game = { ...tracked(), ...more };
    const replay = new Replay(long, game, { maxCopies: 2 });
    for (const tick of [4000, 700, 3000, 0, 2500]) {
      replay.seek(tick);
      expect(replay.state.x).toBe(2 * tick);
      expect(game.tally().alive).toBeLessThanOrEqual(3);
    }
    replay.seek(100);
    replay.takeOver(NEVER);
    replay.advanceBy(100);
    replay.dispose();
    replay.dispose();
    expect(game.tally()).toEqual(allFreed());
    replay.seek(50);
    expect(replay.state.x).toBe(100);
    replay.dispose();
    expect(game.tally()).toEqual(allFreed());
  });

  it('is called for a world that has crashed', () => {
    const game = { ...tracked({ crashAt: 900 }), ...more };
    const replay = new Replay(long, game);
    expect(() => replay.seek(1000)).toThrow('tick 900');
    replay.seek(800);
    expect(() => replay.seek(1000)).toThrow('tick 900');
    replay.dispose();
    expect(game.tally()).toEqual(allFreed());
  });
});

describe('load', () => {
  it('is awaited once, before any start, however many tapes are checked at once', async () => {
    let isLoaded = false;
    const load = vi.fn(() => new Promise(setImmediate).then(() => (isLoaded = true)));
    const game = runner({ load, start: () => (isLoaded ? runner().start() : undefined) });
    await Promise.all([expect(tape).toReplay(game), expect(tape).toReplay(game)]);
    await expect(tape).toReplay(game);
    expect(load).toHaveBeenCalledOnce();
  });

  it('fails the test if it fails, even under not, and is tried again', async () => {
    const game = runner({ load: vi.fn().mockRejectedValueOnce(new Error('no level.json')) });
    await expect(expect(tape).not.toReplay(game)).rejects.toThrow('load failed: no level.json');
    await expect(tape).toReplay(game);
  });
});
