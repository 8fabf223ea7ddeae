import { GameClock, memoryTape, verifyReplay } from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { marbleTest, runReplay } from 'marblepad/marbles';
import {
  matchSimulation,
  plainRollback,
  rollback,
  simulatedNetwork,
  syncTest,
} from 'marblepad/net';
import { lastValueFrom, map, Observable, range, Subject } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { codec, stateOf, typesOf } from '../support/online.js';
import { commonWorlds, eventsOf, phasesOf, rulesOf, sessionOf } from '../support/session.js';

const pagesOf = (machines) => machines.map(({ page }) => page);

function expectOneMatch(machines, leastTick = 30) {
  const [first, ...others] = commonWorlds(pagesOf(machines));
  expect([first.tick >= leastTick, first.gone]).toEqual([true, []]);
  for (const world of others) expect(world).toEqual(first);
}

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

describe('the end', () => {
  it('completes after the last tick, in marbles', () =>
    marbleTest(({ scheduler, cold, expectObservable }) => {
      const net = simulatedNetwork(scheduler);
      const ticksOf = (machine, states) =>
        cold(states, { s: stateOf({}) }).pipe(
          rollback(rulesOf({ lastTick: 2 }), {
            codec,
            scheduler,
            seats: net.seatsOf(machine, [0, 1]),
            delay: 0,
          }),
          map(({ tick, phase }) => (phase === 'over' ? 'o' : `${tick}`)),
        );
      expectObservable(ticksOf(0, 's---s---s---s---s---s')).toBe('0---1---o---(o|)');
      expectObservable(ticksOf(1, '--s---s---s---s---s--')).toBe('--1---2---(o|)');
    }));

  it.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'shows everyone the last tick and completes, under bursts: %i',
    (seed) => {
      const { machines, run } = sessionOf({
        owners: [0, 1, 2],
        rules: rulesOf({ lastTick: 100 }),
        network: { seed, loss: 0.3, burst: 6, jitter: 30 },
        options: { tape: true },
      });
      run(900);
      for (const { isComplete, last, outputs, events, tape } of pagesOf(machines)) {
        expect([isComplete, last.phase, last.confirmedTick, last.world]).toEqual([
          true,
          'over',
          100,
          machines[0].page.last.world,
        ]);
        expect([
          Math.max(...outputs.map(({ tick }) => tick)),
          eventsOf({ events }, 'dropped'),
        ]).toEqual([100, []]);
        const simulation = matchSimulation(rulesOf({ lastTick: 100 }), { codec, seats: 3 });
        expect(verifyReplay(tape.recording(), simulation)).toMatchObject({ ok: true, checked: 3 });
      }
    },
  );

  it.each([50, 99, 101, Infinity])(
    'has a tape that does not verify for a game that ends in tick %d and not 100',
    (lastTick) => {
      const { machines, run } = sessionOf({
        rules: rulesOf({ lastTick: 100 }),
        options: { tape: true },
      });
      run(200);
      const simulation = matchSimulation(rulesOf({ lastTick }), { codec, seats: 2 });
      expect(verifyReplay(machines[0].page.tape.recording(), simulation).ok).toBe(false);
    },
  );

  it('goes on after an ending that was only guessed, and withdraws what lay beyond the real one', () => {
    const endsIf = (isOver) => ({ ...rulesOf(), isOver, effectsOf: ({ tick }) => [tick] });
    const play = (frame, seat) => ({ jump: seat === 1 && frame > 60 });
    const options = { delay: 0 };
    const first = sessionOf({ rules: endsIf(({ presses }) => presses > 0), play, options });
    first.run(200);
    const { last, effects } = first.machines[0].page;
    const ticksOf = (wanted) =>
      effects.filter(({ type }) => type === wanted).map(({ tick }) => tick);
    expect(ticksOf('withdrawn')[0]).toBe(last.tick + 1);
    expect([...ticksOf('confirmed'), ...ticksOf('withdrawn')]).toEqual(ticksOf('started'));

    const rules = endsIf(({ tick, presses }) => tick === last.tick + 1 && presses === 0);
    const second = sessionOf({ rules, play, options });
    second.run(200);
    expect(pagesOf(second.machines).map(phasesOf)).toEqual(Array(2).fill(['waiting', 'playing']));
    expectOneMatch(second.machines, 170);
  });

  it('waits for a hidden tab to see the end, which then completes when it is shown', () => {
    const { machines, run } = sessionOf({
      rules: rulesOf({ lastTick: 200 }),
      options: (machine) => ({ delay: machine * 9 }),
    });
    run(400, (frame) => (machines[1].isAsleep = frame > 60));
    expect(pagesOf(machines).map(({ isComplete }) => isComplete)).toEqual([true, false]);
    machines[1].isAsleep = false;
    run(1);
    const [mine, theirs] = pagesOf(machines);
    expect([theirs.isComplete, theirs.last.world, typesOf(theirs)]).toEqual([
      true,
      mine.last.world,
      ['connected'],
    ]);
  });

  it.each([
    ['ends elsewhere', rulesOf({ lastTick: 110 })],
    ['never ends', rulesOf()],
    [
      'ends in another world',
      { ...rulesOf({ lastTick: 100 }), checksumOf: (world) => (world.tick > 90 ? 0 : world) },
    ],
  ])('tells both of a desync if one game %s', (_, other) => {
    const { machines, run } = sessionOf({ rules: rulesOf({ lastTick: 100 }), absent: [1] });
    machines[1].join({}, other);
    run(300);
    expect(pagesOf(machines).map((page) => eventsOf(page, 'desync').length)).toEqual([1, 1]);
    expect(machines[0].page.isComplete).toBe(true);
  });

  it.each([0, 60_000])(
    'starts a rematch cleanly, each when it likes, with rejoinWithin %i',
    (rejoinWithin) => {
      for (let seed = 0; seed < 10; seed++) {
        const { machines, run } = sessionOf({
          owners: [0, 1, 2],
          rules: rulesOf({ lastTick: 60 }),
          network: { seed, loss: 0.25, burst: 4, jitter: 40, doubles: 0.2 },
          options: { rejoinWithin },
        });
        run(1200, (frame) => {
          for (const { page, pages, join, number } of machines)
            if (page.isComplete && pages.length < 3 && frame % (1 + 40 * number) === 0) join();
        });
        for (const { pages } of machines)
          expect(
            pages.map((page) => [page.isComplete, page.last.world.gone, phasesOf(page)]),
          ).toEqual(Array(3).fill([true, [], ['waiting', 'playing', 'over']]));
      }
    },
  );
});

