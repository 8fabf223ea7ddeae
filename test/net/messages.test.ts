import * as pad from 'marblepad';
import { runReplay, VirtualDevices } from 'marblepad/marbles';
import { frameCodec, matchSimulation, rollback, simulatedNetwork, syncTest } from 'marblepad/net';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { codec } from '../support/online.js';
import { commonWorlds, rulesOf, sessionOf, shop } from '../support/session.js';

const saved = (tape) => pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(tape.recording()))));

/** Two real controllers in a match over a bad line. Returns each one's outputs. */
function controllersOf(map, game, options, controllerOptions?) {
  const devices = new VirtualDevices();
  const { clock } = devices;
  const net = simulatedNetwork(clock, { seed: 1, latency: 40, jitter: 20, loss: 0.1 });
  const owners = options.owners ?? [0, 1];
  const controllers = [0, 1].map((machine) =>
    pad.createController(machine ? { jump: [], move: [], look: [], slot: [] } : map, {
      clock,
      devices: () => devices.raw$,
      ...(!machine && controllerOptions),
    }),
  );
  const outputs = controllers.map(({ state$ }, machine) =>
    collect(
      state$.pipe(
        rollback(game, {
          codec,
          ...options,
          seats: net.seatsOf(machine, owners),
          scheduler: clock,
        }),
      ),
    ),
  );
  devices.waitTicks(60);
  return { devices, controllers, worlds: () => outputs.map((each) => each.at(-1).world) };
}

describe('gameMessages in a match', () => {
  it('arrive once, in order and in the same tick everywhere, and are on the tape', () => {
    const { machines, run } = sessionOf({
      owners: [0, 1, 2],
      network: { loss: 0.2, burst: 3, jitter: 40, doubles: 0.2, cuts: 0.1 },
      options: { tape: true },
    });
    const messages = Array.from({ length: 300 }, (_, n) =>
      n % 100 === 7 ? `${n}\n🎲`.repeat(900) : { n },
    );
    // The first are sent before the match has started.
    run(
      2000,
      (frame) => frame <= 150 && machines[1].say(...messages.slice(2 * frame - 2, 2 * frame)),
    );
    const [first, ...others] = commonWorlds(machines.map(({ page }) => page));
    expect(first.heard.map(({ seat, message }) => [seat, message])).toEqual(
      messages.map((each) => [1, each]),
    );
    expect(others).toEqual([first, first]);
    const simulation = matchSimulation(rulesOf(), { codec, seats: 3 });
    expect(runReplay(saved(machines[2].page.tape), simulation).state.heard).toEqual(first.heard);
  });

  it('come in the tick of the press that was made with them', () => {
    const { devices, controllers, worlds } = controllersOf(
      { jump: ['Space'], move: [] },
      {
        ...rulesOf(),
        step(world, inputs) {
          if (inputs[0].justPressed('jump'))
            world.heard = [shop.read(inputs[0]), shop.read(inputs[1]), shop.read(inputs)];
        },
      },
      {},
    );
    shop.send(controllers[0], { buy: 'sword' });
    devices.tap('Space').waitTicks(30);
    expect(worlds().map(({ heard }) => heard)).toEqual(
      Array(2).fill([[{ buy: 'sword' }], [], [{ buy: 'sword' }]]),
    );
  });

  it('go with the first of several local seats if they belong to no player', () => {
    const { devices, controllers, worlds } = controllersOf(
      { jump: [], move: [] },
      rulesOf(),
      { owners: [1, 0, 0] },
      { players: pad.localPlayers() },
    );
    shop.send(controllers[0], 'ours');
    devices.waitTicks(30);
    expect(worlds()[1].heard).toMatchObject([{ seat: 1, message: 'ours' }]);
  });

  it('of the greatest length never stall the match, or outgrow a datagram', () => {
    const sizes = [];
    const { machines, run } = sessionOf({
      wrap: (link) => ({ ...link, send: (bytes) => (sizes.push(bytes.length), link.send(bytes)) }),
    });
    run(60);
    machines[0].say('x'.repeat(65_000));
    run(1000);
    const { outputs, last } = machines[1].page;
    expect([last.world.heard.length, outputs.slice(60).some(({ isStalled }) => isStalled)]).toEqual(
      [1, false],
    );
    expect(Math.max(...sizes)).toBeLessThan(1200);
  });

  it('fail the match with a clear error, and are not dropped, if they come faster than any line takes them', () => {
    const { machines, run } = sessionOf();
    run(100, () => machines[0].say('x'.repeat(10_000)));
    expect(machines[0].page.error.message).toMatch(
      'The messages that wait to be sent must be at most 262144 characters',
    );
  });

  it('have the same checksum live and on the tape, in a world that keeps its frames', () => {
    const rules = { ...rulesOf(), step: (world, inputs) => void (world.inputs = [...inputs]) };
    const { machines, run } = sessionOf({ rules, options: { tape: true, checksumEvery: 1 } });
    run(100, (frame) => frame === 50 && machines[0].say('x'.repeat(600), 'y'));
    const result = pad.verifyReplay(
      saved(machines[1].page.tape),
      matchSimulation(rules, { codec, seats: 2 }),
    );
    expect([result.ok, result.checked > 70]).toEqual([true, true]);
  });

  it('reach every seat in syncTest', () => {
    const devices = new VirtualDevices();
    const controller = pad.createController(
      { jump: [], move: [] },
      { clock: devices.clock, devices: () => devices.raw$ },
    );
    const outputs = collect(controller.state$.pipe(syncTest(rulesOf(), { codec })));
    shop.send(controller, 'hat');
    devices.waitTicks(20);
    expect(outputs.at(-1).world.heard).toEqual(
      [0, 1].map((seat) => ({ seat, tick: 1, message: 'hat' })),
    );
  });
});

