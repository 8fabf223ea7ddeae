import * as fc from 'fast-check';
import { decodeTape, encodeStartup, encodeTape, orThrow, verifyReplay } from 'marblepad';
import { explore, runReplay } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { corridor, crashAtTheDoor, fail, isAtTheDoor, place, pressesOf } from './games.js';

describe('a finding', () => {
  it('of a crash is a tape that crashes in that tick, with no input that it does not need', async () => {
    const game = corridor(crashAtTheDoor);
    const { findings } = await explore(game, { place });
    expect(findings).toMatchObject([{ kind: 'crash', error: { message: 'The door has no room' } }]);
    const [{ recording, tick }] = findings;
    const saved = orThrow(decodeTape(orThrow(encodeTape(recording))));
    expect(() => runReplay(saved, game)).toThrow(expect.objectContaining({ tick }));
    expect(pressesOf(recording).sort()).toEqual(['KeyA', 'KeyD', 'KeyE']);
    // The walk itself takes 600.
    expect(tick).toBeLessThan(620);
  });

  it('of a goal has checksums, which notice a retuning', async () => {
    const { findings } = await explore(corridor(), { place, goal: isAtTheDoor });
    const [{ kind, recording, tick }] = findings;
    expect(kind).toBe('goal');
    expect(runReplay(recording, corridor(), { until: isAtTheDoor }).outputs).toHaveLength(tick);
    expect(verifyReplay(recording, corridor()).ok).toBe(true);
    const heavier = corridor((world) => world.hasKey && (world.bag = ['key']));
    expect(verifyReplay(recording, heavier).ok).toBe(false);
  });

  it.each([
    ['returns false', (world) => !isAtTheDoor(world), undefined],
    ['throws', (world) => !isAtTheDoor(world) || fail('Too far'), new Error('Too far')],
  ])('of a rule that %s ends where it is broken', async (_, always, error) => {
    const [finding] = (await explore(corridor(), { place, always })).findings;
    expect([finding.kind, finding.error]).toEqual(['broken', error]);
    const { outputs } = runReplay(finding.recording, corridor(), { until: isAtTheDoor });
    expect(outputs).toHaveLength(finding.tick);
  });

  it('is a broken rule, and no goal, if both come in one tick', async () => {
    const always = (world) => !isAtTheDoor(world);
    const { findings } = await explore(corridor(), { place, always, goal: isAtTheDoor });
    expect(findings).toMatchObject([{ kind: 'broken' }]);
  });

  it('is at tick 0 if the rule is broken from the start', async () => {
    const { findings } = await explore(corridor(), { always: ({ x }) => x > 0 });
    expect(findings).toMatchObject([{ kind: 'broken', tick: 0, recording: { events: [] } }]);
  });

  it('needs no input if time alone brings it', async () => {
    const game = corridor((_, __, tick) => tick === 3000 && fail());
    const { findings } = await explore(game, { place });
    expect(findings).toMatchObject([{ kind: 'crash', tick: 3000, recording: { events: [] } }]);
  });

  it('keeps the startup that it was found with', async () => {
    const startup = encodeStartup({ level: 2 });
    const start = (bytes) => ({ x: 0, bag: [], hasKey: bytes.join() === startup.join() });
    const game = corridor(crashAtTheDoor, { start });
    const [{ recording }] = (await explore(game, { place, startup })).findings;
    expect([recording.startup, pressesOf(recording)]).toEqual([startup, ['KeyD']]);
  });

  it('always replays, wherever the fault is and whatever the seed', () =>
    fc.assert(
      fc.asyncProperty(
        fc.record({ x: fc.integer({ min: -200, max: 200 }), hasKey: fc.boolean() }),
        fc.nat(),
        async ({ x, hasKey }, seed) => {
          const game = corridor((world) => world.x === x && world.hasKey === hasKey && fail());
          const [{ recording, tick }] = (await explore(game, { place, seed })).findings;
          expect(() => runReplay(recording, game)).toThrow(expect.objectContaining({ tick }));
        },
      ),
      { seed: 24, numRuns: 12 },
    ));
});