describe('leaving', () => {
  it('delivers the knockout, though the winner leaves at once in an outage', () => {
    const { machines, net, run, runUntil } = sessionOf({
      rules: { ...rulesOf(), isOver: undefined },
      options: (machine) => ({ delay: machine ? 6 : 0 }),
    });
    const [winner, loser] = pagesOf(machines);
    run(100);
    net.link(0, 1).set({ loss: 1 });
    machines[0].say('resign');
    runUntil(() => winner.worlds[winner.last.confirmedTick].hasResigned);
    machines[0].leave();
    run(6);
    net.link(0, 1).set({ loss: 0 });
    run(30);
    expect(loser.worlds[loser.last.confirmedTick].hasResigned).toBe(true);
    expect(loser.events.at(-1)).toEqual({
      type: 'dropped',
      seats: [0],
      lastTick: winner.last.tick,
      reason: 'left',
    });
  });

  it('delivers a long message that was still waiting, and then lets go of the link', () => {
    let listeners = 0;
    const counted = (source) =>
      new Observable((out) => (listeners++, out.add(() => listeners--), source.subscribe(out)));
    const { machines, run } = sessionOf({
      network: { loss: 0.1 },
      wrap: (link, from) => (from ? link : { ...link, message$: counted(link.message$) }),
    });
    run(60);
    machines[0].say('x'.repeat(5000), 'bye');
    run(1);
    machines[0].leave();
    run(200);
    const { heard, gone } = machines[1].page.last.world;
    expect([heard.map(({ message }) => message.length), gone, listeners]).toEqual([
      [5000, 3],
      [0],
      0,
    ]);
  });

  it.each([
    ['left', ({ leave }) => leave()],
    ['timeout', ({ kill }) => kill()],
    ['closed', ({ kill, join }) => (kill(), join())],
    ['crashed', ({ say }) => say('x'.repeat(70_000))],
  ])("tells every survivor '%s'", (reason, go) => {
    const { machines, net, run } = sessionOf({ owners: [0, 1, 2] });
    run(100);
    if (reason !== 'timeout') net.link(2, 1).set({ loss: 1 });
    go(machines[2]);
    run(400);
    for (const page of pagesOf(machines.slice(0, 2)))
      expect(eventsOf(page, 'dropped')).toMatchObject([{ seats: [2], reason }]);
  });

  it('leaves a reloaded page waiting, and meets it in a new match', () => {
    const { machines, run } = sessionOf();
    run(100);
    machines[1].kill();
    machines[1].join();
    run(1000);
    expect(machines[1].page.last).toMatchObject({ tick: 0, phase: 'waiting' });
    machines[0].leave();
    machines[0].join();
    run(100);
    expectOneMatch(machines);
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
