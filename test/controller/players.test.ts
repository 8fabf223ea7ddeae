import * as pad from 'marblepad';
import { marbleTest, parseDiagram, printDiagram, runReplay, shrink } from 'marblepad/marbles';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key } from '../support/lanes.js';
import { rig } from '../support/rig.js';

const map = pad.inputMap({
  jump: ['Space', 'ShiftRight', 'PadSouth'],
  run: [pad.axis('KeyA', 'KeyD'), pad.axis('ArrowLeft', 'ArrowRight'), 'PadLeftX'],
  aim: 'MousePosition',
});
const states = { menu: { map: pad.inputMap({ ok: ['Enter', 'PadSouth', 'Space'] }) } };
const keyboardSeats = [
  ['KeyA', 'KeyD', 'Space', 'MousePosition'],
  ['ArrowLeft', 'ArrowRight', 'ShiftRight'],
];

function couch(seating?, more?) {
  const options = {
    states,
    master: { shot: ['F2', 'PadSelect'] },
    players: pad.localPlayers(seating),
    ...more,
  };
  const parts = rig(options, map);
  const changes = collect(parts.input.player$);
  const seats = () =>
    changes.splice(0).map(({ player, type, device }) => `${player} ${type} ${device}`);
  return { ...parts, seats, pipeline: pad.controllerPipeline(map, options) };
}

describe('joining', () => {
  it('is by a press that does nothing else, and gives each player their own actions', () => {
    const { devices, input, heard, seats } = couch();
    const second = input.player(2).action('jump');
    devices.join('pad1', 'PadSouth').tap('Space');
    expect([seats(), heard()]).toEqual([['1 joined pad1', '2 joined keyboard'], []]);
    devices.press('Space').set('PadLeftX', -1).waitTicks();
    const { state } = input;
    expect([heard(), state.players, second.pressed]).toEqual([
      ['2:jump press', '1:run press'],
      [1, 2],
      true,
    ]);
    expect(
      [1, 2, 3].map((n) => [state.player(n).pressed('jump'), state.player(n).value('run')]),
    ).toEqual([
      [false, -1],
      [true, 0],
      [false, 0],
    ]);
    expect([state.justPressed('jump'), state.value('run'), input.action('run').value]).toEqual([
      true,
      -1,
      -1,
    ]);
    expect(collect(input.player$).map(({ player }) => player)).toEqual([1, 2]);
  });

  it('can be closed and opened, and code can seat a device either way', () => {
    const { devices, input, seats } = couch({ maxPlayers: 2 });
    input.setJoining(false);
    devices.join('pad0');
    input.join('mouse');
    expect([seats(), input.isJoining]).toEqual([['1 joined keyboard'], false]);
    input.setJoining(true);
    devices.tap('PadStart').join('pad1');
    input.join('touch');
    expect([seats(), input.players.map(({ device }) => device)]).toEqual([
      ['2 joined pad0'],
      [{ device: 'keyboard' }, { device: 'pad0', id: 'Virtual pad' }],
    ]);
  });

  it('leaves a pad without a seat the title screen and the master, but not the game', () => {
    const { devices, input, heard } = couch({ join: ['PadStart'] });
    devices.plugIn().tap('PadSouth').press('PadSelect');
    input.enter('menu');
    devices.press('PadSouth').tap('PadStart').release('PadSouth').press('PadSouth');
    expect(heard()).toEqual([
      '0:shot press',
      '0:ok press',
      '0:shot layer',
      '0:ok layer',
      '1:ok press',
    ]);
  });

  it('frees a seat, with nothing left of its player', () => {
    const { devices, input, heard, seats } = couch();
    devices.tap('KeyQ').press('Space').pointAt(3, 4);
    input.player(1).trigger('run');
    input.player(1).remove();
    input.player(1).enter('menu');
    input.join('pad0');
    input.player(1).remove();
    devices.waitTicks().waitTicks();
    expect([seats().at(1), heard().filter((event) => /layer/.test(event))]).toEqual([
      '1 left keyboard',
      ['1:jump layer', '1:run layer'],
    ]);
    expect([
      input.state.player(1).active,
      input.state.players,
      input.player(1).isEntered('menu'),
    ]).toEqual([[], [], false]);
  });

  it('seats a pad that a remapper shows twice once, and a second person at their next press', () => {
    const { devices, input, seats, heard } = couch();
    const both = (control) =>
      ['press', 'release'].forEach((edge) =>
        ['pad0', 'pad1'].forEach((device) => devices[edge](control, device)),
      );
    devices.plugIn('pad0').plugIn('pad1');
    input.enter('menu');
    both('PadStart');
    both('PadSouth');
    expect([seats(), heard()]).toEqual([['1 joined pad0'], ['1:ok press', '1:ok release']]);
    devices.tap('PadStart', 'pad1');
    expect(seats()).toEqual(['2 joined pad1']);
  });
});

