import fc from 'fast-check';
import { GameClock } from 'marblepad';
import { frameCodec, rollback, simulatedNetwork } from 'marblepad/net';
import { Subject } from 'rxjs';
import { BitWriter } from '../../src/net/frames/bits.js';
import { sealed } from '../../src/net/wire/seal.js';

export const codec = frameCodec({ jump: 'button', move: 'axis' });

/** One tick of a player, as `actionState` would give it after the tick `before`. */
export const stateOf = ({ jump = false, move = 0, tap = false }, before = { jump: false }) => ({
  pressed: (action) => (action === 'jump' ? jump : move !== 0),
  justPressed: (action) => action === 'jump' && (tap || (jump && !before.jump)),
  justReleased: (action) => action === 'jump' && (tap || (!jump && !!before.jump)),
  justCancelled: () => false,
  value: (action) => (action === 'jump' ? +jump : move),
  vector: (action) => ({ x: action === 'jump' ? +jump : move, y: 0 }),
  delta: () => ({ x: 0, y: 0 }),
});

/** Its `hash` depends on every input so far, so two worlds are equal only after equal input. */
export const game = {
  start: () => ({ tick: 0, hash: 0, jumps: [], cancels: [], gone: [] }),
  step(world, inputs, tick) {
    world.tick = tick;
    inputs.forEach((input, seat) => {
      const level = input.value('move') * 127 + 300 * input.pressed('jump') + 700 * input.isGone;
      world.hash = (Math.imul(world.hash, 31) + level) | 0;
      if (input.justPressed('jump')) world.jumps = [...world.jumps, `${seat}@${tick}`];
      if (input.justCancelled('jump')) world.cancels = [...world.cancels, `${seat}@${tick}`];
      if (input.isGone && !world.gone.includes(seat)) world.gone = [...world.gone, seat];
    });
  },
  clone: (world) => ({ ...world }),
};

/** A player who changes their mind every few ticks, and so is often guessed wrong. */
export const restless = (frame, seat) => ({
  jump: (frame + 3 * seat) % 11 < 4,
  move: ((Math.floor(frame / (4 + seat)) % 3) - 1) / (1 + seat),
});

/**
 * A match on virtual time. `owners` has the machine of each seat. `options` and `games` may be
 * functions of the machine. A machine that `isAsleep` gets no states, as in a hidden tab.
 */
export function matchOf({
  owners = [0, 1],
  network,
  options = {},
  games = game,
  play = restless,
  wrap,
} = {}) {
  const clock = new GameClock();
  const net = simulatedNetwork(clock, { latency: 50, ...network });
  const own = (setting, number) => (typeof setting === 'function' ? setting(number) : setting);
  const machines = [...new Set(owners)].map((number) => {
    const links = new Map();
    const seats = net.seatsOf(number, owners).map((link, seat) => {
      if (link === 'local' || !wrap) return link;
      if (!links.has(link)) links.set(link, wrap(link, number, owners[seat]));
      return links.get(link);
    });
    const machine = {
      state$: new Subject(),
      outputs: [],
      events: [],
      effects: [],
      jumpCounts: [],
      frame: 0,
      isAsleep: false,
    };
    const rules = own(games, number);
    // The last run of a confirmed tick is the true one.
    machine.worlds = [];
    const watched = {
      ...rules,
      step(world, inputs, tick) {
        rules.step(world, inputs, tick);
        machine.worlds[tick] = { ...world };
      },
    };
    machine.join = () => {
      machine.subscription = machine.state$
        .pipe(rollback(watched, { codec, seats, scheduler: clock, ...own(options, number) }))
        .subscribe({
          next(output) {
            machine.outputs.push((machine.last = output));
            machine.jumpCounts.push(output.world.jumps?.length);
            machine.events.push(...output.events);
            machine.effects.push(...output.effects);
          },
          error: (error) => (machine.error = error),
        });
    };
    machine.advance = () => {
      const frame = ++machine.frame;
      const states = owners.flatMap((owner, seat) =>
        owner === number ? stateOf(play(frame, seat), frame > 1 ? play(frame - 1, seat) : {}) : [],
      );
      machine.state$.next(states.length > 1 ? states : states[0]);
    };
    machine.join();
    return machine;
  });
  let frames = 0;
  const run = (count, each?) => {
    for (let left = count; left > 0; left--) {
      clock.advanceBy(Math.round((++frames * 1000) / 60) - Math.round(((frames - 1) * 1000) / 60));
      each?.(frames);
      for (const machine of machines) if (!machine.isAsleep) machine.advance();
    }
  };
  const runUntil = (isDone) => {
    for (let left = 5000; !isDone(); run(1))
      if (left-- === 0) throw new Error('It never happened.');
  };
  return { clock, net, machines, run, runUntil };
}

/** Each machine's world at the last tick that all of them have confirmed. */
export function confirmedWorlds(machines) {
  const tick = Math.min(...machines.map(({ last }) => last.confirmedTick));
  return machines.map(({ worlds }) => worlds[tick]);
}

export const typesOf = ({ events }) => events.map(({ type }) => type);

const share = (most) => fc.integer({ min: 0, max: most }).map((percent) => percent / 100);
export const networks = fc.record({
  seed: fc.nat(),
  latency: fc.nat(120),
  jitter: fc.nat(60),
  loss: share(25),
  burst: fc.integer({ min: 1, max: 5 }),
  doubles: share(20),
  cuts: share(10),
});
/** The machine of each seat. */
export const tables = fc.constantFrom([0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 1, 0, 2], [0, 0, 1, 1]);

export function seal(bytes, key) {
  const out = new BitWriter();
  for (const byte of bytes) out.write(byte, 8);
  return sealed(out, key);
}
