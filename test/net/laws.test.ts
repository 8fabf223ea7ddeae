import fc from 'fast-check';
import { merge, Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { HASH_SEED } from '../../src/core/support/fnv.js';
import { hashOfText } from '../../src/net/wire/handshake.js';
import { confirmedWorlds, matchOf, networks, seal, tables, typesOf } from '../support/online.js';
import { forAll } from '../support/properties.js';

const mishaps = fc.array(
  fc.record({
    frame: fc.nat(200),
    machine: fc.nat(3),
    kind: fc.constantFrom('leaves', 'vanishes', 'hides'),
  }),
  { maxLength: 3 },
);

it('gives all survivors one confirmed world, which never changes, under any network', () =>
  forAll(
    [
      networks,
      tables,
      mishaps,
      fc.constantFrom(0, 1, 8, 20),
      fc.array(fc.nat(6), { minLength: 4, maxLength: 4 }),
    ],
    (network, owners, events, window, delays) => {
      const { machines, net, run } = matchOf({
        owners,
        network,
        options: (machine) => ({
          window,
          delay: delays[machine],
          checksumEvery: 7,
          dropAfter: 3000,
          connectWithin: 3000,
        }),
      });
      // A machine that vanishes may have confirmed input that only it had, so each has its own list.
      const confirmed = new Map(machines.map((machine) => [machine, []]));
      const survivors = new Set(machines);
      run(900, (now) => {
        for (const { frame, machine: number, kind } of events) {
          const machine = machines[number];
          if (!machine) continue;
          if (kind === 'hides' && frame > 60) machine.isAsleep = now > frame && now < frame + 100;
          if (kind === 'hides' || now !== frame + 1 || survivors.size === 1) continue;
          if (kind === 'vanishes')
            machines.forEach((_, to) => net.link(number, to).set({ loss: 1 }));
          machine.subscription.unsubscribe();
          survivors.delete(machine);
        }
        for (const machine of survivors) {
          const { last, worlds } = machine;
          if (!last?.confirmedTick) continue;
          const { hash } = worlds[last.confirmedTick];
          if (hash !== (confirmed.get(machine)[last.confirmedTick] ??= hash))
            throw new Error(`Tick ${last.confirmedTick} differs.`);
        }
      });
      const [first, ...others] = confirmedWorlds([...survivors]);
      for (const world of others) expect(world).toEqual(first);
      for (const machine of survivors) {
        const isKept = (hash, tick) =>
          tick > first.tick || [...survivors].every(({ worlds }) => worlds[tick].hash === hash);
        expect(confirmed.get(machine).every(isKept)).toBe(true);
        expect([machine.error, typesOf(machine).includes('desync')]).toEqual([undefined, false]);
        expect(machine.last.confirmedTick).toBeGreaterThan(machine.outputs.at(-120).confirmedTick);
      }
      expect(first.gone.toSorted()).toEqual(
        owners.flatMap((owner, seat) => (survivors.has(machines[owner]) ? [] : seat)),
      );
    },
    60,
  ));

/** A running match, with what machine 1 has sent to machine 0, and a way to slip it more. */
function tapped(settings) {
  const [stray$, sent] = [new Subject(), []];
  const match = matchOf({
    ...settings,
    wrap: (link, from, to) => ({
      send: (bytes) => (
        from === 1 && to === 0 && sent.push(bytes),
        link.send(settings.change?.(bytes, from) ?? bytes)
      ),
      message$: from === 0 && to === 1 ? merge(link.message$, stray$) : link.message$,
    }),
  });
  match.run(60);
  const hello = new DataView(sent.findLast(([first]) => first < 0x80).buffer);
  return {
    ...match,
    sent,
    stray$,
    key: hashOfText(`${hello.getUint32(11)} ${hello.getUint32(15)} `),
  };
}

it('ignores and counts stray, cut, damaged, oversized and foreign packets', () => {
  const { machines, run, sent, stray$ } = tapped({});
  const foreign = tapped({}).sent;
  let count = 0;
  forAll([fc.uint8Array(), fc.nat(), fc.nat(7)], (noise, place, bit) => {
    const real = sent.at(-1);
    const at = place % real.length;
    const packets = [
      noise,
      real.slice(0, at),
      real.with(at, real[at] ^ (1 << bit)),
      foreign.at(-1 - (place % 40)),
      new Uint8Array(100_000).fill(200),
      'text',
    ];
    for (const packet of packets) stray$.next(packet);
    count += packets.length;
    run(1);
  });
  const [mine, theirs] = confirmedWorlds(machines);
  expect([machines[0].last.peers[0].ignored, typesOf(machines[0]), mine]).toEqual([
    count,
    ['connected'],
    theirs,
  ]);
});

it("outlives any rightly sealed packet, which cannot change a local seat's input", () => {
  const jumpsOf = ({ last }) => last.world.jumps.filter((jump) => jump[0] === '0').length;
  let accepted = 0;
  forAll(
    [
      fc.array(fc.tuple(fc.nat(), fc.nat(255), fc.uint8Array({ maxLength: 6 })), {
        minLength: 20,
        maxLength: 20,
      }),
    ],
    (changes) => {
      const {
        machines: [a],
        run,
        sent,
        stray$,
        key,
      } = tapped({
        owners: [0, 1, 2],
        play: (frame, seat) => ({ jump: seat > 0 && frame % 5 < 2 }),
      });
      for (const [place, byte, tail] of changes) {
        const body = [...sent.at(-1).slice(0, -3)];
        stray$.next(seal(body.with(1 + (place % (body.length - 1)), byte), key));
        stray$.next(seal([...body.slice(0, 1 + (place % body.length)), ...tail], key));
        run(1);
      }
      accepted += 40 - a.last.peers[0].ignored;
      expect([a.error, jumpsOf(a), a.last.world.gone.includes(0)]).toEqual([undefined, 0, false]);
    },
  );
  // Otherwise the seals were wrong, and the parser was never reached.
  expect(accepted).toBeGreaterThan(100);
});

it('refuses another protocol version', () => {
  const change = (bytes) =>
    bytes[0] < 0x80 ? seal(bytes.slice(0, -3).with(1, 1), HASH_SEED) : bytes;
  expect(tapped({ change }).machines.map(({ error }) => error.message)).toEqual([
    'The machine of seat 1 differs from this one in its protocol version.',
    'The machine of seat 0 differs from this one in its protocol version.',
  ]);
});

it('keeps its packets within a datagram for a peer that acknowledges nothing', () => {
  const {
    machines: [a],
    net,
    run,
  } = matchOf({
    options: (machine) => ({
      window: 600,
      delay: machine ? 300 : 0,
      dropAfter: machine ? 1e9 : 5000,
    }),
  });
  run(60);
  net.link(0, 1).set({ loss: 1 });
  const sizes = [];
  const { send } = net.link(0, 1);
  net.link(0, 1).send = (bytes) => (sizes.push(bytes.length), send(bytes));
  run(5000);
  expect(a.error).toBeUndefined();
  expect(Math.max(...sizes)).toBeLessThan(1200);
});