describe('each player', () => {
  it('has states, triggers and handlers of their own, while the pause is shared', () => {
    const { devices, input, heard, states: seen } = couch();
    const own = [];
    input.player(2).on('ok', 'press', ({ player }) => own.push(player));
    devices.join('pad0').join('pad1');
    input.player(2).enter('menu');
    devices.press('PadSouth', 'pad0').press('PadSouth', 'pad1');
    input.player(3).trigger('jump');
    expect([heard(), own, input.isEntered('menu'), input.player(2).isEntered('menu')]).toEqual([
      ['1:jump press', '2:ok press', '3:jump press'],
      [2],
      false,
      true,
    ]);
    input.pause();
    devices.wait(50);
    expect([heard(), seen]).toEqual([['1:jump layer', '2:ok layer', '3:jump layer'], []]);
  });

  it('captures from their own device while the others play', () => {
    const { devices, input, heard } = couch();
    devices.join('pad0').join('pad1');
    const captures = collect(input.player(2).capture());
    devices.tap('PadSouth', 'pad0').tap('PadSouth', 'pad1');
    expect([captures.map(({ device }) => device), heard()]).toEqual([
      ['pad1'],
      ['1:jump press', '1:jump release'],
    ]);
  });

  it("keeps their bindings apart from the others', and through a change of the shared ones", () => {
    const texts = new Map();
    const storage = {
      getItem: (key) => texts.get(key) ?? null,
      setItem: (key, text) => texts.set(key, text),
    };
    const store = (defaults, { key }) => pad.bindingsStore(defaults, { key, storage });
    couch({}, { store })
      .input.player(2)
      .setMap('game', pad.rebind(map, 'jump', 'PadSouth', 'PadEast'));
    expect([...texts.keys()]).toEqual(['marblepad-bindings-game-player2']);
    const { devices, input, heard } = couch({}, { store });
    input.setMap('game', pad.rebind(map, 'jump', 'PadSouth', 'PadWest'));
    for (const device of ['pad0', 'pad1']) devices.join(device).press('PadEast').press('PadSouth');
    devices.press('PadWest', 'pad0');
    expect(heard()).toEqual(['2:jump press', '1:jump press']);
  });
});

