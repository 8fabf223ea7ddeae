import { GameClock } from 'marblepad';
import { frameCodec, HandshakeError, rollback, simulatedNetwork } from 'marblepad/net';
import { BehaviorSubject, NEVER, of, throwError } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { codec, confirmedWorlds, game, matchOf, stateOf, typesOf } from '../support/online.js';

function expectAgreement(machines, leastTick) {
  const [first, ...others] = confirmedWorlds(machines);
  expect(first.tick).toBeGreaterThanOrEqual(leastTick);
  for (const world of others) expect(world).toEqual(first);
  for (const machine of machines)
    expect([machine.error, typesOf(machine).includes('desync')]).toEqual([undefined, false]);
}

const still = () => ({});
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const guessing = ({ outputs }) =>
  mean(outputs.slice(-300).map(({ tick, confirmedTick }) => tick - confirmedTick));

describe('rollback', () => {
  it('keeps four machines, one with two players, in one world', () => {
    const { machines, run } = matchOf({
      owners: [0, 1, 1, 2, 3],
      network: { loss: 0.05, jitter: 15 },
    });
    run(600);
    expectAgreement(machines, 540);
    expect(machines[0].outputs.some(({ rollbackDepth }) => rollbackDepth > 0)).toBe(true);
    expect(new Set(confirmedWorlds(machines)[0].jumps.map((jump) => jump[0])).size).toBe(5);
  });

  it('corrects the past while it is stalled at the end of the window', () => {
    const held = [];
    let isHolding = false;
    const {
      machines: [a, b],
      net,
      run,
    } = matchOf({
      options: { delay: 0 },
      play: (frame, seat) => ({ jump: seat === 1 && frame > 60 }),
      wrap: (link, from) => ({
        ...link,
        send: (bytes) =>
          from === 1 && isHolding ? held.push(() => link.send(bytes)) : link.send(bytes),
      }),
    });
    run(60);
    isHolding = true;
    run(20);
    expect([a.last.isStalled, a.last.world.jumps]).toEqual([true, []]);
    const { tick } = a.last;
    // The window is full again after this one tick of input.
    net.set({ latency: 0 });
    held[0]();
    b.isAsleep = true;
    run(2);
    expect([a.last.isStalled, a.last.tick - tick, a.last.world.jumps.length]).toEqual([true, 1, 1]);
  });

  it("reports no desync for a world that keeps the seats' frames", () => {
    const step = (world, inputs, tick) =>
      void (game.step(world, inputs, tick), (world.inputs = inputs));
    const { machines, run } = matchOf({ games: { ...game, step }, options: { checksumEvery: 1 } });
    run(200);
    expect(machines.map(typesOf)).toEqual([['connected'], ['connected']]);
    expect(machines[0].last.confirmedTick).toBeGreaterThan(150);
  });

  it('reports no desync for a wrong guess, with a checksum at every tick of a slow line', () => {
    const { machines, run } = matchOf({
      network: { latency: 150 },
      options: { delay: 0, checksumEvery: 1, window: 20 },
      play: (frame) => ({ jump: frame % 50 < 40 }),
    });
    run(400);
    expectAgreement(machines, 300);
  });

  it('reports a real desync once, with its tick', () => {
    const buggy = {
      ...game,
      step: (world, inputs, tick) =>
        void (game.step(world, inputs, tick), tick === 100 && world.hash++),
    };
    const { machines, run } = matchOf({
      games: (machine) => (machine ? buggy : game),
      options: { checksumEvery: 1 },
      network: { loss: 0.2 },
    });
    run(400);
    expect(machines.map(({ events }) => events.filter(({ type }) => type === 'desync'))).toEqual([
      [{ type: 'desync', seats: [1], tick: 100 }],
      [{ type: 'desync', seats: [0], tick: 100 }],
    ]);
  });

  it('mends a wrong guess that is a whole window back', () => {
    const { machines, run } = matchOf({
      network: { latency: 200 },
      options: { delay: 0, window: 4 },
      play: (frame) => ({ move: (frame % 100) / 100 }),
    });
    run(600);
    expect(Math.max(...machines[0].outputs.map(({ rollbackDepth }) => rollbackDepth))).toBe(4);
    expectAgreement(machines, 100);
  });

  it.each([0, 3])(
    'is lockstep at window 0 with delay %i, never copies the world, and outlives a drop',
    (delay) => {
      const clone = vi.fn();
      const { machines, run } = matchOf({
        owners: [0, 1, 2],
        games: { ...game, clone },
        options: { window: 0, delay },
      });
      run(200);
      machines[2].subscription.unsubscribe();
      const { tick } = machines[0].last;
      run(200);
      expectAgreement(machines.slice(0, 2), tick + 20);
      expect(machines[0].outputs.every(({ tick, confirmedTick }) => tick === confirmedTick)).toBe(
        true,
      );
      expect(clone).not.toHaveBeenCalled();
    },
  );

  it('shows a press in one tick, though the next five packets are late', () => {
    const {
      machines: [a],
      net,
      run,
    } = matchOf({
      options: { delay: 0 },
      play: (frame, seat) => ({ jump: seat === 1 && frame >= 60 }),
    });
    run(60);
    net.link(1, 0).set({ latency: 150 });
    run(5);
    net.link(1, 0).set({ latency: 50 });
    run(30);
    expect(Math.max(...a.jumpCounts)).toBe(1);
  });

  it('shows a tap during a stall in the next tick that runs', () => {
    const {
      machines: [a],
      net,
      run,
    } = matchOf({
      options: { delay: 0 },
      play: (frame, seat) => ({ tap: seat === 0 && frame === 85 }),
    });
    run(60);
    net.set({ loss: 1 });
    run(30);
    const { tick, isStalled } = a.last;
    net.set({ loss: 0 });
    run(30);
    expect([isStalled, a.last.world.jumps]).toEqual([true, [`0@${tick + 1}`]]);
  });

  it('confirms each effect once and in order, and withdraws one that is undone', () => {
    const duel = {
      start: () => ({ sounds: [] }),
      step(world, [, defender], tick) {
        world.sounds =
          tick === 50
            ? [defender.pressed('jump') ? 'block' : 'hit', 'swing']
            : tick === 51
              ? ['bell']
              : [];
      },
      clone: (world) => ({ ...world }),
      effectsOf: (world) => world.sounds,
    };
    const play = (_, seat) => ({ jump: seat === 1 && match.machines[1].last?.tick >= 49 });
    const match = matchOf({ games: duel, options: { delay: 0 }, play });
    match.run(120);
    expect(
      match.machines[0].effects.map(({ type, effect, tick }) => `${tick} ${effect} ${type}`),
    ).toEqual([
      '50 hit started',
      '50 swing started',
      '51 bell started',
      '50 block started',
      '50 hit withdrawn',
      '50 block confirmed',
      '50 swing confirmed',
      '51 bell confirmed',
    ]);
  });

  it('leaves no gap and loses no press when the delay goes 2, 5, 1', () => {
    const delay = new BehaviorSubject(2);
    const play = (frame, seat) => ({
      tap: seat === 0 && frame > 30 && frame < 230 && frame % 10 === 1,
    });
    const { machines, run } = matchOf({
      options: (machine) => ({ delay: machine ? 2 : delay, checksumEvery: 1 }),
      play,
    });
    run(300, (frame) => (frame === 100 ? delay.next(5) : frame === 200 && delay.next(1)));
    expectAgreement(machines, 260);
    expect(confirmedWorlds(machines)[1].jumps).toHaveLength(20);
  });

  it.each([
    [
      'a round trip far longer than the retry of its handshake',
      { network: { latency: 900 }, options: { window: 120 } },
      600,
      200,
    ],
    [
      'a peer over 127 ticks ahead',
      { options: (machine) => ({ delay: machine ? 200 : 0 }) },
      900,
      600,
    ],
    [
      'more than 65,536 ticks',
      { network: { loss: 0.05 }, play: (frame) => ({ move: (frame % 7) / 7 }) },
      66_000,
      65_600,
    ],
  ])('works with %s', (_, settings, frames, leastTick) => {
    const { machines, run } = matchOf(settings);
    run(frames);
    expectAgreement(machines, leastTick);
  });

  it('measures ping and loss', () => {
    const {
      machines: [a],
      run,
    } = matchOf({ network: { latency: 40, loss: 0.2 } });
    run(1200);
    const peers = a.outputs.slice(300).map(({ peers: [peer] }) => peer);
    expect(mean(peers.map(({ ping }) => ping))).toBeCloseTo(80, -0.5);
    expect(mean(peers.map(({ loss }) => loss))).toBeCloseTo(0.2, 1);
    expect(peers.at(-1)).toMatchObject({ seats: [1], status: 'connected', ignored: 0 });
  });
});

