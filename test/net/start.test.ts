import { GameClock, memoryTape } from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { runReplay } from 'marblepad/marbles';
import { matchSimulation, plainRollback, rollback, syncTest } from 'marblepad/net';
import { lastValueFrom, map, range, Subject } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { codec, stateOf, typesOf } from '../support/online.js';
import {
  commonWorlds,
  eventsOf,
  expectOneMatch,
  pagesOf,
  phasesOf,
  rulesOf,
  sessionOf,
} from '../support/session.js';

describe('the start', () => {
  it("gives start every seat's hello, once, and has no world until then", () => {
    const start = vi.fn(rulesOf().start);
    const { machines, run } = sessionOf({
      owners: [0, 1, 1],
      rules: { ...rulesOf(), start },
      network: { loss: 0.3 },
      options: (machine) => ({ hello: machine ? ['é'.repeat(2000), null] : { hero: ['knight'] } }),
    });
    run(200);
    expect(start.mock.calls.map(([, hellos]) => hellos)).toEqual(
      Array(2).fill([{ hero: ['knight'] }, 'é'.repeat(2000), null]),
    );
    expect(machines[0].page.outputs[0]).toMatchObject({ world: undefined, phase: 'waiting' });
    expectOneMatch(machines);
  });

  it('gives a machine without a hello those of the others, through deterministic', () => {
    const { machines, run } = sessionOf({
      rules: deterministic(rulesOf()),
      options: (machine) => (machine ? { hello: 'mage' } : {}),
    });
    run(100);
    expect(pagesOf(machines).map(({ last }) => last.world.hellos)).toEqual(
      Array(2).fill([null, 'mage']),
    );
    expectOneMatch(machines);
  });

  it('agrees on the hello of a machine that reached only one of the others, and died', () => {
    const { machines, net, run, runUntil } = sessionOf({
      owners: [0, 1, 2],
      options: (machine) => ({ hello: machine }),
      wrap: (link, from, to) => ({
        ...link,
        send: (bytes) => (from === 2 && to === 1 && bytes[0] >= 0x80) || link.send(bytes),
      }),
    });
    runUntil(() => machines[0].page.last?.world);
    net.link(2, 0).set({ loss: 1 });
    machines[2].kill();
    run(500);
    const [mine, theirs] = commonWorlds(pagesOf(machines.slice(0, 2)));
    expect([mine, mine.hellos, mine.gone]).toEqual([theirs, [0, 1, 2], [2]]);
  });

  it('waits for a player who is a minute late, and says so once', () => {
    const { machines, run } = sessionOf({ absent: [1] });
    const { page } = machines[0];
    run(3600);
    expect([page.last.tick, page.last.phase, page.events]).toEqual([
      0,
      'waiting',
      [{ type: 'waiting', seats: [1] }],
    ]);
    machines[1].join();
    run(100);
    expect([typesOf(page), phasesOf(page)]).toEqual([
      ['waiting', 'connected'],
      ['waiting', 'playing'],
    ]);
    expectOneMatch(machines);
    // The taps of that minute are not saved up for the first tick.
    expect(page.worlds[3].presses).toBeLessThanOrEqual(2);
  });

  it('starts with a player who waits in a hidden tab', () => {
    const { machines, run } = sessionOf({ options: (hello) => ({ hello, delay: hello ? 0 : 20 }) });
    machines[0].isAsleep = true;
    run(200);
    expect(machines[1].page.last.confirmedTick).toBeGreaterThan(100);
  });

  it('starts without them after connectWithin', () => {
    const { machines, run } = sessionOf({
      absent: [1],
      options: { connectWithin: 1000, hello: 'me' },
    });
    run(100);
    expect(machines[0].page.last.world).toMatchObject({ hellos: ['me', null], gone: [1] });
  });

  it.each(['leave', 'kill'])(
    'lets a player %s and come again while a third is waited for',
    (how) => {
      const { machines, run } = sessionOf({
        owners: [0, 1, 2],
        absent: [2],
        options: { hello: 'first' },
      });
      run(60);
      machines[1][how]();
      run(600);
      machines[1].join({ hello: 'second' });
      machines[2].join();
      run(100);
      expectOneMatch(machines);
      expect(machines[0].page.last.world.hellos).toEqual(['first', 'second', 'first']);
    },
  );

  it.each([0, 1, 4, 7, 9])(
    'connects when both subscribe again after %i frames, as in StrictMode',
    (frames) => {
      const tapes = [memoryTape(), memoryTape()];
      const { machines, run } = sessionOf({ options: (machine) => ({ tape: tapes[machine] }) });
      run(frames);
      for (const { leave, join } of machines) {
        leave();
        join();
      }
      run(100);
      expect(pagesOf(machines).map(typesOf)).toEqual([['connected'], ['connected']]);
      expectOneMatch(machines);
    },
  );

  it('reports no desync with a dead machine that played with a page that has since been replaced', () => {
    let isCut = true;
    const { machines, run } = sessionOf({
      owners: [0, 1, 2],
      options: { checksumEvery: 1 },
      wrap: (link, from, to) => ({
        ...link,
        send: (bytes) => (isCut && from === 0 && to === 2 && bytes[0] >= 0x80) || link.send(bytes),
      }),
    });
    run(63);
    for (const { kill } of machines.slice(0, 2)) kill();
    isCut = false;
    machines[0].join();
    run(500);
    const pages = pagesOf([machines[0], machines[2]]);
    const [mine, theirs] = commonWorlds(pages);
    expect([mine, mine.gone, pages.flatMap((page) => eventsOf(page, 'desync'))]).toEqual([
      theirs,
      [1],
      [],
    ]);
  });

  it('connects two pages that have seeded their random numbers alike', () => {
    onTestFinished(() => vi.restoreAllMocks());
    vi.spyOn(Math, 'random').mockReturnValue(0.5);
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => array.fill(7));
    const { machines, run } = sessionOf();
    run(100);
    expectOneMatch(machines);
  });

  it('does not play on alone when the only link closes before the start', () => {
    const closed$ = new Subject();
    const { machines, run } = sessionOf({
      absent: [1],
      wrap: (link) => ({ ...link, message$: closed$ }),
    });
    closed$.complete();
    run(600);
    expect(machines[0].page.last).toMatchObject({ tick: 0, phase: 'waiting' });
    expect(machines[0].page.events).toEqual([
      { type: 'dropped', seats: [1], lastTick: 0, reason: 'closed' },
    ]);
  });

  it('puts the seed and the hellos on a tape that was given neither', () => {
    const startup = Uint8Array.of(42);
    const { machines, run } = sessionOf({ options: (hello) => ({ startup, hello, tape: true }) });
    run(200);
    const { tape, worlds, last } = machines[0].page;
    machines[0].leave();
    // A streaming tape has written its header before the match sees it.
    const recording = { ...tape.recording(), startup: new Uint8Array() };
    const { state } = runReplay(recording, matchSimulation(rulesOf(), { codec, seats: 2 }));
    expect([tape.recording().startup, state]).toEqual([startup, worlds[last.confirmedTick]]);
  });
});

