import * as pad from 'marblepad';
import { marbleTest, shrink, VirtualDevices } from 'marblepad/marbles';
import { matchSimulation, rollback, simulatedNetwork, syncTest } from 'marblepad/net';
import { lastValueFrom, map, range } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { codec, game, matchOf, restless, stateOf } from '../support/online.js';
import { frozen } from '../support/samples.js';

it('stalls at the end of its window, in marbles', () =>
  marbleTest(({ scheduler, cold, expectObservable }) => {
    const net = simulatedNetwork(scheduler);
    const ticksOf = (machine, states) =>
      cold(states, { s: stateOf({}) }).pipe(
        rollback(game, {
          codec,
          scheduler,
          seats: net.seatsOf(machine, [0, 1]),
          delay: 0,
          window: 2,
        }),
        map(({ tick }) => `${tick}`),
      );
    expectObservable(ticksOf(0, 's-s-s-s---s-s')).toBe('0-1-2-2---3-4');
    expectObservable(ticksOf(1, '---------s-s-')).toBe('---------1-2-');
  }));

describe('the tape of a match', () => {
  const simulation = matchSimulation(game, { codec, seats: 3 });
  function recorded() {
    const tape = pad.memoryTape();
    const { machines, run } = matchOf({
      owners: [0, 1, 2],
      network: { loss: 0.1 },
      options: (machine) => (machine ? {} : { tape }),
    });
    run(300, (frame) => frame === 200 && machines[2].subscription.unsubscribe());
    machines[0].subscription.unsubscribe();
    return {
      recording: pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(tape.recording())))),
      first: machines[0],
    };
  }

  it('verifies, and replays and seeks to the confirmed worlds', () => {
    const { recording, first } = recorded();
    expect(pad.verifyReplay(recording, simulation)).toMatchObject({ ok: true, checked: 6 });
    const replay = new pad.Replay(recording, simulation);
    expect(replay.length).toBe(first.last.confirmedTick);
    for (const tick of [replay.length, 77]) {
      replay.seek(tick);
      expect(replay.state).toEqual(first.worlds[tick]);
    }
  });

  it('verifies as it was stored', () => {
    expect(
      pad.verifyReplay(pad.orThrow(pad.decodeTape(frozen('match-v1.tape'))), simulation),
    ).toMatchObject({ ok: true, checked: 5 });
  });

  it('shrinks', async () => {
    const secondJumps = (recording) => {
      const replay = new pad.Replay(recording, simulation);
      replay.seek(Infinity);
      return replay.state.jumps.some((jump) => jump[0] === '1');
    };
    const small = await shrink(recorded().recording, secondJumps);
    expect([secondJumps(small), small.events.length <= 2]).toEqual([true, true]);
  });

  it('is refused by a simulation with other seats', () => {
    expect(() =>
      pad.verifyReplay(recorded().recording, matchSimulation(game, { codec, seats: 2 })),
    ).toThrow('It has 3 seats, and not 2.');
  });
});

describe('syncTest', () => {
  const played = (rules) =>
    lastValueFrom(
      range(1, 100).pipe(
        map((frame) => stateOf(restless(frame, 0))),
        syncTest(rules, { codec }),
      ),
    );
  const walker = {
    start: () => ({ hero: { x: 0 } }),
    step: (world, [input]) => void (world.hero.x += 1 + input.value('move') / 2),
    clone: (world) => structuredClone(world),
  };

  it('passes a sound game', async () => expect((await played(walker)).tick).toBe(100));

  it('catches a clone that is too shallow, and names the field', () =>
    expect(played({ ...walker, clone: (world) => ({ ...world }) })).rejects.toThrow(
      /Tick 1 differs.*hero\.x was 0\.5, and is 1/,
    ));

  it.each([
    [(world) => world.target, 'enemies[0].hp was 8, and is 9'],
    [(world) => world.enemies[0], 'one object that two fields share has become two'],
  ])('catches a clone that splits a shared object: %#', (victimOf, message) => {
    const hunter = {
      start: () => ((enemy) => ({ enemies: [enemy], target: enemy }))({ hp: 9 }),
      step: (world, _, tick) => void (tick === 20 && victimOf(world).hp--),
      clone: (world) => JSON.parse(JSON.stringify(world)),
    };
    return expect(played(hunter)).rejects.toThrow(
      `Tick 20 differs when it is run again: ${message}`,
    );
  });

  it('refuses a checksumOf that returns nothing', () =>
    expect(played({ ...walker, checksumOf() {} })).rejects.toThrow('returned undefined'));

  it('catches Math.random', () =>
    expect(played({ ...game, step: (world) => void (world.hash = Math.random()) })).rejects.toThrow(
      /hash was/,
    ));
});

it('takes two local players from one controller', async () => {
  const devices = new VirtualDevices();
  const input = pad.createController(pad.inputMap({ jump: 'PadSouth', move: 'PadLeftX' }), {
    clock: devices.clock,
    devices: () => devices.raw$,
    players: pad.localPlayers({ join: ['PadStart'] }),
  });
  const outputs = collect(
    input.state$.pipe(
      rollback(game, { codec, seats: ['local', 'local'], scheduler: input.clock, delay: 0 }),
    ),
  );
  for (const device of ['pad0', 'pad1']) devices.tap('PadStart', device);
  devices.press('PadSouth', 'pad1');
  input.update(17);
  expect(outputs.at(-1).world.jumps).toEqual(['1@1']);
});