describe('one keyboard', () => {
  function two() {
    const parts = couch({ keyboardSeats });
    parts.devices.tap('Space').tap('ShiftRight');
    return parts;
  }

  it('gives each share to its player, and a shared menu one press', () => {
    const { devices, input, heard } = two();
    devices.press('KeyD').press('ArrowLeft');
    expect(heard()).toEqual(['1:run press', '2:run press']);
    input.enter('menu');
    heard();
    devices.press('Enter').press('Space');
    expect(heard()).toEqual(['0:ok press', '1:ok press']);
    expect(
      [1, 2].map((n) => map.jump.filter((binding) => input.player(n).canUse(binding))),
    ).toEqual([['Space'], ['ShiftRight']]);
  });

  it('lets a player take a free key, or one that the other has given up', () => {
    const { devices, input, heard } = two();
    input.player(2).setMap('game', pad.rebind(map, 'jump', 'ShiftRight', 'KeyM'));
    input
      .player(1)
      .setMap('game', pad.rebind(map, 'run', 'KeyA', 'ShiftRight', { conflict: 'replace' }));
    devices.press('KeyM').press('ShiftRight');
    expect(heard()).toEqual(['2:jump press', '1:run press']);
  });

  it('reports a clash with the other player, or with a share that is still empty', () => {
    const { input } = two();
    input.player(2).setMap('game', pad.addBinding(map, 'jump', 'KeyM'));
    const conflictsOf = (key) => input.player(1).conflicts('game', 'jump', key);
    const clash = (action) => [{ kind: 'player', player: 2, state: 'game', action }];
    expect(['KeyM', 'ArrowLeft', 'KeyJ', 'KeyA'].map(conflictsOf)).toEqual([
      clash('jump'),
      clash('run'),
      [],
      [{ kind: 'shared', state: 'game', action: 'run' }],
    ]);
    input.player(2).remove();
    expect(['KeyM', 'ArrowLeft'].map(conflictsOf)).toEqual([
      [{ kind: 'player' }],
      [{ kind: 'player' }],
    ]);
  });
});

describe('a lost pad', () => {
  function twoAlike() {
    const parts = couch();
    parts.devices.join('pad0').join('pad1').press('PadSouth').unplug('pad1').unplug('pad0');
    return parts;
  }

  it('is reported, cancels what it held, and goes back by its slot', () => {
    const { devices, input, seats, heard } = twoAlike();
    expect([seats().slice(2), heard(), input.player(2).isLost]).toEqual([
      ['2 lost pad1', '1 lost pad0'],
      ['2:jump press', '2:jump unplug'],
      true,
    ]);
    devices.plugIn('pad1').plugIn('pad5');
    expect(seats()).toEqual(['2 reclaimed pad1', '1 reclaimed pad5']);
  });

  it('waits for a press where its model leaves a doubt', () => {
    const { devices, seats } = twoAlike();
    seats();
    devices.plugIn('pad2');
    expect(seats()).toEqual([]);
    devices.tap('PadStart', 'pad2');
    expect(seats()).toEqual(['1 reclaimed pad2']);
  });

  it('leaves a seat that the keyboard can take, even while joining is closed, or that can be freed', () => {
    const { devices, input, seats } = twoAlike();
    seats();
    input.setJoining(false);
    input.player(1).remove();
    devices.tap('Space').plugIn('pad1');
    expect(seats()).toEqual(['1 left pad0', '2 reclaimed keyboard']);
  });

  it('is cancelled even where its source only says that it is gone', () => {
    const raw$ = new Subject();
    const { input, heard } = couch({}, { devices: () => raw$ });
    input.join('pad0');
    raw$.next({ device: 'pad0', control: 'PadSouth', value: 1 });
    raw$.next({ device: 'pad0', control: 'PadConnected', value: 0 });
    expect(heard()).toEqual(['1:jump press', '1:jump unplug']);
  });
});

