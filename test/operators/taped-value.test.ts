import fc from 'fast-check';
import * as t from 'io-ts';
import * as pad from 'marblepad';
import { marbleTest, parseDiagram, printDiagram, runReplay } from 'marblepad/marbles';
import { BehaviorSubject, EMPTY, identity, map, merge, of, pipe, Subject, switchMap } from 'rxjs';
import { expect, it } from 'vitest';
import { playLive } from '../support/busy-game.js';
import { collect, key, recordingOf } from '../support/lanes.js';
import { forAll } from '../support/properties.js';
import { brief } from '../support/rig.js';

const [onJ, onP] = [pad.inputMap({ punch: 'KeyJ' }), pad.inputMap({ punch: 'KeyP' })];
const keys = pad.tapedValue('keys', onJ);
const isOpen = pad.tapedValue('menu', false);
const actions = pipe(
  keys.use((map$) => pad.bind(map$)),
  pad.threshold(),
);
const sent = (value, data) => collect(value.send(of(data)))[0];
const punches = (outputs) => outputs.filter(({ event }) => event.justPressed('punch')).length;

it('starts with the initial value, and changes where the change was sent', () =>
  marbleTest(({ raw, hot, expectLanes, expectSubscriptions }) => {
    const raw$ = raw(`
      KeyJ   -pr-p===r-pr
      KeyP   -pr-----pr--
    `);
    const map$ = hot('------m', { m: onP });
    expectLanes(merge(raw$, keys.send(map$)).pipe(actions), '^ 19ms !').toBe('punch  -pr-p-R-pr');
    expectSubscriptions(raw$.subscriptions).toBe('^ 19ms !');
  }));

it.each([
  ['a tape', (recording) => pad.orThrow(pad.encodeTape(recording))],
  ['JSON Lines', (recording) => pad.orThrow(pad.encodeJsonLines(recording))],
  ['a diagram', (recording) => parseDiagram(printDiagram(recording))],
])('replays a punch that was rebound to P, from %s', (_, stored) => {
  const [clock, raw$, chosen$, tape] = [
    new pad.GameClock(),
    new Subject(),
    new Subject(),
    pad.memoryTape(),
  ];
  const input = (source, on) => source.pipe(actions, pad.actionState(pad.ticks(60, on)));
  input(merge(raw$, keys.send(chosen$)).pipe(pad.record(tape, clock)), clock).subscribe();
  chosen$.next(onP);
  clock.advanceBy(5);
  raw$.next(key('KeyP'));
  clock.advanceBy(50);
  expect(punches(runReplay(stored(tape.recording()), { input }).outputs)).toBe(1);
});

it('replays values that change in clicks, ticks and timers, nested and inside a layer', () =>
  forAll(
    [
      fc.array(fc.tuple(fc.integer({ min: 0, max: 40 }), fc.constantFrom('KeyJ', 'KeyP', 'click'))),
      fc.array(fc.constantFrom('menu', 'keys', '', ''), { minLength: 1 }),
    ],
    (steps, inTicks) => {
      const input = (source, clock) => {
        const tick$ = pad.ticks(60, clock);
        const game = pipe(actions, pad.deriveAction('heavy', 'punch', pad.longPress(17, clock)));
        return source.pipe(
          isOpen.use((active) =>
            pad.priorityMerge({
              menu: { priority: 1, active, map: { accept: 'KeyJ' } },
              game: { priority: 0, through: pipe(game, pad.held(tick$)) },
            }),
          ),
          pad.actionState(tick$),
        );
      };
      const [clock, raw$, tape] = [new pad.GameClock(), new Subject(), pad.memoryTape()];
      const [open$, map$] = [new BehaviorSubject(false), new BehaviorSubject(onJ)];
      const live = [];
      input(
        merge(raw$, isOpen.send(open$), keys.send(map$)).pipe(pad.record(tape, clock)),
        clock,
      ).subscribe((state) => {
        const change = inTicks[live.push(state) % inTicks.length];
        if (change === 'menu') open$.next(!open$.value);
        if (change === 'keys') map$.next(map$.value === onJ ? onP : onJ);
      });
      const down = new Set();
      let time = 0;
      const events = steps.map(([wait, event]) => ({ time: (time += wait), event }));
      const next = (name) =>
        name === 'click'
          ? open$.next(!open$.value)
          : raw$.next(key(name, down.delete(name) ? 0 : +!!down.add(name)));
      playLive({ events, duration: time + 40 }, clock, { next }, [16, 7]);
      const replayed = runReplay(tape.recording(), { input }).outputs.map(({ event }) => event);
      expect(JSON.stringify(replayed.slice(0, live.length))).toBe(JSON.stringify(live));
    },
  ));