describe('time sync', () => {
  it('never waits between two machines that are in step', () => {
    const { machines, run } = matchOf({ play: still });
    run(100);
    const before = machines.map(({ last }) => last.tick);
    run(1000);
    expect(machines.map(({ last }, at) => last.tick - before[at])).toEqual([1000, 1000]);
  });

  it.each([
    ['starts late', (frame) => frame > 12 && frame < 22],
    ['has a clock that is 1% slow', (frame) => frame % 100 === 0],
  ])('slows the leader when the other %s', (_, skips) => {
    for (const slow of [0, 1]) {
      const { machines, run } = matchOf({ network: { latency: 80 }, options: { window: 20 } });
      const [a, b] = [machines[1 - slow], machines[slow]];
      run(3000, (frame) => (b.isAsleep = skips(frame)));
      expect(Math.abs(guessing(a) - guessing(b))).toBeLessThanOrEqual(2);
      expect(a.outputs.slice(100).some(({ isStalled }) => isStalled)).toBe(false);
      expect(b.last.tick).toBeGreaterThan(2940);
    }
  });
});

describe('a machine that goes away', () => {
  it('is interrupted and resumed, or dropped', () => {
    const {
      machines: [a],
      net,
      run,
    } = matchOf({ play: (_, seat) => ({ jump: seat === 1 }) });
    for (const [loss, frames] of [
      [0, 60],
      [1, 60],
      [0, 60],
      [1, 400],
    ]) {
      net.set({ loss });
      run(frames);
    }
    expect(typesOf(a)).toEqual(['connected', 'interrupted', 'resumed', 'interrupted', 'dropped']);
    expect(a.last).toMatchObject({
      isStalled: false,
      world: { gone: [1], cancels: [`1@${a.events[4].lastTick + 1}`] },
    });
  });

  it.each([0, 1, 100])('lets the others go on when it leaves after %i frames', (frames) => {
    const { machines, run } = matchOf({
      owners: [0, 1, 2],
      network: { latency: frames > 1 ? 0 : 50 },
      options: { connectWithin: 1000 },
    });
    run(frames);
    machines[2].subscription.unsubscribe();
    run(300);
    expectAgreement(machines.slice(0, 2), frames + 200);
    expect(machines[0].last.world.gone).toEqual([2]);
  });

  it('has one last tick, though its input reached one survivor further than the other', () => {
    const {
      machines: [a, b, c],
      net,
      run,
    } = matchOf({ owners: [0, 1, 2] });
    run(100);
    net.link(2, 1).set({ loss: 1 });
    run(3);
    const lastTick = c.last.tick + 2;
    net.link(2, 0).set({ loss: 1 });
    c.subscription.unsubscribe();
    run(10);
    expect(a.last.confirmedTick - b.last.confirmedTick).toBe(3);
    const confirmed = a.worlds.slice(0, a.last.confirmedTick + 1);
    run(500);
    for (const { events } of [a, b])
      expect(events.at(-1)).toEqual({ type: 'dropped', seats: [2], lastTick, reason: 'timeout' });
    expect(a.worlds.slice(0, confirmed.length)).toEqual(confirmed);
    expectAgreement([a, b], 250);
  });

  it('does not part the others when it can send but no longer hears', () => {
    const {
      machines: [a, b],
      net,
      run,
    } = matchOf({ owners: [0, 1, 2] });
    run(100);
    net.link(0, 2).set({ loss: 1 });
    run(5);
    net.link(1, 2).set({ loss: 1 });
    run(700);
    expect([a.last.world.gone, b.last.world.gone]).toEqual([[2], [2]]);
    expectAgreement([a, b], 300);
  });

  it('does not freeze the others from a hidden tab, and catches up a few ticks at a time', () => {
    const {
      machines: [a, b],
      run,
    } = matchOf({ play: (_, seat) => ({ jump: seat === 1 }) });
    run(60);
    const { tick } = a.last;
    b.isAsleep = true;
    run(600);
    expect(a.last.tick - tick).toBeGreaterThan(500);
    expect([typesOf(a), a.last.world.cancels.length]).toEqual([['connected', 'away'], 1]);
    b.isAsleep = false;
    run(200);
    expect(Math.max(...b.outputs.slice(1).map(({ tick }, at) => tick - b.outputs[at].tick))).toBe(
      8,
    );
    expectAgreement([a, b], a.last.tick - 10);
    expect(a.last.world.jumps).toHaveLength(2);
  });

  it('stays in the match through five hidden minutes', () => {
    const {
      machines: [a, b],
      run,
    } = matchOf();
    run(18_600, (frame) => (b.isAsleep = frame > 60 && frame < 18_060));
    expectAgreement([a, b], 16_000);
    expect(typesOf(a)).toEqual(['connected', 'away', 'resumed']);
  });
});