describe('one tape', () => {
  const simulationOf = (input) => ({
    input,
    start: () => [0, 0, 0, 0, 0],
    step: (jumps, state) =>
      state.players.forEach((n) => (jumps[n] += state.player(n).justPressed('jump'))),
  });
  function midGame() {
    const parts = couch({ keyboardSeats });
    const { devices, input } = parts;
    devices.join('pad1').tap('Space').press('KeyD').wait(30);
    input.player(2).setMap('game', pad.addBinding(map, 'jump', 'KeyJ'));
    const tape = input.record();
    parts.states.length = 0;
    devices
      .tap('KeyJ')
      .wait(20)
      .join('pad0')
      .tap('PadSouth')
      .wait(20)
      .tap('PadSouth', 'pad1')
      .wait(20)
      .tap('KeyJ')
      .wait(20);
    input.stop();
    return { ...parts, recording: tape.recording(), simulation: simulationOf(parts.pipeline) };
  }

  it('holds everyone with their seats and bindings, from the middle of a game', () => {
    const { recording, simulation, states: live } = midGame();
    const bytes = pad.orThrow(pad.encodeTape(recording));
    const { state, outputs } = runReplay(bytes, simulation);
    expect([state, outputs.map(({ event }) => event)]).toEqual([[0, 1, 2, 1, 0], live]);
    expect(outputs[0].event.player(2).value('run')).toBe(1);
    expect(parseDiagram(printDiagram(recording))).toEqual(recording);
  });

  it("shows the tape's seats during a playback, and the live ones after it", () => {
    const { recording } = midGame();
    const { devices, input, seats } = couch({ keyboardSeats });
    devices.join('pad3');
    seats();
    input.play(recording);
    devices.wait(30).join('pad2');
    expect(input.players.map(({ device }) => device.device)).toEqual(['pad1', 'keyboard', 'pad0']);
    seats();
    input.stop();
    expect(seats()).toEqual(['2 left keyboard', '3 left pad0', '1 reclaimed pad3']);
  });

  it('is taken over by the same players', () => {
    const { recording, simulation } = midGame();
    const [replay, live$] = [new pad.Replay(recording, simulation), new Subject()];
    replay.takeOver(live$);
    live$.next({ device: 'pad1', control: 'PadConnected', value: 1, id: 'Virtual pad' });
    live$.next({ device: 'pad1', control: 'PadSouth', value: 1 });
    live$.next(key('KeyJ'));
    replay.step();
    expect(replay.state).toEqual([0, 1, 1, 0, 0]);
  });

  it("shrinks to one player's press, and what seated them", async () => {
    const { recording, simulation } = midGame();
    const small = await shrink(recording, (tape) => runReplay(tape, simulation).state[3] > 0);
    const presses = small.events.filter(
      ({ event }) => event.value && event.control !== 'PadConnected',
    );
    expect(presses.map(({ event }) => `${event.device} ${event.control}`)).toEqual([
      'pad0 PadStart',
      'pad0 PadSouth',
    ]);
  });

  it('is refused by a pipeline with too few players, as one of one player is by theirs', () => {
    const { recording, pipeline } = midGame();
    const replayOn = (players) => () =>
      runReplay(recording, { input: pad.controllerPipeline(map, { players }) });
    expect(replayOn(undefined)).toThrow('The tape has several players');
    expect(replayOn(pad.localPlayers({ maxPlayers: 2 }))).toThrow('maxPlayers must be at least 4');
    expect(() => runReplay(rig().input.record().recording(), { input: pipeline })).toThrow(
      "is one player's",
    );
  });

  it('is polled player by player in a playback with a variable step', () => {
    const { devices, input } = couch({}, { fps: 'variable' });
    const tape = input.record();
    devices.join('pad0').tap('PadSouth');
    for (let frame = 0; frame < 9; frame++) input.update(5);
    input.play(tape.recording());
    expect([
      input.update(20).player(1).justPressed('jump'),
      input.player(1).state.justPressed('jump'),
    ]).toEqual([true, true]);
  });
});

it('draws each player on lanes of their own', () =>
  marbleTest(({ raw, expectLanes, scheduler }) => {
    const raw$ = raw(`
      Space          pr---p---|
      pad1.PadSouth  --pr---pr|`);
    const input = pad.controllerPipeline(map, { fps: 250, players: pad.localPlayers() });
    expectLanes(input(raw$, scheduler)).toBe(`
      1:jump  --------p---|
      2:jump  --------p---(r|)`);
  }));

describe('a mistake', () => {
  it.each([0, 5, 1.5])('of a player number is named: %d', (number) => {
    const { input } = couch();
    for (const asked of [input, input.state])
      expect(() => asked.player(number)).toThrow(`from 1 to maxPlayers (4), but is ${number}`);
  });

  it('of two controllers on one clock is refused, while one may follow or take over', () => {
    const clock = new pad.GameClock();
    const [first, second] = [0, 1].map(() => pad.createController(map, { clock }));
    for (const controller of [first, first, second, second, first, second].slice(0, 5))
      controller.update(16);
    expect(() => second.update(16)).toThrow('Two controllers advance one clock');
    first.dispose();
    expect(() => second.update(16)).not.toThrow();
  });
});