describe('a search', () => {
  const twoFaults = corridor((world) => {
    if (world.x === 100 && !world.hasKey) fail(`A trap at ${world.x}`);
    if (world.x === -100 && world.hasKey) fail('A thief');
  });

  it('stops at its first finding, unless it is told to go on', async () => {
    const options = { place, goal: ({ hasKey }) => hasKey, maxSteps: 100_000 };
    expect((await explore(twoFaults, options)).findings).toHaveLength(1);
    const { findings, steps } = await explore(twoFaults, { ...options, keepGoing: true });
    expect(findings.map(({ kind, error }) => error?.message ?? kind).sort()).toEqual([
      'A thief',
      'A trap at 100',
      'goal',
    ]);
    expect(steps).toBe(100_000);
  });

  it('gives the same for the same seed, and something else for another', async () => {
    const search = (seed) => explore(corridor(), { place, goal: isAtTheDoor, seed });
    const first = await search('a');
    expect(await search('a')).toEqual(first);
    expect((await search('b')).steps).not.toBe(first.steps);
  });

  it('counts every step, and finds nothing in a sound game', async () => {
    let calls = 0;
    const game = corridor(() => calls++);
    const result = await explore(game, { place, maxSteps: 50_000 });
    expect(result).toEqual({ findings: [], steps: 50_000, places: 2 * 51 });
    expect(calls).toBe(50_000);
  });

  it("takes its defaults from the game's fields, as the command line does", async () => {
    const game = corridor(undefined, { place, goal: isAtTheDoor });
    expect(await explore(game)).toEqual(await explore(corridor(), { place, goal: isAtTheDoor }));
    const rule = { ...game, always: ({ hasKey }) => !hasKey };
    expect((await explore(rule)).findings).toMatchObject([{ kind: 'broken' }]);
    expect((await explore(game, { goal: undefined, maxSteps: 50_000 })).findings).toEqual([]);
  });

  it('tries no run that is longer than maxTicks', async () => {
    const options = { place, maxSteps: 50_000, maxTicks: 599 };
    expect((await explore(corridor(crashAtTheDoor), options)).findings).toEqual([]);
  });

  it('finds it without a clone, and without a place', async () => {
    const bare = corridor(crashAtTheDoor, { clone: undefined });
    expect((await explore(bare, { place })).findings).toMatchObject([{ kind: 'crash' }]);
    expect((await explore(corridor(crashAtTheDoor))).findings).toMatchObject([{ kind: 'crash' }]);
  });

  it('stops when it is aborted, and keeps what it has found', async () => {
    const control = new AbortController();
    const { findings } = await explore(twoFaults, {
      ...{ place, keepGoing: true, maxSteps: Infinity, signal: control.signal },
      onProgress: (progress) => progress.findings.length === 2 && control.abort(),
    });
    expect(findings).toHaveLength(2);
  });

  it('keeps within maxPlaces and maxCopies, loads once, and frees each world once', async () => {
    const alive = new Set();
    let [loads, most] = [0, 0];
    const made = (world) => {
      most = Math.max(most, alive.add(world).size);
      return world;
    };
    const inUse = (world) => alive.has(world) || fail('It has been freed');
    const { start, clone } = corridor();
    const game = corridor((world) => inUse(world) && crashAtTheDoor(world), {
      load: async () => loads++,
      start: () => (loads === 1 ? made(start()) : fail('It is not loaded')),
      clone: (world) => inUse(world) && made(clone(world)),
      free: (world) => inUse(world) && alive.delete(world),
    });
    const { findings, places } = await explore(game, {
      ...{ place, goal: ({ hasKey }) => hasKey, keepGoing: true },
      ...{ maxSteps: 300_000, maxPlaces: 64, maxCopies: 20 },
    });
    expect(findings.map(({ kind, error }) => error?.message ?? kind)).toEqual([
      'goal',
      'The door has no room',
    ]);
    expect(places).toBeLessThanOrEqual(64);
    // The world in play, and one that is being copied.
    expect(most).toBeLessThanOrEqual(20 + 2);
    expect([loads, alive.size]).toEqual([1, 0]);
  });
});