describe('the handshake', () => {
  it.each([
    ['codec', { codec: frameCodec({ jump: 'button', move: { type: 'axis', bits: 6 } }) }, 'codec'],
    ['fps', { fps: 30 }, 'tick rate'],
    ['startup', { startup: Uint8Array.of(1) }, 'startup data'],
    ['checksumEvery', { checksumEvery: 5 }, 'checksumEvery'],
  ])('refuses another %s on both sides', (term, other, words) => {
    const { machines, run } = matchOf({
      options: (machine) => (machine ? other : {}),
      network: { loss: 0.2 },
    });
    run(200);
    machines.forEach(({ error, last }, number) => {
      expect(error).toBeInstanceOf(HandshakeError);
      expect([error.term, error.seat, last.tick]).toEqual([term, 1 - number, 0]);
      expect(error.message).toContain(words);
    });
  });

  it('refuses two machines that both take seat 0', () => {
    const clock = new GameClock();
    const net = simulatedNetwork(clock, { latency: 10 });
    const { machines, run } = matchOf({
      options: (machine) => ({ seats: ['local', net.link(machine, 1 - machine)] }),
    });
    run(30, () => clock.advanceBy(16));
    expect(machines.map(({ error }) => error.term)).toEqual(['seats', 'seats']);
  });

  it('starts a rematch on the same links, whatever is left of the last match', () => {
    const { machines, run } = matchOf({ network: { jitter: 40, doubles: 0.3 } });
    run(200);
    for (const { subscription } of machines) subscription.unsubscribe();
    for (const { join } of machines) join();
    run(100);
    expectAgreement(machines, 60);
    expect(machines.map(({ last }) => [last.tick < 100, last.world.gone])).toEqual([
      [true, []],
      [true, []],
    ]);
  });
});

