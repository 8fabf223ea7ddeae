import fc from 'fast-check';
import { verifyReplay } from 'marblepad';
import { JoinError, matchSimulation } from 'marblepad/net';
import { expect, it } from 'vitest';
import { codec, networks, tables } from '../support/online.js';
import { forAll } from '../support/properties.js';
import { commonWorlds, eventsOf, rulesOf, sessionOf } from '../support/session.js';

const happenings = fc.array(
  fc.record({
    frame: fc.integer({ min: 1, max: 900 }),
    machine: fc.nat(3),
    kind: fc.constantFrom('says', 'says', 'reloads', 'dies', 'leaves', 'hides', 'is watched'),
    size: fc.constantFrom(1, 30, 700),
    pause: fc.nat(200),
  }),
  { maxLength: 12, size: 'max' },
);
const setups = fc.record({
  window: fc.constantFrom(0, 1, 8, 8, 20),
  delays: fc.array(fc.nat(6), { minLength: 4, maxLength: 4 }),
  hasHellos: fc.boolean(),
  isSaved: fc.boolean(),
  isTaped: fc.boolean(),
});

const LATE = 900;

/** The machine that it was catching up from went too. */
const isUnlucky = ({ error }) => error instanceof JoinError && error.reason === 'host-gone';

/** Machine `anchor` never goes, so there is always a match to come back to. Once all is calm, it resigns. */
function played(network, owners, events, { window, delays, hasHellos, isSaved, isTaped }, pick) {
  const rules = rulesOf({ isSaved });
  const count = new Set(owners).size;
  const helloOf = (seat) => (hasHellos ? { name: `P${seat}` } : undefined);
  const { machines, run, runUntil, watchThrough } = sessionOf({
    owners,
    network,
    rules,
    options(machine) {
      const hellos = owners.flatMap((owner, seat) => (owner === machine ? [helloOf(seat)] : []));
      return {
        ...{ window, delay: delays[machine], checksumEvery: 7, dropAfter: 3000 },
        ...{ rejoinWithin: 600_000, spectators: true, startup: Uint8Array.of(7) },
        hello: hasHellos && hellos.length > 1 ? hellos : hellos[0],
        tape: isTaped || undefined,
      };
    },
  });
  const anchor = machines[pick % count];
  const spectators = [];
  const hasLeft = new Set();
  let serial = 0;
  const comeBack = (machine) => isUnlucky(machine.page) && machine.join();
  runUntil(() => machines.every(({ page }) => page.last?.confirmedTick > 0));
  let frame = 0;
  run(LATE + 210, () => {
    frame++;
    for (const { frame: at, machine: number, kind, size, pause } of events) {
      const machine = machines[number % count];
      const { page } = machine;
      if (kind === 'hides' && (frame === at || frame === at + 1 + (pause >> 1)))
        machine.isAsleep = frame === at;
      if (frame === at + pause + 1 && /reloads|dies/.test(kind) && page.subscription.closed)
        if (!hasLeft.has(machine)) machine.join();
      if (frame !== at) continue;
      if (kind === 'is watched') spectators.push(watchThrough(anchor.number));
      if (kind === 'says' && !page.subscription.closed && !machine.isAsleep) {
        const message = `${serial++} `.padEnd(size, 'é');
        machine.say(message);
        (page.said ??= []).push(message);
      }
      if (machine === anchor || !/reloads|dies|leaves/.test(kind)) continue;
      if (kind === 'leaves') hasLeft.add(machine);
      if (kind === 'dies') machine.kill();
      else machine.leave();
    }
    for (const machine of machines) if (!hasLeft.has(machine)) comeBack(machine);
  });
  const stayers = machines.filter((machine) => !hasLeft.has(machine));
  const gone = owners.flatMap((owner, seat) => (hasLeft.has(machines[owner]) ? seat : []));
  const isCalm = ({ page: { last, worlds, said = [] } }) => {
    const world = worlds[last?.confirmedTick];
    const hasHeard = (text) => world.heard.some(({ message }) => message === text);
    return last?.phase === 'playing' && `${world?.gone}` === `${gone}` && said.every(hasHeard);
  };
  runUntil(() => (stayers.forEach(comeBack), stayers.every(isCalm)), 20_000);
  runUntil(() => spectators.every(({ last }) => last));
  anchor.say('resign');
  const pages = stayers.map(({ page }) => page);
  runUntil(() => [...pages, ...spectators].every(({ subscription }) => subscription.closed));
  return {
    rules,
    machines,
    pages,
    spectators,
    anchor: anchor.page,
    hellos: owners.map((_, seat) => helloOf(seat) ?? null),
  };
}

