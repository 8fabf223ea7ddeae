// A whole online session on virtual time: players that come, go and reload, and spectators.
import { GameClock, gameMessages, memoryTape } from 'marblepad';
import { rollback, simulatedNetwork, spectate } from 'marblepad/net';
import { filter, map, ReplaySubject, Subject } from 'rxjs';
import { expect } from 'vitest';
import { codec, restless, stateOf } from './online.js';

export const shop = gameMessages('shop');

/** A state's event for a message of `shop`. */
export const eventOf = (data) => ({
  action: 'GameMessage',
  phase: 'change',
  value: 0,
  message: JSON.stringify(['shop', data]),
});

/** Its `hash` depends on every hello, input and message so far. It is over in tick `lastTick`, or when someone says 'resign'. */
export const rulesOf = ({ lastTick = Infinity, isSaved = false } = {}) => ({
  start: (startup, hellos) => ({
    ...{ tick: 0, hash: startup[0] ?? 0, hellos: hellos.map((hello) => hello ?? null) },
    ...{ heard: [], gone: [], presses: 0, cancels: 0, hasResigned: false },
  }),
  step(world, inputs, tick) {
    world.tick = tick;
    world.gone = inputs.flatMap(({ isGone }, seat) => (isGone ? seat : []));
    inputs.forEach((input, seat) => {
      const level = input.value('move') * 127 + 300 * input.pressed('jump') + 700 * input.isGone;
      const edges = 1100 * input.justPressed('jump') + 1300 * input.justCancelled('jump');
      world.hash = (Math.imul(world.hash, 31) + level + edges) | 0;
      world.presses += input.justPressed('jump');
      world.cancels += input.justCancelled('jump');
      for (const message of shop.read(input)) {
        world.heard = [...world.heard, { seat, tick, message }];
        world.hasResigned ||= message === 'resign';
      }
    });
  },
  clone: (world) => ({ ...world }),
  isOver: (world) => world.tick >= lastTick || world.hasResigned,
  ...(isSaved && { save: (world) => JSON.stringify(world), restore: (text) => JSON.parse(text) }),
});

/** What one subscription has given. `worlds` has its world after each tick, as that tick was last run. */
export function watch(rules, subscribe) {
  const seen = { outputs: [], events: [], effects: [], worlds: [], isComplete: false };
  const game = {
    ...rules,
    step(world, ...rest) {
      rules.step(world, ...rest);
      seen.worlds[world.tick] = { ...world };
    },
  };
  seen.subscription = subscribe(game).subscribe({
    next(output) {
      seen.outputs.push((seen.last = output));
      seen.events.push(...output.events);
      seen.effects.push(...output.effects);
    },
    error: (error) => (seen.error = error),
    complete: () => (seen.isComplete = true),
  });
  return seen;
}

/**
 * Each machine has `join`, `leave`, `kill`, which closes its page without a word, and `say`. Its `page` is what
 * its latest subscription has given. `options` may be a function of the machine.
 */
export function sessionOf({
  owners = [0, 1],
  network,
  options = {},
  rules = rulesOf(),
  play = restless,
  wrap = (link) => link,
  absent = [],
} = {}) {
  const clock = new GameClock();
  const net = simulatedNetwork(clock, { latency: 50, ...network });
  const machines = [...new Set(owners)].map((number) => {
    const machine = { number, pages: [], isAsleep: false, spectators: new ReplaySubject() };
    const state$ = new Subject();
    const said = [];
    let [frame, life] = [0, {}];
    machine.join = (more, game = rules) => {
      const own = (life = { isDead: false });
      const links = new Map();
      const mortal = (link, to) =>
        wrap(
          {
            send: (bytes) => own.isDead || link.send(bytes),
            message$: link.message$.pipe(filter(() => !own.isDead)),
          },
          number,
          to,
        );
      const spectators = machine.spectators.pipe(map((to) => mortal(net.link(number, to), to)));
      const seats = net.seatsOf(number, owners).map((link, seat) => {
        if (link === 'local') return link;
        return links.get(link) ?? links.set(link, mortal(link, owners[seat])).get(link);
      });
      const given = { ...(typeof options === 'function' ? options(number) : options), ...more };
      if (given.spectators === true) given.spectators = spectators;
      if (given.tape === true) given.tape = memoryTape();
      machine.page = watch(game, (watched) =>
        state$.pipe(rollback(watched, { codec, seats, scheduler: clock, ...given })),
      );
      machine.pages.push(Object.assign(machine.page, { tape: given.tape }));
      return machine.page;
    };
    machine.leave = () => machine.page.subscription.unsubscribe();
    machine.kill = () => ((life.isDead = true), machine.leave());
    machine.say = (...messages) => said.push(...messages);
    machine.advance = () => {
      frame++;
      const states = owners.flatMap((owner, seat) =>
        owner === number ? stateOf(play(frame, seat), frame > 1 ? play(frame - 1, seat) : {}) : [],
      );
      states[0].events = said.splice(0).map(eventOf);
      state$.next(states.length > 1 ? states : states[0]);
    };
    if (!absent.includes(number)) machine.join();
    return machine;
  });
  let [frames, visitors] = [0, 100];
  const run = (count, each?) => {
    for (let left = count; left > 0; left--) {
      clock.advanceBy(Math.round((++frames * 1000) / 60) - Math.round(((frames - 1) * 1000) / 60));
      each?.(frames);
      for (const machine of machines) if (!machine.isAsleep) machine.advance();
    }
  };
  const runUntil = (isDone, most = 3000) => {
    for (let left = most; !isDone(); run(1))
      if (left-- === 0) throw new Error(`It never happened: ${isDone}`);
  };
  /** A spectator of that machine, with its `number` on the network. */
  const watchThrough = (host, more, game = rules) => {
    const number = ++visitors;
    machines[host].spectators.next(number);
    const link = wrap(net.link(number, host), number, host);
    const given = { codec, link, scheduler: clock, ...more };
    return Object.assign(
      watch(game, (watched) => spectate(watched, given)),
      { number },
    );
  };
  return { clock, net, machines, run, runUntil, watchThrough };
}

export const eventsOf = ({ events }, type) => events.filter((event) => event.type === type);
export const phasesOf = ({ outputs }) =>
  outputs.map(({ phase }) => phase).filter((phase, at, all) => phase !== all[at - 1]);

/** The worlds of these subscriptions at the last tick that all have confirmed. */
export function commonWorlds(pages) {
  const tick = Math.min(...pages.map(({ last }) => last.confirmedTick));
  return pages.map(({ worlds }) => worlds[tick]);
}

export const pagesOf = (machines) => machines.map(({ page }) => page);

export function expectOneMatch(machines, leastTick = 30) {
  const [first, ...others] = commonWorlds(pagesOf(machines));
  expect([first.tick >= leastTick, first.gone]).toEqual([true, []]);
  for (const world of others) expect(world).toEqual(first);
}