describe('syncTest', () => {
  const played = (rules, options?) =>
    lastValueFrom(
      range(1, 100).pipe(
        map(() => stateOf({ move: 1 })),
        syncTest(rules, { codec, ...options }),
      ),
    );

  it('gives hellos, and completes at the end', async () =>
    expect(
      (await played(rulesOf({ lastTick: 9, isSaved: true }), { hellos: [1, 2, 3] })).world,
    ).toMatchObject({ tick: 9, hellos: [1, 2, 3] }));

  it('names the field that save loses', () =>
    expect(
      played({
        ...rulesOf({ isSaved: true }),
        save: (world) => JSON.stringify({ ...world, hash: 0 }),
      }),
    ).rejects.toThrow(/Tick 2 differs after save and restore: hash was/));
});

describe('misuse', () => {
  const options = { codec, seats: ['local', 'local'], scheduler: new GameClock() };

  it.each([
    [{ hello: 'one' }, /hello must be a list of 2/],
    [{ hello: [new Date(), 1] }, /hello must be plain JSON/],
    [{ hello: ['x'.repeat(3000), 1] }, /hello's length must be at most 2048/],
    [{ spectators: [] }, /spectators.*a stream of links/],
    [{ rejoinWithin: true }, /rejoinWithin/],
    [{ secret: 5 }, /secret must be text/],
    [{ catchUpTicks: 1 }, /catchUpTicks/],
  ])('refuses the options of case %#', (wrong, message) =>
    expect(() => rollback(rulesOf(), { ...options, ...wrong })).toThrow(message),
  );

  it('fails the first of two subscriptions on one link', () => {
    const { machines, run } = sessionOf({ absent: [0] });
    const seats = ['local', { send() {}, message$: new Subject() }];
    const pages = [machines[0].join({ seats }), machines[0].join({ seats })];
    run(1);
    expect(pages.map(({ error }) => error?.message)).toEqual([
      expect.stringContaining('Subscribe once'),
      undefined,
    ]);
  });

  it("refuses the last match's tape at once", () => {
    const { machines, run } = sessionOf({
      rules: rulesOf({ lastTick: 9 }),
      options: { tape: true },
    });
    run(60);
    expect(machines[0].join({ tape: machines[0].page.tape }).error.message).toMatch(
      'make a new one inside defer',
    );
  });

  it('refuses save without restore', () =>
    expect(() => rollback({ ...rulesOf(), save: String }, { ...options, rejoinWithin: 1 })).toThrow(
      'without a restore function',
    ));

  it('refuses rejoining in plainRollback', () =>
    expect(() => plainRollback(rulesOf(), { ...options, rejoinWithin: 1 })).toThrow(
      'it needs rollback',
    ));
});