it.each([100, 1000])('ends a press once, when the controller is paused for %i ms', (ms) => {
  const counting = {
    ...rulesOf(),
    step(world, [input]) {
      for (const edge of ['justPressed', 'justReleased'])
        if (input[edge]('jump')) world.heard = [...world.heard, edge];
    },
  };
  const { devices, controllers, worlds } = controllersOf(
    { jump: ['Space'], move: [] },
    counting,
    {},
  );
  devices.press('Space').waitTicks(10);
  controllers[0].pause();
  devices.wait(ms);
  controllers[0].resume();
  devices.waitTicks(60).release('Space').waitTicks(60);
  expect(worlds().map(({ heard }) => heard)).toEqual(
    Array(2).fill(['justPressed', 'justReleased']),
  );
});

describe('a whole number', () => {
  const slots = frameCodec({ slot: 'integer' });
  const stateWith = (value) => ({
    ...slots.decode(Uint8Array.of(0)),
    pressed: () => true,
    justPressed: () => false,
    justReleased: () => false,
    justCancelled: () => false,
    value: () => value,
  });

  it.each([0, 1, -1, 49, 1234567, -8388607])('is exact: %i', (value) =>
    expect(slots.decode(slots.encode(stateWith(value))).value('slot')).toBe(value),
  );

  it('is refused if its bits cannot hold it', () =>
    expect(() => frameCodec({ slot: { type: 'integer', bits: 4 } }).encode(stateWith(8))).toThrow(
      'The value of slot must be within ±7, for its bits, but is 8.',
    ));

  it("travels from a controller's trigger", () => {
    const game = {
      ...rulesOf(),
      step: (world, inputs) => void (world.slot = inputs[0].value('slot')),
    };
    const { devices, controllers, worlds } = controllersOf({ slot: [] }, game, { codec: slots });
    controllers[0].trigger('slot', 4711);
    devices.waitTicks(30);
    expect(worlds().map(({ slot }) => slot)).toEqual([4711, 4711]);
  });
});

describe('motion', () => {
  const turning = {
    ...rulesOf(),
    step: (world, inputs) => void (world.hash += inputs[0].delta('look').x),
  };
  const look = pad.inputMap({ look: pad.analog('MouseMove', { scale: 0.003 }) });

  it.each([
    ['motion', 15, 1 / 4096],
    ['motion', 1, 1 / 4096],
    [{ type: 'motion', step: 1 / 8 }, 15, 1 / 16],
    [{ type: 'motion', bits: 4, step: 1 / 64 }, 300, 1 / 128],
  ])('as %j turns 2.7 rad for 900 px, at %i px a tick', (packed, pixels, error) => {
    const { devices, worlds } = controllersOf(look, turning, {
      codec: frameCodec({ look: packed }),
    });
    for (let moved = 0; moved < 900; moved += pixels) devices.moveMouse(pixels, 0).waitTicks(1);
    devices.waitTicks(60);
    for (const { hash } of worlds()) expect(Math.abs(hash - 2.7)).toBeLessThanOrEqual(error);
  });

  it('is carried from tick to tick by an encoder', () => {
    const coarse = frameCodec({ look: { type: 'motion', step: 1 } });
    const encode = coarse.encoder();
    const state = Object.create(coarse.decode(Uint8Array.of(0)), {
      ...Object.fromEntries(
        ['pressed', 'justPressed', 'justReleased', 'justCancelled'].map((name) => [
          name,
          { value: () => false },
        ]),
      ),
      delta: { value: () => ({ x: 0.25, y: -0.25 }) },
    });
    const deltas = Array.from({ length: 8 }, () => coarse.decode(encode(state)).delta('look'));
    expect(['x', 'y'].map((axis) => deltas.reduce((sum, delta) => sum + delta[axis], 0))).toEqual([
      2, -2,
    ]);
  });
});
