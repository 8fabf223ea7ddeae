import { Replay, verifyReplay } from 'marblepad';
import { marbleTest, runReplay } from 'marblepad/marbles';
import { matchSimulation, rollback, simulatedNetwork } from 'marblepad/net';
import { map, Observable } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { codec, stateOf, typesOf } from '../support/online.js';
import {
  eventsOf,
  expectOneMatch,
  pagesOf,
  phasesOf,
  rulesOf,
  sessionOf,
} from '../support/session.js';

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

  it('tells a winner if the other never saw the end', () => {
    const { machines, net, run } = sessionOf({
      rules: rulesOf({ lastTick: 100 }),
      options: (machine) => ({ delay: 9 * machine }),
    });
    run(100);
    net.link(0, 1).set({ loss: 1 });
    run(800);
    const { isComplete, last, events } = machines[0].page;
    expect([isComplete, last.phase, events.at(-1)]).toEqual([
      true,
      'over',
      { type: 'dropped', seats: [1], lastTick: 100, reason: 'excluded' },
    ]);
  });

  it('is where a replay stops, though the tape goes on', () => {
    const { machines, run } = sessionOf({
      rules: rulesOf({ lastTick: 100 }),
      options: { tape: true },
    });
    run(200);
    const simulation = matchSimulation(rulesOf({ lastTick: 30 }), { codec, seats: 2 });
    const recording = machines[0].page.tape.recording();
    const replay = new Replay(recording, simulation);
    replay.seek(Infinity);
    const { state, outputs } = runReplay(recording, simulation);
    expect([outputs.length, state.tick, replay.state.tick]).toEqual([30, 30, 30]);
  });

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

  it('ends the tape with a checksum, so that its last ticks are covered', () => {
    const { machines, run } = sessionOf({ options: { tape: true } });
    run(100);
    machines[0].leave();
    const rules = rulesOf();
    const wrong = {
      ...rules,
      step: (world, inputs, tick) =>
        void (rules.step(world, inputs, tick), tick > 70 && world.hash++),
    };
    const isVerified = (game) =>
      verifyReplay(machines[0].page.tape.recording(), matchSimulation(game, { codec, seats: 2 }))
        .ok;
    expect([rules, wrong].map(isVerified)).toEqual([true, false]);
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
