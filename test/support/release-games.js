// The games of the recordings in test/fixtures/releases. Each takes the library as an argument, so
// that one release can record it and another replay it. A game must not change once it is frozen.

const copyOf = (value) => JSON.parse(JSON.stringify(value));

/** A world with the tick's whole state in it, so that a checksum holds every field of that. */
const logging = (input) => ({
  input,
  start: () => ({ x: 0, log: [], state: null }),
  step(world, state, tick) {
    world.state = state;
    world.x += 3 * state.value('run');
    for (const { action, phase, cancelled, player = '' } of state.events)
      if (phase !== 'change') world.log.push(`${tick} ${player}${action} ${cancelled ?? phase}`);
  },
  outcomeOf: ({ x, log }) => ({ x, log }),
});

const mapOf = ({ axis, inputMap }) =>
  inputMap({
    run: [axis('KeyA', 'KeyD'), 'PadLeftX'],
    jump: ['Space', 'PadSouth'],
    fire: ['KeyF', 'PadRightTrigger'],
  });

/** Two equal pads that press together, drop out, and come back in other slots. */
function crowdedCouch(devices) {
  devices.plugIn('pad0', 'A').plugIn('pad1', 'A').waitTicks(2);
  devices.press('PadSouth', 'pad0').press('PadSouth', 'pad1').waitTicks(2);
  devices.release('PadSouth', 'pad0').release('PadSouth', 'pad1').waitTicks(2);
  devices.tap('PadSouth', 'pad1').waitTicks(2).tap('PadSouth', 'pad1').waitTicks(2);
  devices.tilt('PadLeftStick', 0.06, 0, 'pad0').waitTicks(4);
  devices.unplug('pad0').unplug('pad1').waitTicks(2);
  devices.plugIn('pad3', 'A').plugIn('pad2', 'A').waitTicks(2);
  for (const pad of ['pad2', 'pad3', 'pad2']) devices.tap('PadSouth', pad).waitTicks(2);
  devices.unplug('pad2').plugIn('pad4', 'B').tap('PadSouth', 'pad4').tap('Space').waitTicks(2);
  devices.tap('PadSouth', 'pad4').tap('Space').waitTicks(2);
}

const couchWith = (options) => ({
  needs: 'localPlayers',
  game: (lib) =>
    logging(lib.controllerPipeline(mapOf(lib), { players: lib.localPlayers(options) })),
  play(devices, { record }) {
    record();
    crowdedCouch(devices);
  },
});

class Hero {
  #hp = 100;
  name = 'Ada';
  onHit = () => this.#hp--;
  toJSON() {
    return { hp: this.#hp };
  }
}
class Purse extends Map {
  gold = 5;
}

export const releaseGames = {
  'mid-run': {
    game: (lib) =>
      logging(
        lib.controllerPipeline(mapOf(lib), {
          master: lib.inputMap({ menu: 'Escape' }),
          states: { menu: { map: lib.inputMap({ accept: ['Space', 'Enter'] }) } },
          through: (clock) => lib.deriveAction('blast', 'fire', lib.longPress(60, clock)),
        }),
      ),
    play(devices, { lib, controller, record }) {
      devices.plugIn().press('KeyD').set('PadRightTrigger', 0.8).press('KeyQ').waitTicks(3);
      devices.set('PadRightTrigger', 0.45).tap('Space');
      record();
      devices.waitTicks(5).set('PadRightTrigger', 0).release('KeyD').release('KeyQ');
      devices.press('KeyF').waitTicks(6);
      controller.pause();
      devices.tap('Space').press('KeyA').waitTicks(2);
      controller.enter('menu');
      devices.tap('Enter').waitTicks(2);
      controller.capture().subscribe();
      devices.tap('KeyJ');
      controller.setMap('game', { ...mapOf(lib), jump: ['KeyJ'] });
      controller.leave('menu');
      controller.resume();
      devices.waitTicks(2).release('KeyF').release('KeyA').tap('Space').tap('KeyJ').waitTicks(2);
      controller.trigger('fire', 0.8);
      devices.tilt('PadLeftStick', -0.06, 0.9).waitTicks(6);
    },
  },
  'shared-actions': {
    game: (lib) => logging(lib.controllerPipeline(mapOf(lib))),
    play(devices, { controller, record }) {
      record();
      controller.addState('car', { map: { fire: ['KeyG'], horn: ['KeyH'] }, claims: [] });
      controller.enter('car');
      devices.press('KeyF').waitTicks(2).press('KeyG').waitTicks(2).release('KeyG').waitTicks(2);
      devices.release('KeyF').tap('KeyH').waitTicks(2).press('KeyG').waitTicks(1);
      controller.removeState('car');
      devices.waitTicks(2);
    },
  },
  players: couchWith({ maxPlayers: 3 }),
  'players-with-options': couchWith({ maxPlayers: 3, reclaim: 'first', ignoreTwins: true }),
  'pipe-drift': {
    game: (lib) =>
      logging((raw$, clock) =>
        raw$.pipe(lib.bind(mapOf(lib)), lib.threshold(), lib.actionState(lib.ticks(60, clock))),
      ),
    play(devices, { record }) {
      record();
      devices.plugIn().tilt('PadLeftStick', 0.06, 0).waitTicks(10);
      devices.tap('PadSouth').tilt('PadLeftStick', -0.125, 1).waitTicks(3);
    },
  },
  'pipe-players': {
    game: (lib) => ({
      input: (raw$) => raw$.pipe(lib.assignPlayers({ maxPlayers: 3 })),
      start: () => ({ events: [] }),
      step: (world, event) => void world.events.push(event),
      outcomeOf: ({ events }) =>
        events.map(
          ({ type, player, device, input }) => `${player} ${type} ${device ?? input.control}`,
        ),
    }),
    play(devices, { record }) {
      record();
      crowdedCouch(devices);
    },
  },
  'date-world': {
    game: (lib) => ({
      input: lib.controllerPipeline(mapOf(lib)),
      start: () => ({
        born: new Date(0),
        hero: new Hero(),
        purse: new Purse(),
        jumps: 0,
        draw() {},
      }),
      step(world, state, tick) {
        world.born = new Date(tick * 1000);
        if (!state.justPressed('jump')) return;
        world.hero.onHit();
        world.purse.set(tick, ++world.jumps / 3);
      },
      outcomeOf: ({ born, hero, jumps }) => copyOf({ born, hero, jumps }),
    }),
    play(devices, { record }) {
      record();
      devices.waitTicks(2).tap('Space').waitTicks(2).tap('Space').waitTicks(2);
    },
  },
};

export const matchActions = { run: 'axis', jump: 'button' };

/** An online game whose world keeps the seats' frames and a `Date`. */
export const matchGame = {
  start: () => ({ places: [0, 100], jumps: [0, 0], inputs: [], began: new Date(0) }),
  step(world, inputs) {
    world.inputs = [...inputs];
    inputs.forEach((input, seat) => {
      world.places[seat] += 3 * input.value('run');
      if (input.justPressed('jump')) world.jumps[seat]++;
    });
  },
  clone: (world) => ({ ...world, places: [...world.places], jumps: [...world.jumps] }),
};