describe('misuse', () => {
  const options = { codec, seats: ['local'], scheduler: new GameClock() };

  it.each([
    [{ seats: [] }, /seats.*at least one 'local'/],
    [{ seats: ['local', 'remote'] }, /seats.*links/],
    [
      { seats: ['local', ...[1, 2, 3, 4].map(() => ({ send() {}, message$: NEVER }))] },
      /4 machines/,
    ],
    [{ codec: {} }, /codec.*frameCodec/],
    [{ window: -1 }, /window.*0 to 600/],
    [{ delay: 1.5 }, /delay.*whole ticks/],
    [{ scheduler: undefined }, /scheduler/],
    [{ startup: 'seed' }, /startup.*bytes/],
  ])('refuses %j', (wrong, message) => {
    expect(() => rollback(game, { ...options, ...wrong })).toThrow(message);
  });

  it('asks for clone', () => {
    expect(() => rollback({ ...game, clone: undefined }, options)).toThrow(/clone.*function/);
  });

  it("passes on the source's error and the game's", () => {
    const error = vi.fn();
    const crashing = { ...game, step: () => JSON.parse('{') };
    throwError(() => new RangeError())
      .pipe(rollback(game, options))
      .subscribe({ error });
    of(stateOf({})).pipe(rollback(crashing, options)).subscribe({ error });
    expect(error.mock.calls.map(([{ name }]) => name)).toEqual(['RangeError', 'SyntaxError']);
  });
});