it('passes a change that a tick makes after the timers of that instant, as a replay does', () => {
  const [clock, open$, order] = [new pad.GameClock(), new Subject(), []];
  isOpen
    .send(open$)
    .pipe(pad.record(pad.memoryTape(), clock))
    .subscribe(() => order.push(`value at ${clock.now()}`));
  clock.schedule(() => open$.next(true), 10);
  clock.schedule(() => order.push('timer'), 10);
  clock.advanceBy(20);
  expect(order).toEqual(['timer', 'value at 10']);
});

it('tells a pipeline that joins a shared stream late', () => {
  const raw$ = new Subject();
  const shared$ = merge(raw$, keys.send(of(onP))).pipe(pad.shareInput());
  shared$.subscribe();
  const heard = collect(shared$.pipe(actions, map(brief)));
  raw$.next(key('KeyP'));
  expect(heard).toEqual(['punch press']);
});

it('starts each recording of a playback from the initial value', () => {
  const [clock, recording$] = [new pad.GameClock(), new Subject()];
  const heard = collect(recording$.pipe(pad.playback(clock), actions, map(brief)));
  recording$.next(recordingOf(9, [0, sent(keys, onP)]));
  clock.advanceBy(5);
  recording$.next(recordingOf(9, [1, key('KeyJ')]));
  clock.advanceBy(5);
  expect(heard).toEqual(['punch press']);
});

it("keeps the tape's value when a player takes over", () => {
  const input = (source, on) => source.pipe(actions, pad.actionState(pad.ticks(60, on)));
  const game = {
    input,
    start: () => 0,
    step: (count, state) => count + state.justPressed('punch'),
  };
  const [replay, live$] = [
    new pad.Replay(recordingOf(99, [0, sent(keys, onP)]), game),
    new Subject(),
  ];
  replay.seek(2);
  replay.takeOver(live$);
  live$.next(key('KeyP'));
  replay.advanceBy(50);
  expect(replay.state).toBe(1);
});

const pausable = (source, on) =>
  source.pipe(
    isOpen.use((open$) =>
      pipe(
        actions,
        pad.actionState(open$.pipe(switchMap((is) => (is ? EMPTY : pad.ticks(60, on))))),
      ),
    ),
  );

it('ends a replay whose tape ends in a pause', () => {
  const recording = recordingOf(99, [20, sent(isOpen, true)], [30, key('KeyJ')]);
  expect(runReplay(recording, { input: pausable }).outputs).toHaveLength(1);
});

it("leaves a pause out of the next tick's ms, live and in the replay", () => {
  const [clock, open$, tape, live] = [new pad.GameClock(), new Subject(), pad.memoryTape(), []];
  pausable(isOpen.send(open$).pipe(pad.record(tape, clock)), clock).subscribe(() =>
    live.push(clock.tickMs),
  );
  for (const isPaused of [true, false, true]) {
    clock.advanceBy(40);
    open$.next(isPaused);
  }
  const game = { input: pausable, start: () => [], step: (all, _, tick, ms) => [...all, ms] };
  expect([live, runReplay(tape.recording(), game).state]).toEqual(Array(2).fill([17, 16, 17, 16]));
});

it('refuses to be used after bind, where no value would reach it', () => {
  const input = (raw$) =>
    raw$.pipe(
      actions,
      isOpen.use(() => identity),
    );
  expect(() => runReplay(recordingOf(9, [1, key('KeyJ')]), { input })).toThrow(
    'use of "menu" must be before bind and assignPlayers',
  );
});

it('sends a value only when it differs, and gives the game a copy', () => {
  const level = pad.tapedValue('level', { n: 0 });
  const chosen = { n: 1 };
  const seen = [];
  const watch = (value$) => (value$.subscribe((value) => seen.push(value)), identity);
  const events = collect(level.send(of(chosen, { n: 1 })).pipe(level.use(watch)));
  chosen.n = 2;
  expect([events.length, seen]).toEqual([1, [{ n: 0 }, { n: 1 }]]);
});

it("refuses a tape's value that its codec does not accept", () => {
  const input = (raw$) =>
    raw$.pipe(
      pad
        .tapedValue('menu', false, t.boolean)
        .use((active) => pad.priorityMerge({ menu: { priority: 0, active, map: onJ } })),
    );
  expect(() => runReplay(recordingOf(9, [1, sent(isOpen, 'yes')]), { input })).toThrow(
    'menu: expected boolean, but found "yes".',
  );
});

it.each([
  [() => pad.tapedValue('day', new Date()), 'The taped value "day" must be plain JSON'],
  [() => pad.tapedValue('at', { x: NaN }), `The taped value "at"'s x must be plain JSON`],
  [() => pad.tapedValue('big', 'x'.repeat(2 ** 20)), 'length must be at most 1048576'],
  [() => pad.tapedValue(onJ), 'tapedValue: name must be text'],
  [() => keys.send(onP), 'send: the argument must be an RxJS Observable'],
])('throws at the call for a mistake: %#', (call, message) => expect(call).toThrow(message));
