import * as pad from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { runReplay, VirtualDevices } from 'marblepad/marbles';
import { frameCodec, matchSimulation, rollback, simulatedNetwork, syncTest } from 'marblepad/net';
import { filter, lastValueFrom, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { codec as plainCodec, stateOf } from '../support/online.js';

const map = pad.inputMap({ run: 'PadLeftX', jump: 'PadSouth', pause: 'PadStart' });
const codec = frameCodec({ run: 'axis', jump: 'button', pause: 'button' });

/** A race of up to four, which anyone can pause. */
const game = deterministic({
  input: pad.controllerPipeline(map, { players: pad.localPlayers() }),
  start: () => ({ isPaused: false, x: [0, 0, 0, 0], rolls: [], cancels: [], players: [] }),
  step(world, state: pad.PlayersReader) {
    world.players = [...state.players];
    if (state.justPressed('pause')) world.isPaused = !world.isPaused;
    for (const number of [1, 2, 3, 4])
      if (state.player(number).justCancelled('run'))
        world.cancels.push([number, state.players.includes(number)]);
    if (world.isPaused) return;
    for (const number of state.players) {
      world.x[number - 1] += state.player(number).value('run');
      if (state.player(number).justPressed('jump')) world.rolls.push([number, Math.random()]);
    }
  },
  clone: (world) => structuredClone(world),
});

const startup = pad.encodeStartup({ seed: 7 });

/** A controller that hears only these pads, with each in a seat. */
function couchOf(devices, pads) {
  const controller = pad.createController(game.input, {
    clock: devices.clock,
    devices: () => devices.raw$.pipe(filter(({ device }) => pads.includes(device))),
  });
  for (const name of pads) controller.join(name);
  return controller;
}

/** The waits outlast any lag, so the race ends alike however its input is delayed. */
function race(devices) {
  const hold = (control, device, ticks, value = 1) =>
    devices.set(control, value, device).waitTicks(ticks).set(control, 0, device).waitTicks(40);
  devices.waitTicks(90);
  hold('PadSouth', 'pad1', 3);
  hold('PadSouth', 'pad0', 3);
  hold('PadStart', 'pad2', 3);
  hold('PadSouth', 'pad1', 3);
  hold('PadStart', 'pad0', 3);
  hold('PadSouth', 'pad2', 3);
  hold('PadLeftX', 'pad1', 20, -1);
}

function onCouch(play) {
  const devices = new VirtualDevices();
  const controller = couchOf(devices, ['pad0', 'pad1', 'pad2']);
  const world = game.start(startup);
  const tape = controller.record(pad.memoryTape({ startup }));
  controller.onTick((state, tick) => {
    game.step(world, state, tick);
    tape.checksum(tick, world);
  });
  play(devices, () => controller.player(2).remove());
  return { world, tape };
}

/** One machine has players 1 and 3, and the other has player 2. */
function online(play) {
  const devices = new VirtualDevices();
  const { clock } = devices;
  const network = simulatedNetwork(clock, { latency: 40, jitter: 20, loss: 0.1, doubles: 0.1 });
  const machines = [['pad0', 'pad2'], ['pad1']].map((pads, number) => {
    const [tape, outputs] = [pad.memoryTape({ startup }), []];
    const seats = network.seatsOf(number, [0, 1, 0]);
    const options = { codec, seats, scheduler: clock, startup, tape, checksumEvery: 1, window: 20 };
    const match = couchOf(devices, pads)
      .state$.pipe(rollback(game, options))
      .subscribe((output) => outputs.push(output));
    return { tape, outputs, match };
  });
  play(devices, () => machines[1].match.unsubscribe());
  return machines;
}

describe('a couch game', () => {
  it('ends alike on a couch and over a bad line, and both tapes verify', () => {
    const couch = onCouch(race);
    expect(couch.world).toMatchObject({ x: [0, -20, 0, 0], players: [1, 2, 3] });
    expect(couch.world.rolls.map(([number]) => number)).toEqual([2, 1, 3]);
    expect(pad.verifyReplay(couch.tape.recording(), game).ok).toBe(true);

    const simulation = matchSimulation(game, { codec, seats: 3 });
    for (const { tape, outputs } of online(race)) {
      const { world } = outputs.at(-1);
      // A machine that leads skips a state now and then, so a hold may last a few ticks less.
      expect(world).toEqual({ ...couch.world, x: [0, expect.closeTo(-20, -1), 0, 0] });
      expect(outputs.some(({ rollbackDepth }) => rollbackDepth > 0)).toBe(true);
      expect(outputs.flatMap(({ events }) => events).map(({ type }) => type)).toEqual([
        'connected',
      ]);
      expect(pad.verifyReplay(tape.recording(), simulation).ok).toBe(true);
    }
  });

  it('sees a player leave online as on a couch', () => {
    function leaving(devices, leave) {
      devices.waitTicks(90).set('PadLeftX', 1, 'pad1').waitTicks(30);
      leave();
      devices.waitTicks(60);
    }
    const expected = { players: [1, 3], cancels: [[2, false]] };
    expect(onCouch(leaving).world).toMatchObject(expected);
    const [{ outputs, tape }] = online(leaving);
    expect(outputs.at(-1).world).toMatchObject(expected);
    const simulation = matchSimulation(game, { codec, seats: 3 });
    expect(runReplay(tape.recording(), simulation).state).toMatchObject(expected);
  });

  it("passes syncTest on its players' states", () => {
    const devices = new VirtualDevices();
    let last;
    couchOf(devices, ['pad0', 'pad1', 'pad2'])
      .state$.pipe(syncTest(game, { codec, seats: 3, startup }))
      .subscribe(({ world }) => (last = world));
    race(devices);
    expect(last).toEqual(onCouch(race).world);
  });
});

/** What `step` gets for these states, one for each seat. */
async function inputsOf(states, codec = plainCodec) {
  let seen;
  const game = { start: () => 0, step: (_, inputs) => void (seen = inputs), clone: (n) => n };
  await lastValueFrom(of(states).pipe(syncTest(game, { codec, seats: states.length })));
  return seen;
}

describe('inputs', () => {
  it('is still an array, with the checksum of one', async () => {
    const inputs = await inputsOf([stateOf({ jump: true }), stateOf({})]);
    const [first, second] = inputs;
    expect(inputs).toStrictEqual([first, second]);
    expect(Object.getPrototypeOf(inputs.map(String))).toBe(Array.prototype);
    expect(JSON.stringify(inputs)).toBe(JSON.stringify([first, second]));
    const tape = pad.memoryTape();
    tape.checksum(0, { inputs });
    tape.checksum(0, { inputs: [first, second] });
    const [kept, plain] = tape.recording().checksums;
    expect(kept).toEqual(plain);
  });

  it('has an empty seat at rest, and no player 0', async () => {
    const inputs = await inputsOf([stateOf({ jump: true, move: 1 })]);
    const empty = inputs.player(4);
    expect([empty.pressed('jump'), empty.value('move'), empty.isGone]).toEqual([false, 0, true]);
    for (const number of [0, 1.5, undefined])
      expect(() => inputs.player(number)).toThrow('inputs.player: the number must be');
  });

  it('answers for anyone as a couch does', async () => {
    const devices = new VirtualDevices();
    const states = [];
    couchOf(devices, ['pad0', 'pad1', 'pad2']).onTick((state) => states.push(state));
    devices.set('PadLeftX', 1, 'pad2').waitTicks(1).set('PadLeftX', -1, 'pad1').waitTicks(1);
    devices.set('PadSouth', 1, 'pad0').waitTicks(1).set('PadSouth', 0, 'pad0').waitTicks(1);
    const readers = ['pressed', 'justPressed', 'justReleased', 'justCancelled', 'value', 'vector'];
    const answers = (state) => readers.flatMap((name) => [state[name]('run'), state[name]('jump')]);
    for (const state of states) {
      const inputs = await inputsOf(
        [1, 2, 3].map((number) => state.player(number)),
        codec,
      );
      expect(answers(inputs)).toEqual(answers(state));
    }
  });

  it("adds up everyone's motion", async () => {
    const moved = (x) => ({ ...stateOf({}), delta: () => ({ x, y: 1 }) });
    const inputs = await inputsOf([moved(2), moved(3)], frameCodec({ look: 'motion' }));
    expect(inputs.delta('look')).toEqual({ x: 5, y: 2 });
  });
});