it('gives every survivor, returner and spectator one story from the hellos to the end, under any network', () => {
  const totals = { rejoins: 0, messages: 0, spectators: 0, restored: 0 };
  forAll(
    [networks, tables, happenings, setups, fc.nat(3)],
    (network, owners, events, setup, pick) => {
      const { rules, machines, pages, spectators, anchor, hellos } = played(
        network,
        owners,
        events,
        setup,
        pick,
      );
      const { world, tick } = anchor.last;
      expect([world.hasResigned, world.hellos]).toEqual([true, hellos]);
      for (const { error, isComplete, last, worlds } of [...pages, ...spectators]) {
        expect([error, isComplete, last.phase, last.tick, last.world]).toEqual([
          undefined,
          true,
          'over',
          tick,
          world,
        ]);
        expect(
          worlds.findIndex(
            (each, at) => each && at <= tick && each.hash !== anchor.worlds[at].hash,
          ),
        ).toBe(-1);
        if (!worlds[1]) totals.restored++;
      }
      const everyPage = machines.flatMap((machine) => machine.pages);
      for (const page of [...everyPage, ...spectators])
        expect([eventsOf(page, 'desync'), isUnlucky(page) ? undefined : page.error]).toEqual([
          [],
          undefined,
        ]);

      // A page that went may have taken its last messages with it, but none is repeated or overtaken.
      const heard = world.heard.map(({ message }) => message);
      expect(new Set(heard).size).toBe(heard.length);
      for (const page of everyPage) {
        const { said = [] } = page;
        const arrived = heard.filter((message) => said.includes(message));
        expect(arrived).toEqual(
          pages.includes(page) ? said : arrived.toSorted((a, b) => parseInt(a) - parseInt(b)),
        );
      }

      const rejoins = eventsOf(anchor, 'rejoined');
      for (const page of pages)
        expect(rejoins).toEqual(expect.arrayContaining(eventsOf(page, 'rejoined')));
      for (const { seats, tick: backAt } of rejoins)
        expect([backAt - 1, backAt].map((at) => anchor.worlds[at].gone.includes(seats[0]))).toEqual(
          [true, false],
        );

      const simulation = matchSimulation(rules, { codec, seats: owners.length });
      for (const { tape } of setup.isTaped ? pages : [])
        expect(verifyReplay(tape.recording(), simulation)).toMatchObject({
          ok: true,
          checked: Math.ceil(tick / 7) + 1,
        });
      totals.rejoins += rejoins.length;
      totals.messages += heard.length - 1;
      totals.spectators += spectators.length;
    },
    60,
  );
  // Otherwise the cases would be too tame to show anything.
  for (const total of Object.values(totals)) expect(total).toBeGreaterThan(1);
}, 600_000);

const upsets = fc.array(
  fc.record({
    frame: fc.nat(900),
    kind: fc.constantFrom('line', 'one way', 'isolated', 'reloads', 'dies', 'hides'),
    machine: fc.nat(3),
    other: fc.nat(2),
    length: fc.nat(300),
  }),
  { maxLength: 8, size: 'max' },
);

