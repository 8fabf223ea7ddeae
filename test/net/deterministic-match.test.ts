import * as pad from 'marblepad';
import {
  advanceTimers,
  createTimers,
  deterministic,
  repeatTimer,
  setTimer,
  unseeded,
} from 'marblepad/determinism';
import { VirtualDevices } from 'marblepad/marbles';
import { matchSimulation, rollback, syncTest } from 'marblepad/net';
import { asyncScheduler, lastValueFrom, map, range } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { codec, confirmedWorlds, matchOf, restless, stateOf, typesOf } from '../support/online.js';

const clone = (world) => structuredClone(world);
const synced = (game, options?) =>
  lastValueFrom(
    range(1, 60).pipe(
      map((frame) => stateOf(restless(frame, 0))),
      syncTest(game, { codec, ...options }),
    ),
  );

describe('timers that are data', () => {
  const shooter = (onClone?) =>
    deterministic({
      start() {
        const world = { tick: 0, shots: 0, luck: 0, id: '', bullets: [], timers: createTimers() };
        repeatTimer(world.timers, 6, 'shoot');
        return world;
      },
      step(world, inputs, tick) {
        world.tick = tick;
        for (const input of inputs)
          if (input.justPressed('jump')) setTimer(world.timers, 3, 'roll');
        advanceTimers(world.timers, 1, (what) => {
          if (what === 'roll')
            Object.assign(world, { luck: world.luck + Math.random(), id: crypto.randomUUID() });
          else world.bullets = [...world.bullets.slice(-29), { shot: ++world.shots }];
        });
      },
      clone: (world) => onClone?.(clone(world)) ?? clone(world),
    });

  it('roll back exactly, with the random numbers', async () => {
    const { machines, run } = matchOf({
      games: shooter(),
      options: { checksumEvery: 1 },
      network: { loss: 0.1 },
    });
    run(300);
    const [mine, theirs] = confirmedWorlds(machines).map((world) => ({ ...world, timers: 0 }));
    expect([mine, machines.map(typesOf)]).toEqual([theirs, [['connected'], ['connected']]]);
    expect([mine.shots, mine.luck > 10]).toEqual([Math.floor(mine.tick / 6), true]);
    expect(machines[0].outputs.some(({ rollbackDepth }) => rollbackDepth > 1)).toBe(true);
    expect((await synced(shooter())).world.shots).toBe(10);
  });

  it('keep no dead bullet, and no more timers late than early', async () => {
    const [bullets, counts] = [[], []];
    const games = shooter((copy) => {
      if (copy.bullets.length > 0) bullets.push(new WeakRef(copy.bullets[0]));
      counts.push(copy.timers.pending.length);
      return copy;
    });
    const { machines, run } = matchOf({ games });
    run(1500);
    for (const machine of machines) machine.outputs.length = machine.worlds.length = 0;
    await new Promise(setImmediate);
    globalThis.gc();
    // The presses made while connecting all fall in the first tick.
    expect([bullets.length > 2000, Math.max(...counts.slice(20)) <= 3]).toEqual([true, true]);
    expect(bullets.filter((bullet) => bullet.deref()).length).toBeLessThanOrEqual(20);
  });
});

describe('a callback timer', () => {
  const ADVICE = /setInterval \(100 ms\) is pending.*createTimers\(\)/;
  /** It sets one in that tick, or in `start` for 0. */
  function ringing(at, around = (set) => set()) {
    const ring = (world, tick) => {
      let n = 0;
      if (tick === at) around(() => setInterval(() => (world.rung = ++n), 100));
      return Object.assign(world, { tick });
    };
    return deterministic({
      start: () => ring({ rung: 0 }, 0),
      step: (world, _, tick) => ring(world, tick),
      clone,
    });
  }

  it.each([0, 20])('is refused at once in tick %i, though no copy is needed', async (tick) => {
    const { machines, run } = matchOf({ owners: [0], games: ringing(tick) });
    run(20);
    expect(machines[0].error.message).toMatch(ADVICE);
    expect(machines[0].error.message).toContain(
      tick ? 'rollback, after tick 20' : 'rollback, after start',
    );
    await expect(synced(ringing(tick))).rejects.toThrow(ADVICE);
  });

  it.each([0, 20])('in tick %i is seen by a peer in lockstep as a prompt drop', (tick) => {
    const { machines, run } = matchOf({
      games: ringing(tick),
      options: (machine) => ({ window: machine ? 0 : 8 }),
    });
    run(120);
    expect(machines[0].error.message).toMatch(ADVICE);
    expect([machines[1].error, typesOf(machines[1]).at(-1)]).toEqual([undefined, 'dropped']);
  });

  it('works in lockstep', () => {
    const { machines, run } = matchOf({
      games: ringing(0),
      options: { window: 0, checksumEvery: 1 },
    });
    run(300);
    const [mine, theirs] = confirmedWorlds(machines);
    expect([mine, mine.rung, mine.tick > 60]).toEqual([theirs, Math.floor(mine.tick / 6), true]);
  });

  it.each([
    ['is cleared in the same tick', (set) => clearInterval(set())],
    [
      'is unseeded',
      (set) => {
        const id = unseeded(set);
        unseeded(() => queueMicrotask(() => clearInterval(id)));
      },
    ],
  ])('is allowed if it %s', async (_, around) =>
    expect((await synced(ringing(5, around))).tick).toBe(60),
  );
});

describe('game time in a match at 30 ticks a second', () => {
  const game = deterministic({
    start: () => ({ now: 0 }),
    step: (world) => void (world.now = performance.now()),
    clone,
  });
  function played(options) {
    const devices = new VirtualDevices();
    const { clock } = devices;
    const { state$ } = pad.createController(
      { jump: ['Space'], move: [] },
      { fps: 30, clock, devices: () => devices.raw$ },
    );
    let last;
    const match = state$
      .pipe(rollback(game, { codec, seats: ['local'], scheduler: clock, ...options }))
      .subscribe({
        next: ({ world }) => (last = world.now),
        error: ({ message }) => (last = message),
      });
    clock.advanceBy(2000);
    match.unsubscribe();
    return last;
  }

  it("follows rollback's fps, live, on its tape and in syncTest", async () => {
    const tape = pad.memoryTape();
    expect(played({ fps: 30, tape })).toBe(2000);
    const simulation = matchSimulation(game, { codec, seats: 1, fps: 30 });
    expect(pad.verifyReplay(tape.recording(), simulation)).toMatchObject({ ok: true, checked: 2 });
    expect((await synced(game, { fps: 30 })).world.now).toBe(2000);
  });

  it('is refused if fps is left at 60', () =>
    expect(played({})).toContain('rollback: fps must be 30'));

  it('is refused for a game without time if a seat is held for some ms', () => {
    const devices = new VirtualDevices();
    const { clock } = devices;
    const errors = [];
    pad
      .createController({ jump: [], move: [] }, { fps: 30, clock, devices: () => devices.raw$ })
      .state$.pipe(
        rollback(
          { start: () => ({}), step() {}, clone },
          { codec, seats: ['local'], scheduler: clock, rejoinWithin: 1000 },
        ),
      )
      .subscribe({ error: ({ message }) => errors.push(message) });
    clock.advanceBy(100);
    expect(errors).toEqual([expect.stringContaining('rollback: fps must be 30')]);
  });

  it('is refused on a scheduler that is not the clock of the states', () =>
    expect(played({ scheduler: asyncScheduler })).toContain('rollback: fps must be 30'));
});
