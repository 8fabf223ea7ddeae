import fc from 'fast-check';
import * as pad from 'marblepad';
import { BehaviorSubject, filter, NEVER, pipe, share, Subject } from 'rxjs';
import { expect, it } from 'vitest';
import * as busy from '../support/busy-game.js';
import { collect } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const { anyPlay, masterMap, playLive } = busy;
const [gameMap, otherMap] = [busy.gameMap, busy.otherMap].map((map) =>
  pad.inputMap({ ...map, crouch: 'KeyA' }),
);
/** It shares `jump`, `steer` and `run` with the game, on keys of its own and on the game's. */
const carMap = pad.inputMap({
  jump: ['KeyW', 'PadSouth'],
  // Never as strong as a key: a tie goes by the order in which the layers resume.
  steer: pad.analog('PadRightY', { scale: 0.93 }),
  run: 'MouseLeft',
  horn: 'Space',
});
const resume = fc.constantFrom(false, true, ['KeyA', 'KeyD', 'Shift']);
const anySetup = fc.record({
  gameResume: resume,
  carResume: resume,
  carClaims: fc.constantFrom([], ['mouse'], undefined),
  changes: fc.array(fc.constantFrom('car', 'map', 'pause', 'toggle', ...Array(6).fill('')), {
    minLength: 1,
  }),
});

const interactions = (ready$) => (clock) =>
  pipe(
    pad.deriveAction('charged', 'fire', pad.longPress(100, clock)),
    pad.deriveAction('dash', 'steer', pad.multiTap(2, 400, clock)),
    pad.deriveAction('again', 'jump', pad.autoRepeat(clock, { delay: 50, interval: 17 })),
    pad.deriveAction('burst', 'fire', pad.cooldown(150, clock)),
    pad.deriveAction('late', 'jump', pad.inputBuffer(100, ready$, clock)),
    pad.sequences({ sweep: { steps: [2, 'jump'], window: 900 } }, clock, { direction: 'move' }),
  );

/** Plays one recording into a controller and a pipe, with the same changes. Gives the states of each. */
function playBoth(play, { gameResume, carResume, carClaims, changes }, players?) {
  const [clock, raw$] = [new pad.GameClock(), new Subject()];
  const [paused$, car$] = [new BehaviorSubject(false), new BehaviorSubject(false)];
  const [map$, toggles$] = [new BehaviorSubject(gameMap), new BehaviorSubject([])];
  const [masterOn$, carOn$, gameOn$] = [true, false, true].map((is) => new BehaviorSubject(is));
  const ready$ = pad.ticks(10, clock).pipe(share());
  ready$.subscribe();

  const controller = pad.createController(gameMap, {
    master: masterMap,
    states: { car: { map: carMap, claims: carClaims, resume: carResume } },
    resume: gameResume,
    through: interactions(ready$),
    players: players && pad.localPlayers(players),
    clock,
    devices: () => raw$,
  });
  const game = pipe(
    pad.bind(map$),
    pad.threshold(),
    pad.toggle(NEVER, { actions: toggles$ }),
    interactions(ready$)(clock),
  );
  const actions = pad.priorityMerge({
    master: { priority: 9, claims: [], map: masterMap, active: masterOn$ },
    car: { priority: 1, claims: carClaims, map: carMap, active: carOn$, resume: carResume },
    game: { priority: 0, through: game, active: gameOn$, resume: gameResume },
  });
  const tick$ = pad.ticks(60, clock).pipe(filter(() => !paused$.value));
  const piped = collect(
    players
      ? raw$.pipe(
          pad.assignPlayers({ ...players, scheduler: clock }),
          pad.perPlayer(() => actions, tick$),
        )
      : raw$.pipe(actions, pad.actionState(tick$)),
  );
  const controlled = collect(controller.state$);

  const apply = {
    car() {
      // A state that is entered in a pause would be its menu.
      if (paused$.value) return;
      car$.next(!car$.value);
      carOn$.next(car$.value);
      controller[car$.value ? 'enter' : 'leave']('car');
    },
    map() {
      map$.next(map$.value === gameMap ? otherMap : gameMap);
      controller.setMap('game', map$.value);
    },
    toggle() {
      toggles$.next(toggles$.value.length > 0 ? [] : ['crouch']);
      const options = Object.fromEntries(toggles$.value.map((name) => [name, { toggle: true }]));
      controller.status().states.game.update({ options });
    },
    pause() {
      paused$.next(!paused$.value);
      // From the bottom up and back down, so that no layer gains a control on the way.
      if (paused$.value) for (const on$ of [gameOn$, carOn$, masterOn$]) on$.next(false);
      else for (const on$ of [masterOn$, ...(car$.value ? [carOn$] : []), gameOn$]) on$.next(true);
      controller[paused$.value ? 'pause' : 'resume']();
    },
  };
  let count = 0;
  raw$.subscribe(() => apply[changes[count++ % changes.length]]?.());
  playLive({ ...play, duration: play.duration + 20 }, clock, raw$, [16]);
  return [controlled, piped];
}