it('brings all back into one match, with no desync, after any outages and reloads', () => {
  let splits = 0;
  forAll(
    [networks, tables, upsets, setups],
    (network, owners, events, { window, delays, isSaved }) => {
      const { machines, net, run, runUntil } = sessionOf({
        owners,
        network,
        rules: rulesOf({ isSaved }),
        options: (machine) => ({
          window,
          delay: delays[machine],
          checksumEvery: 3,
          dropAfter: 2000,
          rejoinWithin: Infinity,
        }),
      });
      const count = machines.length;
      function retry() {
        for (const { page, join } of machines) {
          if (page.error?.reason === 'left-behind') splits++;
          if (page.error?.reason === 'left-behind' || isUnlucky(page)) join();
        }
      }
      function upset({ kind, machine: number, other }, isStart) {
        const machine = machines[number % count];
        const peer = machines[(number + 1 + (other % (count - 1))) % count];
        const cut = (from, to) =>
          net.link(from.number, to.number).set({ loss: isStart ? 1 : network.loss });
        if (kind === 'hides') machine.isAsleep = isStart;
        else if (kind === 'one way') cut(machine, peer);
        else if (/line|isolated/.test(kind))
          for (const each of kind === 'line' ? [peer] : machines) {
            cut(machine, each);
            cut(each, machine);
          }
        else if (isStart) machine[kind === 'dies' ? 'kill' : 'leave']();
        else if (machine.page.subscription.closed) machine.join();
      }
      run(1210, (frame) => {
        for (const event of events)
          if (frame === event.frame + 1 || frame === event.frame + 2 + event.length)
            upset(event, frame === event.frame + 1);
        retry();
      });
      let calmFrames = 0;
      const isCalm = ({ page: { last, error } }) =>
        !error &&
        last?.phase === 'playing' &&
        last.world.gone.length === 0 &&
        last.peers.every(({ status }) => status === 'connected');
      runUntil(() => {
        retry();
        calmFrames = machines.every(isCalm) ? calmFrames + 1 : 0;
        return calmFrames > 200;
      }, 10_000);
      const [first, ...others] = commonWorlds(machines.map(({ page }) => page));
      expect([first.tick > 0, others]).toEqual([true, others.map(() => first)]);
      for (const page of machines.flatMap(({ pages }) => pages))
        expect(eventsOf(page, 'desync')).toEqual([]);
    },
    40,
    // Rare races, in which a page is replaced while another still has its input or its admission.
    [
      [
        { seed: 23, latency: 49, jitter: 1, loss: 0, burst: 3, doubles: 0.12, cuts: 0.04 },
        [0, 1, 2],
        [
          { frame: 1, kind: 'reloads', machine: 0, other: 0, length: 25 },
          { frame: 143, kind: 'reloads', machine: 1, other: 0, length: 7 },
          { frame: 7, kind: 'hides', machine: 0, other: 0, length: 256 },
          { frame: 30, kind: 'dies', machine: 2, other: 0, length: 295 },
        ],
        { window: 1, delays: [1, 1, 3] },
      ],
      [
        {
          seed: 1505965848,
          latency: 118,
          jitter: 31,
          loss: 0.11,
          burst: 3,
          doubles: 0.19,
          cuts: 0.05,
        },
        [0, 1, 2],
        [
          { frame: 180, kind: 'dies', machine: 1, other: 0, length: 232 },
          { frame: 106, kind: 'dies', machine: 0, other: 0, length: 213 },
          { frame: 24, kind: 'isolated', machine: 2, other: 0, length: 115 },
        ],
        { window: 0, delays: [1, 3, 3] },
      ],
      [
        {
          seed: 1487614076,
          latency: 3,
          jitter: 44,
          loss: 0.12,
          burst: 4,
          doubles: 0.1,
          cuts: 0.03,
        },
        [0, 1, 2, 3],
        [
          { frame: 10, kind: 'reloads', machine: 3, other: 1, length: 5 },
          { frame: 4, kind: 'line', machine: 0, other: 1, length: 290 },
          { frame: 4, kind: 'reloads', machine: 0, other: 0, length: 6 },
          { frame: 92, kind: 'reloads', machine: 0, other: 0, length: 298 },
          { frame: 32, kind: 'isolated', machine: 1, other: 1, length: 300 },
        ],
        { window: 1, delays: [4, 2, 2, 6] },
      ],
      [
        {
          seed: 2147483618,
          latency: 40,
          jitter: 34,
          loss: 0.07,
          burst: 2,
          doubles: 0.18,
          cuts: 0.05,
        },
        [0, 1, 2, 3],
        [
          { frame: 87, kind: 'isolated', machine: 3, other: 2, length: 241 },
          { frame: 25, kind: 'reloads', machine: 2, other: 2, length: 25 },
          { frame: 45, kind: 'line', machine: 3, other: 0, length: 130 },
          { frame: 5, kind: 'hides', machine: 0, other: 2, length: 243 },
          { frame: 87, kind: 'dies', machine: 1, other: 2, length: 74 },
        ],
        { window: 8, delays: [6, 2, 5, 6], isSaved: true },
      ],
    ],
  );
  expect(splits).toBeGreaterThan(3);
}, 600_000);
