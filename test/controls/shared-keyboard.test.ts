// Whose keys are whose on a split keyboard, in a controller and in a pipe.
import fc from 'fast-check';
import * as pad from 'marblepad';
import { runReplay, VirtualDevices } from 'marblepad/marbles';
import { merge, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { memoryStorage, storeIn } from '../support/memory-storage.js';
import { forAll } from '../support/properties.js';
import { standInTab } from '../support/tab.js';

const map = pad.inputMap({
  run: [
    pad.axis('KeyA', 'KeyD'),
    pad.axis('ArrowLeft', 'ArrowRight'),
    pad.axis('PadLeft', 'PadRight'),
  ],
  jump: ['KeyW', 'ArrowUp', 'PadSouth'],
  dash: ['Space', 'ShiftRight', 'PadWest'],
});
const seating = {
  maxPlayers: 3,
  join: ['KeyW', 'ShiftRight', 'PadNorth'],
  keyboardSeats: [
    ['KeyA', 'KeyD', 'KeyW', 'Space'],
    ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ShiftRight'],
  ],
};
const master = pad.inputMap({ menu: 'Escape' });
const presets = {
  Other: {
    run: [pad.axis('KeyJ', 'KeyL'), pad.axis('PadUp', 'PadDown')],
    jump: ['Space', 'PadWest'],
    dash: ['KeyW', 'PadSouth'],
  },
};
const KEYS = [...seating.keyboardSeats.flat(), 'KeyJ', 'KeyL', 'MouseLeft', 'Escape'];
const BUTTONS = ['PadLeft', 'PadRight', 'PadUp', 'PadDown', 'PadSouth', 'PadWest', 'PadEast'];

/** Each gives the host, its ticks, and the pipeline that replays its tape. */
const HOSTS = {
  controller(options, tape) {
    const input = pad.controllerPipeline(map, { master, players: pad.localPlayers(seating) });
    const host = pad.createController(input, options);
    host.record(tape);
    return { host, input, states: collect(host.state$) };
  },
  pipeHost(options, tape) {
    const maps = [1, 2, 3].map((player) => pad.tapedValue(`map${player}`, map));
    const actionsOf = (player) =>
      maps[player - 1].use((map$) => pipe(pad.bind(map$), pad.threshold()));
    const input = (raw$, scheduler) =>
      raw$.pipe(
        pad.assignPlayers({ ...seating, scheduler }),
        pad.perPlayer(actionsOf, pad.ticks(60, scheduler)),
      );
    const host = pad.pipeHost(map, { ...options, master, players: seating });
    const raw$ = merge(
      ...maps.map(({ send }, at) => send(host.mapOf({ player: at + 1 }))),
      host.raw$,
    );
    const states = [];
    input(raw$.pipe(pad.record(tape, options.clock)), options.clock).subscribe((state) => {
      states.push(state);
      host.setSeats(state.seats);
    });
    return { host, input, states };
  },
};

const pressesIn = (states) =>
  states
    .flatMap(({ events }) => events)
    .filter(({ phase, action }) => phase === 'press' && action !== 'menu')
    .map(({ player, action, value }) => `${player} ${action} ${value}`);

describe.each(Object.entries(HOSTS))('a split keyboard in a %s', (_, make) => {
  function open(storage = memoryStorage()) {
    const [devices, tape, warnings] = [new VirtualDevices(), pad.memoryTape(), []];
    const options = {
      clock: devices.clock,
      devices: () => devices.raw$,
      store: storeIn(storage),
      onWarning: (text) => warnings.push(text),
    };
    const game = make(options, tape);
    const all = [undefined, 1, 2, 3].map((player) =>
      pad.playerControls(game.host, { player, presets }),
    );
    const controlsOf = (player = 0) => all[player];
    const slotOf = (player, action, part?) =>
      controlsOf(player)
        .getSnapshot()
        .rows.find((row) => row.action === action && row.part === part).keyboard[0];
    return {
      ...game,
      devices,
      tape,
      storage,
      warnings,
      controlsOf,
      slotOf,
      seats: () => game.host.status().players.seats,
      rebind: (player, action, key) => controlsOf(player).rebind(slotOf(player, action), key),
      /** Taps each control, and gives the presses that the game saw. */
      tap(controls, device?) {
        const from = game.states.length;
        for (const control of [controls].flat()) devices.tap(control, device).waitTicks(4);
        return pressesIn(game.states.slice(from));
      },
    };
  }

  it('leaves every binding that the menu shows working for that player, and no other', () => {
    const [player, any] = [fc.integer({ min: 1, max: 3 }), fc.nat(99)];
    const column = fc.constantFrom('keyboard', 'keyboard', 'pad');
    const conflict = fc.constantFrom('swap', 'replace', 'allow');
    const step = fc.oneof(
      {
        weight: 8,
        arbitrary: fc.record({
          type: fc.constant('rebind'),
          player,
          column,
          slot: any,
          control: any,
          conflict,
        }),
      },
      {
        weight: 2,
        arbitrary: fc.record({
          type: fc.constantFrom('clear', 'reset', 'resetAll', 'preset'),
          player,
          column,
          slot: any,
        }),
      },
      { weight: 3, arbitrary: fc.record({ type: fc.constant('join'), control: any }) },
      {
        weight: 2,
        arbitrary: fc.record({
          type: fc.constantFrom('leave', 'swap', 'reload'),
          player,
          other: player,
        }),
      },
    );

    function edit(game, { type, player, column, slot: at, control, conflict }) {
      const controls = game.controlsOf(player);
      const slots = controls
        .getSnapshot()
        .rows.flatMap((row) => row[column])
        .filter(({ want }) => want === 'button');
      const slot = slots[at % slots.length];
      if (type === 'resetAll') return controls.reset();
      if (type === 'preset') return controls.edit({ type, name: 'Other', column });
      if (!slot) return;
      if (type === 'reset')
        return controls.edit({
          type,
          action: slot.action,
          column,
          conflict: at % 2 ? 'replace' : 'allow',
        });
      const choices = column === 'pad' ? BUTTONS : KEYS;
      const binding = type === 'rebind' ? choices[control % choices.length] : undefined;
      if (controls.rebind(slot, binding, { conflict })._tag === 'Left' || !binding) return;
      const row = controls
        .getSnapshot()
        .rows.find(({ action, part }) => action === slot.action && part === slot.part);
      expect([controls.getSnapshot().saving, row[column].map(({ binding }) => binding)]).toEqual([
        'saved',
        expect.arrayContaining([binding]),
      ]);
    }

    function join(game, at) {
      const { joinControls } = game.controlsOf(1).getSnapshot();
      const control = joinControls[at % joinControls.length];
      const before = game.seats().length;
      if (!control) return;
      const free = ['pad0', 'pad1', 'pad2'].find(
        (name) => !game.seats().some(({ device }) => device === name),
      );
      game.tap(control, control === 'PadNorth' ? free : undefined);
      expect(game.seats().length).toBe(before + 1);
    }

    const shownOn = (game, player, column) =>
      game
        .controlsOf(player)
        .getSnapshot()
        .rows.flatMap((row) => row[column].filter(({ binding }) => binding));
    const bindingsOn = (game, player, column) =>
      shownOn(game, player, column)
        .map(({ action, part, binding }) => `${action} ${part} ${binding}`)
        .sort();
    /** By share, and then by number. It must not depend on who is seated. */
    function everything(game) {
      const { players } = game.host.status();
      const keys = players.keyboardSeats.map((keys) => [...keys].sort());
      return [
        keys,
        players.join,
        bindingsOn(game, undefined, 'keyboard'),
        [1, 2, 3].map((n) => bindingsOn(game, n, 'pad')),
      ];
    }

    function expectShownToWork(game) {
      const shown = (column) => [0, 1, 2, 3].map((player) => shownOn(game, player, column));
      const slotsOn = { keyboard: shown('keyboard'), pad: shown('pad') };
      const expected = (seats, column, control) =>
        seats.flatMap(({ player }) => {
          const slots = slotsOn[column][player].filter(({ binding }) => binding === control);
          return [
            ...new Set(
              slots.map(
                ({ action, part }) => `${player} ${action} ${part === 'negative' ? -1 : 1}`,
              ),
            ),
          ];
        });
      const onKeys = game.seats().filter(({ device }) => device === 'keyboard');
      const { joinControls } = game.controlsOf(1).getSnapshot();
      for (const key of KEYS.filter((key) => !joinControls.includes(key)))
        expect([key, game.tap(key).sort()]).toEqual([
          key,
          expected(onKeys, 'keyboard', key).sort(),
        ]);
      for (const seat of game.seats().filter(({ device }) => device !== 'keyboard'))
        for (const button of BUTTONS)
          expect([button, game.tap(button, seat.device).sort()]).toEqual([
            button,
            expected([seat], 'pad', button).sort(),
          ]);
    }

    forAll(
      [fc.array(step, { minLength: 8, maxLength: 24 })],
      (steps) => {
        let game = open();
        for (const step of steps) {
          const before = everything(game);
          if (step.type === 'join') join(game, step.control);
          else if (step.type === 'leave') game.host.freeSeat(step.player);
          else if (step.type === 'swap') game.host.swapSeats(step.player, step.other);
          else if (step.type === 'reload') game = open(game.storage);
          else edit(game, step);
          game.devices.waitTicks(2);
          if (!('column' in step)) expect(everything(game)).toEqual(before);
          expectShownToWork(game);
        }
        // The keys that an empty seat shows are those that work once someone has joined by them.
        const shown = [1, 2, 3]
          .map((n) => bindingsOn(game, n, 'keyboard'))
          .filter((keys) => keys.length > 0);
        for (const share of [1, 0]) game.host.join('keyboard', share);
        game.devices.waitTicks(2);
        const seated = [1, 2, 3]
          .map((n) => bindingsOn(game, n, 'keyboard'))
          .filter((keys) => keys.length > 0);
        if (game.seats().filter(({ device }) => device === 'keyboard').length === 2)
          expect(seated.sort()).toEqual(shown.sort());
        expectShownToWork(game);

        const { outputs } = runReplay(pad.orThrow(pad.encodeTape(game.tape.recording())), {
          input: game.input,
        });
        expect(pressesIn(outputs.map(({ event }) => event))).toEqual(pressesIn(game.states));
        expect(game.warnings).toEqual([]);
      },
      40,
    );
  }, 60_000);

  it("refuses the other share's keys before anyone is seated", () => {
    const game = open();
    const slot = game.slotOf(1, 'run', 'negative');
    expect(
      game.controlsOf(1).preview({ type: 'rebind', slot, binding: 'ArrowLeft' }).refusal,
    ).toMatchObject({ kind: 'player' });
    expect(game.controlsOf(1).rebind(slot, 'ArrowLeft').left.message).toBe(
      "← is another player's.",
    );
    expect(game.storage.writes).toBe(0);
  });

  it('lets player 2 take the Space that player 1 has freed', () => {
    const game = open();
    game.tap(['KeyW', 'ShiftRight']);
    game.rebind(1, 'dash', 'KeyJ');
    game.rebind(2, 'dash', 'Space');
    expect(game.tap(['Space', 'KeyJ', 'ShiftRight'])).toEqual(['2 dash 1', '1 dash 1']);
  });

  it('keeps the bindings and the join key with the keys, in whatever order players join', () => {
    const first = open();
    first.rebind(2, 'dash', 'KeyL');
    const game = open(first.storage);
    expect(game.controlsOf(1).getSnapshot().joinControls).toEqual(['KeyW', 'KeyL', 'PadNorth']);
    game.tap(['KeyL', 'KeyW']);
    expect([1, 2].map((n) => game.controlsOf(n).getSnapshot().prompt('dash').label)).toEqual([
      'L',
      'Space',
    ]);
    expect(game.tap(['KeyL', 'Space'])).toEqual(['1 dash 1', '2 dash 1']);
  });

  it('leaves an action its keys, and says so, if its default is now the other player’s', () => {
    const game = open();
    game.rebind(1, 'dash', 'KeyJ');
    game.rebind(2, 'dash', 'Space');
    const controls = game.controlsOf(1);
    expect(controls.preview({ type: 'reset' }).effects).toEqual([
      { kind: 'kept', action: 'dash', binding: 'Space', player: undefined },
    ]);
    controls.reset();
    expect(game.slotOf(1, 'dash').binding).toBe('KeyJ');
  });

  it('gives a key that two tabs have bound to one player, and shows it to that one alone', () => {
    standInTab();
    const storage = memoryStorage();
    const [one, two] = [open(storage), open(storage)];
    one.rebind(1, 'dash', 'KeyJ');
    two.rebind(2, 'jump', 'KeyJ');
    const game = open(storage);
    game.tap(['KeyW', 'ShiftRight']);
    expect([game.slotOf(2, 'jump').binding, game.tap('KeyJ')]).toEqual([undefined, ['1 dash 1']]);
  });

  it("refuses a change of keys for nobody in particular, and a pad player's", () => {
    const game = open();
    game.tap('PadNorth');
    const everyones = game.slotOf(undefined, 'dash');
    expect(game.controlsOf(undefined).rebind(everyones, 'KeyJ').left.message).toContain(
      'Give playerControls a player',
    );
    expect(
      game
        .controlsOf(1)
        .getSnapshot()
        .rows.flatMap((row) => row.keyboard),
    ).toEqual([]);
  });

  it.each([1, 2])(
    'moves the keys that an earlier release saved for player %i to their share',
    (player) => {
      const storage = memoryStorage();
      const changes = {
        run: [{ part: 'negative', was: 'ArrowLeft', now: 'KeyJ' }],
        jump: [{ now: 'KeyL' }, { was: 'PadSouth', now: 'PadEast' }],
      };
      const saved = { format: 'marblepad-bindings', version: 2, actions: {}, changes };
      storage.setItem(`marblepad-bindings-game-player${player}`, JSON.stringify(saved));
      for (const game of [open(storage), open(storage)]) {
        game.tap(['KeyW', 'ShiftRight']);
        expect(game.tap(['KeyJ', 'KeyL', 'ArrowUp', 'ArrowLeft', 'KeyA'])).toEqual([
          '2 run -1',
          '2 jump 1',
          '2 jump 1',
          '1 run -1',
        ]);
        expect(game.controlsOf(player).getSnapshot().map.jump).toContain('PadEast');
      }
      open(storage).controlsOf(2).reset();
      expect(open(storage).slotOf(2, 'run', 'negative').binding).toBe('ArrowLeft');
    },
  );

  it('swaps two seats, moves to an empty one, and seats a device at a chosen number', () => {
    const game = open();
    const after = (change) => (
      change(),
      game.devices.waitTicks(2),
      game.seats().map(({ player, device }) => `${player} ${device}`)
    );
    game.tap(['KeyW', 'PadNorth']);
    expect(after(() => game.host.swapSeats(1, 2))).toEqual(['1 pad0', '2 keyboard']);
    expect([...game.tap('Space'), ...game.tap('PadWest')]).toEqual(['2 dash 1', '1 dash 1']);
    expect(after(() => game.host.swapSeats(3, 1))).toEqual(['2 keyboard', '3 pad0']);
    expect(after(() => game.host.join('touch', 0, 2))).toEqual(['1 keyboard', '2 touch', '3 pad0']);
    expect(after(() => game.host.join('pad0', 0, 1))).toEqual(['1 pad0', '2 touch', '3 keyboard']);
    expect(() => game.host.swapSeats(1, 4)).toThrow(
      'swapSeats: the number must be from 1 to maxPlayers (3)',
    );
  });

  it('says when a press to join finds the game full', () => {
    const game = open();
    const refused = collect(pad.turnedAway(game.host));
    game.tap(['KeyW', 'ShiftRight', 'PadNorth', 'PadNorth']);
    game.devices.plugIn('pad1');
    game.tap(['PadSouth', 'PadNorth'], 'pad1');
    expect([refused, game.controlsOf(1).getSnapshot().joinControls]).toEqual([['pad1'], []]);
  });

  it("keeps one player's claimed controls from the game, and lets another join by them", () => {
    const game = open();
    game.tap('PadNorth');
    const claim = game.host.claim(['PadSouth', 'PadNorth'], 1).subscribe();
    game.tap('PadNorth', 'pad1');
    expect([...game.tap(['PadSouth', 'PadWest'], 'pad0'), ...game.tap('PadSouth', 'pad1')]).toEqual(
      ['1 dash 1', '2 jump 1'],
    );
    claim.unsubscribe();
    expect(game.tap('PadSouth', 'pad0')).toEqual(['1 jump 1']);
  });
});