const ACTIONS = [
  ...Object.keys({ ...gameMap, ...carMap }),
  'charged',
  'dash',
  'again',
  'burst',
  'late',
  'sweep',
];
const READERS = [
  'pressed',
  'justPressed',
  'justReleased',
  'justCancelled',
  'value',
  'vector',
  'delta',
];

/** All that a game can read of each action. A pause takes its layers' controls in another order than the pipe. */
const seenIn = (state) =>
  JSON.stringify(
    ACTIONS.map((action) => [
      action,
      READERS.map((reader) => state[reader](action)),
      state.events
        .filter((event) => event.action === action && event.phase !== 'change')
        .map(({ phase }) => phase),
    ]),
  );

it('gives the same states as the pipe, with shared actions, resume and toggles', () =>
  forAll([anyPlay(), anySetup], (play, setup) => {
    const changes = setup.changes.map((change) => (change === 'pause' ? '' : change));
    const [controlled, piped] = playBoth(play, { ...setup, changes });
    expect(JSON.stringify(controlled)).toBe(JSON.stringify(piped));
  }));

it('gives the same states as the pipe through pauses', () =>
  forAll([anyPlay(), anySetup], (play, setup) => {
    const [controlled, piped] = playBoth(play, setup);
    expect(controlled.map(seenIn)).toEqual(piped.map(seenIn));
  }));

it('gives each player the same seat and the same states as the pipe', () =>
  forAll(
    [
      anyPlay({ pads: 3 }),
      anySetup,
      fc.constantFrom(
        { maxPlayers: 3 },
        {
          maxPlayers: 3,
          keyboardSeats: [
            ['KeyA', 'KeyD', 'Space'],
            ['KeyW', 'KeyS', 'Shift'],
          ],
        },
      ),
    ],
    (play, setup, players) => {
      const seen = (state) => [state.seats, ...[1, 2, 3].map((n) => seenIn(state.player(n)))];
      const [controlled, piped] = playBoth(play, setup, players);
      expect(controlled.map(seen)).toEqual(piped.map(seen));
    },
  ));

it("gives a handler of 'hold' what held emits", () =>
  forAll([anyPlay()], (play) => {
    const [clock, raw$, handled] = [new pad.GameClock(), new Subject(), []];
    const controller = pad.createController(gameMap, { clock, devices: () => raw$ });
    controller.on('fire', 'hold', (event) => handled.push(event));
    const hold$ = raw$.pipe(pad.bind(gameMap), pad.threshold(), pad.held(pad.ticks(60, clock)));
    const emitted = collect(hold$.pipe(pad.ofAction('fire'), pad.ofPhase('hold')));
    playLive(play, clock, raw$, [16]);
    expect(handled).toEqual(emitted);
  }));
