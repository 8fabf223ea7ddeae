// Random play and random calls, from every place that a game makes them, against every kind of replay.
import fc from 'fast-check';
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import { delay, observeOn, pipe, Subject, takeUntil, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { gameMap, interactions, masterMap, menuMap, otherMap } from '../support/busy-game.js';
import { forAll } from '../support/properties.js';
import { unpaired } from '../support/rig.js';

/** It shares `fire` and `move` with the game, and lets the game have everything else. */
const car = {
  map: pad.inputMap({ fire: 'KeyD', move: 'PadRightStick', horn: 'KeyW' }),
  claims: [],
  resume: ['KeyW'],
  through: () => pad.deriveAction('siren', 'horn', pad.toggle()),
};
/** It takes the keyboard, and has a use for two keys and a chord. */
const chat = {
  map: pad.inputMap({ send: 'Enter', all: pad.chord('Control', 'KeyA') }),
  priority: 2,
  claims: ['keyboard'],
};
/** No state binds these. */
const UNBOUND = ['KeyX', 'KeyY', 'Digit1'];
const anyPlay = (options) =>
  arbitraryRecording([gameMap, menuMap, masterMap, chat.map, { typing: UNBOUND }], options);
const options = {
  resume: ['KeyD', 'Shift'],
  master: masterMap,
  states: { menu: { map: menuMap }, car, chat },
  through: (clock) =>
    pipe(
      interactions(clock),
      // Timers of no delay are the ones that can get between two inputs of one millisecond.
      pad.deriveAction('echo', 'jump', observeOn(clock)),
      pad.deriveAction('later', 'jump', delay(1000 / 60, clock)),
      pad.deriveAction('early', 'move', pad.inputBuffer(50, timer(0, 40, clock), clock)),
    ),
};

function setOptions(input, action, options, player?) {
  const controls = pad.playerControls(input, { player });
  controls.setOptions(action, options);
  controls.flush();
}
const claimFor = (input, ms, player?) =>
  input
    .claim(['Space', 'KeyA', 'PadSouth', 'PadLeftStick'], player)
    .pipe(takeUntil(timer(ms, input.clock)))
    .subscribe();

/** Each call's effect on the model, and the call. The model is first, as handlers may call again. */
const CALLS = {
  open: (input, model) => ((model.menu = true), input.enter('menu')),
  close: (input, model) => ((model.menu = false), input.leave('menu')),
  chat: (input) => input.enter('chat'),
  hush: (input) => input.leave('chat'),
  drive: (input, model) => model.hasCar && ((model.car = true), input.enter('car')),
  walk: (input, model) => model.hasCar && ((model.car = false), input.leave('car')),
  sell: (input, model) =>
    model.hasCar && ((model.hasCar = model.car = false), input.removeState('car')),
  buy: (input, model) => model.hasCar || ((model.hasCar = true), input.addState('car', car)),
  rebind: (input, model) => input.setMap('game', (model.map = otherMap)),
  restore: (input, model) => input.setMap('game', (model.map = gameMap)),
  pause: (input, model) => ((model.isPaused = true), input.pause()),
  resume: (input, model) => ((model.isPaused = false), input.resume()),
  reset: (input, model) => ((model.isPaused = model.menu = model.car = false), input.reset()),
  trigger: (input) => input.trigger('fire', 0.8),
  ease: (input) => input.trigger('fire', 0.4),
  release: (input) => input.release('fire'),
  capture: (input) => input.capture({ timeout: 90 }).subscribe(),
  claim: (input) => claimFor(input, 70),
  toggle: (input) => setOptions(input, 'jump', { toggle: true }),
  hold: (input) => setOptions(input, 'jump', { toggle: false }),
  tune: (input) => setOptions(input, 'look', { sensitivity: 1.7, invertX: true, deadzone: 0.3 }),
  reload: (input) => input.reloadDevices(),
  record: (input, model) => input.record((model.tape = pad.memoryTape())),
};
/** What a game with local players can do besides. */
const PLAYER_CALLS = {
  ownMenu: (input) => input.player(2).enter('menu'),
  ownGame: (input) => input.player(2).leave('menu'),
  ownMap: (input) => input.player(1).setMap('game', otherMap),
  freeKey: (input) =>
    input.player(2).setMap('game', { ...gameMap, jump: ['Tab', 'KeyD', 'PadSouth'] }),
  ownCapture: (input) => input.player(1).capture({ timeout: 60 }).subscribe(),
  ownTrigger: (input) => input.player(3).trigger('fire', 0.7),
  ownRelease: (input) => input.player(3).release('fire'),
  removeFirst: (input) => input.player(1).remove(),
  removeSecond: (input) => input.player(2).remove(),
  seat: (input, model) => input.join('keyboard', model.lastShare),
  swap: (input) => input.swapSeats(1, 2),
  move: (input) => input.swapSeats(3, 1),
  ownClaim: (input) => claimFor(input, 50, 1),
  shut: (input) => input.setJoining(false),
  admit: (input) => input.setJoining(true),
};
const players = pad.localPlayers({
  maxPlayers: 3,
  keyboardSeats: [
    ['KeyW', 'KeyA', 'Space', 'MouseLeft', 'MouseMove'],
    ['KeyS', 'KeyD', 'Shift'],
  ],
});
/** Any key joins, and the keyboard is one player's. */
const anyKeyJoins = pad.localPlayers({ maxPlayers: 3 });
const SITES = ['outside', 'handler', 'tick', 'timer'];

function anyGame(names) {
  const calls = (idleness) =>
    fc.array(fc.constantFrom(...Array(idleness).fill(''), 'resume', 'close', ...names), {
      minLength: 3,
    });
  return fc.record({
    play: anyPlay({ maxWait: 100, maxMoves: 40 }),
    outside: calls(20),
    handler: calls(30),
    tick: calls(60),
    timer: calls(20),
    period: fc.constantFrom(1000 / 60, 25, 17, 50.4),
    frames: fc.array(fc.constantFrom(13, 0, 1000 / 60, 1000 / 144, 41), { maxLength: 4 }),
  });
}

const modelOf = (input, { hasCar, lastShare: isSplit }) => ({
  isPaused: input.isPaused,
  menu: input.isEntered('menu'),
  car: hasCar && input.isEntered('car'),
  hasCar: 'car' in input.states,
  // On a split keyboard, the map also shows the keys that players have changed.
  ...(isSplit ? {} : { map: input.states.game.map }),
});

function playLive(pipeline, plan, lastShare) {
  const raw$ = new Subject();
  const input = pad.createController(pipeline, { devices: () => raw$, onWarning() {} });
  const model = { isPaused: false, menu: false, car: false, hasCar: true, map: gameMap, lastShare };
  const run = {
    input,
    raw$,
    model,
    heard: [],
    ticks: [],
    callsLeft: 150,
    frames: [...plan.frames, 16],
  };
  const counts = Object.fromEntries(SITES.map((site) => [site, 0]));
  run.call = (site, target = model) => {
    const call = { ...CALLS, ...PLAYER_CALLS }[plan[site][counts[site]++ % plan[site].length]];
    // Handlers that answer each other's calls would go on for ever.
    if (call && run.callsLeft-- > 0) call(input, target);
  };
  const callFrom = (site) => () => run.call(site, input.isPlaying ? { ...model } : model);
  // Master handlers are the watcher's, and may rightly change the live game during a playback.
  input.action$.subscribe((event) => {
    run.heard.push(event);
    if (!(event.action in masterMap) && (input.isPlaying || !run.isWatching)) callFrom('handler')();
  });
  input.onTick((state, tick) => {
    run.ticks.push([tick, state]);
    if (input.isPlaying || !run.isWatching) callFrom('tick')();
  });
  const timing = timer(plan.period, plan.period, input.clock).subscribe(callFrom('timer'));
  let frame = 0;
  const reach = (time) => {
    while (input.clock.now() < time) input.update(run.frames[frame++ % run.frames.length]);
  };

  CALLS.record(input, model);
  for (const { time, event } of plan.play.events) {
    reach(time);
    run.call('outside');
    raw$.next(event);
    expect(model).toMatchObject(modelOf(input, model));
  }
  run.callsLeft = 0;
  timing.unsubscribe();
  reach(input.clock.now() + 100);
  // A held key that the game resumes would turn a toggle on again.
  for (const player of [undefined, ...(input.maxPlayers ? [1, 2, 3] : [])])
    setOptions(input, 'jump', { toggle: false }, player);
  CALLS.reset(input, model);
  // Sticks come back at once after a reset, and unplugging takes them away for good.
  input.reloadDevices();
  reach(input.clock.now() + 250);
  input.stop();
  return run;
}

const sinceRecording = (ticks) =>
  ticks
    .slice(ticks.findLastIndex(([tick]) => tick === 1))
    .map(([, state]) => JSON.stringify(state));

describe.each([
  ...[60, 35, 144, 'variable'].map((fps) => ({ fps, who: 'one player' })),
  ...[60, 'variable'].map((fps) => ({ fps, who: 'local players', players })),
  { fps: 60, who: 'players whom any key seats', players: anyKeyJoins },
])('$who at $fps ticks a second', ({ fps, players }) => {
  const simulation = {
    input: pad.controllerPipeline(gameMap, { ...options, fps, players }),
    start: () => [],
    step: (seen, state) => void seen.push(JSON.stringify(state)),
  };

  it('replays exactly, whatever the player and the code did, and ends every press once', () =>
    forAll(
      [anyGame(Object.keys({ ...CALLS, ...(players && PLAYER_CALLS) })), fc.nat(50)],
      (plan, stopAt) => {
        const run = playLive(simulation.input, plan, players === anyKeyJoins ? 0 : 1);
        const { input, model } = run;
        const live = sinceRecording(run.ticks);
        const recording = model.tape.recording();
        expect(unpaired(run.heard.splice(0))).toEqual([]);
        expect(unpaired(run.ticks.splice(0).flatMap(([, state]) => state.events))).toEqual([]);

        expect(recording.events.filter(({ event }) => UNBOUND.includes(event.control))).toEqual([]);

        for (const encode of [pad.encodeTape, pad.encodeJsonLines]) {
          expect(runReplay(pad.orThrow(encode(recording)), simulation).state).toEqual(live);
        }
        const replay = new pad.Replay(recording, simulation);
        replay.seek(stopAt);
        expect(replay.state).toEqual(live.slice(0, stopAt));
        while (!replay.isFinished) replay.advanceBy(23);
        expect(replay.state).toEqual(live);

        // The game's handlers make their calls again, while the player goes on pressing keys.
        Object.assign(run, { callsLeft: 150, isWatching: true });
        input.play(recording);
        for (let frame = 0; input.isPlaying; frame++) {
          run.raw$.next({ device: 'keyboard', control: 'KeyA', value: frame % 2 });
          input.clock.advanceBy(1 + (frame % 3) * 9);
        }
        // Live ticks may follow in the frame in which the playback ended.
        const replayed = run.ticks.filter(([tick], index) => tick === index + 1);
        expect(replayed.map(([, state]) => JSON.stringify(state))).toEqual(live);
        expect(model).toMatchObject(modelOf(input, model));
        // What was held when the recording began has a release and no press.
        expect(unpaired(run.heard).filter(([, edges]) => !/^r?(pr)*$/.test(edges))).toEqual([]);
      },
      40,
    ));
});
