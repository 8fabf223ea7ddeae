import { verifyReplay } from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { frameCodec, HandshakeError, JoinError, latestLink, matchSimulation } from 'marblepad/net';
import { ReplaySubject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { codec, typesOf } from '../support/online.js';
import { commonWorlds, eventsOf, phasesOf, rulesOf, sessionOf } from '../support/session.js';

/** A match that has run for some frames, and holds seats for 30 s. */
function held(frames, { options, ...settings } = {}) {
  const own = (machine) => (typeof options === 'function' ? options(machine) : options);
  const session = sessionOf({
    ...settings,
    options: (machine) => ({ rejoinWithin: 30_000, ...own(machine) }),
  });
  session.run(frames);
  const pages = () => session.machines.map(({ page }) => page);
  const isBack = ({ page }) =>
    eventsOf(page, 'rejoined').length > 0 && page.last.phase === 'playing';
  return {
    ...session,
    reload: (machine, ...rest) => (
      session.machines[machine].kill(),
      session.machines[machine].join(...rest)
    ),
    /** Runs until those machines are back, and checks that all play one match. */
    expectBack(...numbers) {
      session.runUntil(() => numbers.every((number) => isBack(session.machines[number])));
      session.run(120);
      const [first, ...others] = commonWorlds(pages());
      expect([
        first.gone,
        pages().flatMap((page) => page.error ?? eventsOf(page, 'desync')),
      ]).toEqual([[], []]);
      for (const world of others) expect(world).toEqual(first);
      return first;
    },
  };
}

const reasonOf = ({ error }) => error instanceof JoinError && error.reason;

describe('a player who reloads', () => {
  it('catches up in slices, with progress, and all agree on the tick of the return', () => {
    const { machines, reload, expectBack } = held(3000, {
      owners: [0, 1, 1, 2],
      rules: { ...rulesOf(), effectsOf: ({ tick }) => [tick] },
      options: (machine) => ({ hello: machine === 1 ? ['b', 'c'] : machine, tape: true }),
    });
    const page = reload(1);
    expect(expectBack(1).hellos).toEqual([0, 'b', 'c', 2]);
    const [rejoined] = eventsOf(page, 'rejoined');
    for (const { page: other } of [machines[0], machines[2]]) {
      expect(typesOf(other).slice(-3)).toEqual(['dropped', 'rejoining', 'rejoined']);
      expect([other.events.at(-1), other.last.peers.map(({ status }) => status)]).toEqual([
        rejoined,
        ['connected', 'connected'],
      ]);
    }
    expect([rejoined.seats, phasesOf(page)]).toEqual([
      [1, 2],
      ['waiting', 'catching-up', 'playing'],
    ]);
    const catchingUp = page.outputs.filter(({ phase }) => phase === 'catching-up');
    const progress = catchingUp.map((output) => output.progress);
    expect([progress, new Set(progress).size > 10, progress[0], progress.at(-1)]).toEqual([
      progress.toSorted((a, b) => a - b),
      true,
      0,
      1,
    ]);
    expect(Math.max(...catchingUp.slice(1).map(({ tick }, at) => tick - catchingUp[at].tick))).toBe(
      200,
    );
    expect(page.effects[0].tick).toBeGreaterThan(3000);
    expect(
      verifyReplay(page.tape.recording(), matchSimulation(rulesOf(), { codec, seats: 4 })).checked,
    ).toBeGreaterThan(50);
  });

  it.each([20, 50, 100])(
    'does not stall the others as it comes back, at a latency of %i',
    (latency) => {
      const { machines, run, expectBack } = held(2000, { network: { latency } });
      machines[1].leave();
      run(60);
      const from = machines[0].page.outputs.length;
      const page = machines[1].join();
      expectBack(1);
      const outputs = machines[0].page.outputs.slice(from);
      expect(outputs.length - (outputs.at(-1).tick - outputs[0].tick)).toBeLessThanOrEqual(4);
      expect(Math.abs(page.last.tick - outputs.at(-1).tick)).toBeLessThanOrEqual(2);
    },
  );

  it('has a key that it holds pressed afresh, and gets the end of a message that was on its way', () => {
    const { machines, reload, expectBack, runUntil } = held(100, {
      owners: [0, 1, 2],
      play: (_, seat) => ({ jump: seat === 1 }),
    });
    machines[2].say('x'.repeat(30_000));
    reload(1);
    machines[1].say('back');
    expect(expectBack(1)).toMatchObject({ presses: 2, cancels: 1 });
    runUntil(() => machines[1].page.last.world.heard.length === 2);
    expect(machines[1].page.last.world.heard.map(({ message }) => message.length)).toEqual([
      4, 30_000,
    ]);
  });

  it("starts from a saved world, with a deterministic game's random numbers and time", () => {
    const plain = rulesOf({ isSaved: true });
    const rules = deterministic({
      ...plain,
      step(world, inputs, tick) {
        plain.step(world, inputs, tick);
        world.luck = [Math.random(), crypto.randomUUID(), performance.now()];
      },
    });
    const { reload, expectBack, run } = held(2000, {
      rules,
      options: { startup: Uint8Array.of(1, 2) },
    });
    const page = reload(1);
    expectBack(1);
    expect(page.worlds.findIndex(Boolean)).toBeGreaterThan(1900);
    // The machine that has no input from the start can bring the other back in turn.
    reload(0);
    expectBack(0);
    const taping = reload(0, { tape: true });
    run(200);
    expect(reasonOf(taping)).toBe('history-gone');
  });

  it('is served from the input if save throws, and refused if restore is wrong', () => {
    const broken = held(1000, {
      rules: { ...rulesOf({ isSaved: true }), save: () => JSON.parse('{') },
    });
    broken.reload(1);
    broken.expectBack(1);
    const { reload, run } = held(1000, {
      rules: {
        ...rulesOf({ isSaved: true }),
        restore: (text) => ({ ...JSON.parse(text), hash: 0 }),
      },
    });
    const page = reload(1);
    run(200);
    expect(reasonOf(page)).toBe('wrong-restore');
  });

  it('is refused if its game runs differently', () => {
    const { machines, reload, run } = held(300);
    const page = reload(
      1,
      {},
      { ...rulesOf(), start: (...all) => ({ ...rulesOf().start(...all), hash: 5 }) },
    );
    run(200);
    expect([reasonOf(page), machines[0].page.last.isStalled]).toEqual(['desync', false]);
  });

  it('is let in by a hidden tab, even one whose clock has stopped', () => {
    const { machines, reload, runUntil, run, expectBack, clock } = held(0, { absent: [0] });
    let stoppedAt;
    machines[0].join({
      scheduler: {
        now: () => stoppedAt ?? clock.now(),
        schedule: (...all) => clock.schedule(...all),
      },
    });
    run(2000);
    machines[0].isAsleep = true;
    stoppedAt = clock.now();
    run(300);
    const page = reload(1);
    runUntil(() => page.last?.phase === 'playing');
    const { tick } = page.last;
    run(120);
    expect([page.last.tick - tick > 100, page.last.peers[0].status]).toEqual([true, 'away']);
    machines[0].isAsleep = stoppedAt = undefined;
    expectBack(1);
  });

  it('comes back on a new link', () => {
    const links = [0, 1].map(() => new ReplaySubject(1));
    const { machines, net, run, expectBack } = held(0, { absent: [0, 1] });
    const connect = (number) => {
      links[0].next(net.link(number, number + 1));
      return machines[1].join({ seats: [net.link(number + 1, number), 'local'] });
    };
    machines[0].join({ seats: ['local', latestLink(links[0])] });
    connect(10);
    run(300);
    net.link(11, 10).set({ loss: 1 });
    machines[1].leave();
    connect(20);
    expectBack(1);
  });

  it('comes back together with another, and again and again', () => {
    const { reload, expectBack } = held(300, {
      owners: [0, 1, 2, 3],
      network: { loss: 0.1, jitter: 20 },
    });
    for (const numbers of [[1, 2, 3], [0, 2], [1], [1]]) {
      numbers.forEach((number) => reload(number));
      expectBack(...numbers);
    }
  });

  it('comes back after the last tick of its own input, however far ahead that was sent', () => {
    const { machines, expectBack } = held(400, {
      options: (machine) => ({ delay: machine && 200, window: 300 }),
    });
    machines[1].leave();
    machines[1].join({ delay: 2 });
    expectBack(1);
    const [{ lastTick }, { tick }] = ['dropped', 'rejoined'].map(
      (type) => eventsOf(machines[0].page, type)[0],
    );
    expect(tick).toBeGreaterThan(lastTick + 60);
  });

  it('takes its turn with another that a different machine lets in at the same moment', () => {
    const { machines, net, run, expectBack } = held(100, { owners: [0, 1, 2, 3] });
    for (const [from, to] of [
      [2, 0],
      [0, 2],
      [3, 1],
      [1, 3],
    ])
      net.link(from, to).set({ latency: 10 });
    for (const { leave } of machines.slice(2)) leave();
    run(60);
    for (const { join } of machines.slice(2)) join();
    expectBack(2, 3);
    const [first, second] = eventsOf(machines[0].page, 'rejoined');
    expect(second.tick - first.tick).toBeGreaterThanOrEqual(60);
  });

  it('is not turned away by another that has come back just before it', () => {
    const { machines, net, run, runUntil, expectBack } = held(100, { owners: [0, 1, 2] });
    for (const { leave } of machines.slice(1)) leave();
    run(60);
    net.link(0, 2).set({ loss: 1 });
    for (const { join } of machines.slice(1)) join();
    runUntil(() => machines[1].page.last?.progress === 1 && machines[1].page.last.tick > 0);
    run(100);
    net.set({ loss: 0 });
    expectBack(1, 2);
  });

  it('sees the end of a match that ends while it catches up', () => {
    const { machines, reload, run } = held(2900, {
      rules: rulesOf({ lastTick: 3000 }),
      options: { catchUpTicks: 10 },
    });
    const page = reload(1);
    run(600);
    expect([page.isComplete, page.last.phase, page.last.world]).toEqual([
      true,
      'over',
      machines[0].page.last.world,
    ]);
  });

  it.each([0, 4, 8, 12, 16, 20, 30])(
    'meets the other in the rematch if it comes %i frames before the end',
    (frames) => {
      const { machines, run } = held(200, { rules: rulesOf({ lastTick: 300 }) });
      machines[1].leave();
      run(110 - frames);
      machines[1].join();
      const isWhole = (page) => page.isComplete && page.last.world.gone.length === 0;
      run(1000, () => {
        for (const { page, join } of machines) if (page.isComplete && !isWhole(page)) join();
      });
      const [mine, theirs] = machines.map(({ page }) => page);
      expect([isWhole(mine), mine.last.world, theirs.error]).toEqual([
        true,
        theirs.last.world,
        undefined,
      ]);
    },
  );

  it('gets the input, and not a saved world, if another player has a tape to fill', () => {
    const { machines, reload, expectBack } = held(1000, {
      rules: rulesOf({ isSaved: true }),
      options: (machine) => (machine ? {} : { tape: true }),
    });
    for (const machine of [1, 0]) {
      reload(machine);
      expectBack(machine);
    }
    expect(
      verifyReplay(
        machines[0].page.tape.recording(),
        matchSimulation(rulesOf(), { codec, seats: 2 }),
      ).checked,
    ).toBeGreaterThan(20);
  });

  it.each(['leave', 'kill'])('is told if the machine that it catches up from should %s', (how) => {
    const { machines, reload, run, runUntil } = held(2000, { options: { catchUpTicks: 10 } });
    const page = reload(1);
    runUntil(() => page.last?.tick > 0);
    machines[0][how]();
    run(700);
    expect(reasonOf(page)).toBe('host-gone');
  });
});

describe('a held seat', () => {
  it.each([
    ['hello', { hello: 'thief' }, (hello) => ({ hello })],
    ['secret', { secret: 'guess' }, (machine) => ({ hello: 'same', secret: `key ${machine}` })],
  ])('is refused to another %s, and kept for its player', (_, thief, options) => {
    const { machines, reload, run, expectBack } = held(100, { options });
    const page = reload(1, thief);
    run(500);
    expect([reasonOf(page), page.last.tick, machines[0].page.last.world.gone]).toEqual([
      'seat-taken',
      0,
      [1],
    ]);
    reload(1);
    expectBack(1);
  });

  it('is guarded by a machine that never met its player since its own return', () => {
    const { machines, reload, run, runUntil } = held(100, {
      owners: [0, 1, 2],
      options: (machine) => ({ secret: `${machine}` }),
    });
    machines[2].leave();
    const back = reload(1);
    runUntil(() => back.last?.phase === 'playing');
    run(60);
    machines[0].leave();
    const thief = reload(2, { secret: 'guess' });
    run(100);
    const owner = reload(2);
    run(300);
    expect([reasonOf(thief), owner.last.phase, owner.last.world.gone]).toEqual([
      'seat-taken',
      'playing',
      [0],
    ]);
  });

  it('keeps the first hello of a player who has a secret', () => {
    const { reload, expectBack } = held(100, { options: (hello) => ({ hello, secret: 'key' }) });
    reload(1, { hello: 'another' });
    expect(expectBack(1).hellos).toEqual([0, 1]);
  });

  it.each([
    ['codec', { codec: frameCodec({ jump: 'button', move: 'vector' }) }],
    ['startup', { startup: Uint8Array.of(1) }],
  ])('is refused to another %s, which does the match no harm', (term, other) => {
    const { machines, reload, run } = held(100);
    const { error } = ((page) => (run(600), page))(reload(1, other));
    expect([error instanceof HandshakeError && error.term, machines[0].page.error]).toEqual([
      term,
      undefined,
    ]);
  });

  it('expires after rejoinWithin, but not while its player catches up', () => {
    const { machines, run, expectBack } = held(2000, {
      options: { rejoinWithin: 2000, catchUpTicks: 3 },
    });
    machines[1].leave();
    run(100);
    machines[1].join();
    expectBack(1);
    machines[1].leave();
    run(140);
    expect(machines[0].page.events.at(-1)).toEqual({ type: 'expired', seats: [1] });
    const page = machines[1].join();
    run(100);
    expect([reasonOf(page), eventsOf(machines[0].page, 'expired').length]).toEqual(['too-late', 1]);
  });

  it('can be taken by a player who missed the start', () => {
    const { machines, expectBack } = held(300, { absent: [1], options: { connectWithin: 1000 } });
    machines[1].join();
    expectBack(1);
  });
});

describe('a match that an outage has split', () => {
  it.each([[[0, 1]], [[0, 1, 2]]])(
    'tells a machine of %j that was cut off just as it started',
    (owners) => {
      let isCut = true;
      const { machines, net, run, expectBack } = held(20, {
        owners,
        options: (hello) => ({ hello }),
        wrap: (link, _, to) => ({
          ...link,
          send: (bytes) => (isCut && to === 1 && bytes[0] >= 0x80) || link.send(bytes),
        }),
      });
      for (const other of owners) net.link(1, other).set({ loss: 1 });
      run(500);
      isCut = false;
      net.set({ loss: 0 });
      expect([reasonOf(machines[1].page), machines[1].page.last.tick]).toEqual(['left-behind', 0]);
      machines[1].join();
      expectBack(1);
    },
  );

  it('goes on with the machine that stayed awake', () => {
    const { machines, net, run } = held(100);
    machines[0].isAsleep = true;
    net.set({ loss: 1 });
    run(900);
    machines[0].isAsleep = false;
    net.set({ loss: 0 });
    run(90);
    expect(machines.map(({ page }) => reasonOf(page))).toEqual(['left-behind', false]);
  });

  it.each([
    [[0, 1], 0, 1],
    [[0, 1, 2], 0, 0],
  ])('of %j is mended by the lesser side, which is told to rejoin', (owners, cut, loser) => {
    const { machines, net, run, expectBack } = held(100, { owners });
    const setLoss = (loss) =>
      owners.forEach((other) =>
        [net.link(cut, other), net.link(other, cut)].forEach((link) => link.set({ loss })),
      );
    setLoss(1);
    run(600);
    setLoss(0);
    run(60);
    expect(machines.map(({ page }) => reasonOf(page))).toEqual(
      owners.map((number) => number === loser && 'left-behind'),
    );
    machines[loser].join();
    expectBack(loser);
  });
});
