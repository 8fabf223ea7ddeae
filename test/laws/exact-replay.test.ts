import fc from 'fast-check';
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import {
  debounceTime,
  map,
  merge,
  observeOn,
  of,
  startWith,
  Subject,
  switchMap,
  timer,
  VirtualTimeScheduler,
} from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, it } from 'vitest';
import { anyPlay, busyGame, playLive } from '../support/busy-game.js';
import { collect, key } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

function watch(raw$, scheduler) {
  const tick$ = pad.ticks(60, scheduler);
  const action$ = busyGame(raw$.pipe(pad.shareInput()), scheduler).pipe(pad.shareInput());
  const named = (name) => map((value) => [name, value]);
  const log = [];
  merge(
    action$.pipe(pad.held(tick$), pad.actionState(tick$), named('state')),
    action$.pipe(debounceTime(17, scheduler), named('debounced')),
    action$.pipe(observeOn(scheduler), named('observed')),
    action$.pipe(
      switchMap(() => timer(20, scheduler)),
      named('timer'),
    ),
    action$.pipe(pad.longPressProgress(200, tick$, scheduler), named('progress')),
    action$.pipe(pad.toggle(), named('toggled')),
  ).subscribe((entry) => log.push(JSON.stringify([scheduler.now(), entry])));
  return log;
}

function replayOn(scheduler, recording, run) {
  let log;
  run(() => (log = watch(of(recording).pipe(pad.playback(scheduler)), scheduler)));
  return log;
}

const frameLengths = fc.array(fc.double({ min: 0.3, max: 70, noNaN: true }), { minLength: 1 });

it('gives the same output live, on a VirtualTimeScheduler and in TestScheduler.run', () =>
  forAll([anyPlay({ maxWait: 120 }), frameLengths], (play, steps) => {
    const [clock, raw$, tape] = [new pad.GameClock(), new Subject(), pad.memoryTape()];
    const live = watch(raw$.pipe(pad.record(tape, clock)), clock);
    playLive({ ...play, duration: play.duration + 1 }, clock, raw$, steps);
    raw$.complete();
    clock.advanceBy(100);

    const recording = pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(tape.recording()))));
    const virtual = new VirtualTimeScheduler();
    const test = new TestScheduler(() => undefined);
    expect(replayOn(virtual, recording, (start) => start() && virtual.flush())).toEqual(live);
    expect(replayOn(test, recording, (start) => test.run(start))).toEqual(live);
  }));

it('gives each tick the same input when recorded with 30 ms frames and replayed with 20 ms ones', () =>
  forAll(
    [anyPlay()],
    (recording) => {
      const [slow, fast, raw$] = [new pad.GameClock(), new pad.GameClock(), new Subject()];
      const live = watch(raw$, slow);
      playLive({ ...recording, duration: recording.duration + 1 }, slow, raw$, [30]);
      raw$.complete();
      slow.advanceBy(100);

      const played = { ...recording, duration: recording.duration + 1 };
      const replayed = watch(of(played).pipe(pad.playback(fast)), fast);
      while (fast.now() < slow.now()) fast.advanceBy(20);
      expect(replayed).toEqual(live);
    },
    30,
  ));

it.each([
  ['is held at the start', (raw$) => raw$.pipe(startWith(key('Space')))],
  ['comes before the first frame', (raw$) => raw$],
])('replays a key that %s, in a pipeline with a timer of 0', (_, withHeld) => {
  const input = (raw$, clock) =>
    raw$.pipe(
      pad.priorityMerge({
        game: {
          priority: 0,
          active: timer(0, clock).pipe(map(() => true)),
          through: pad.bind({ jump: 'Space' }),
        },
      }),
    );
  const [clock, raw$, tape] = [new pad.GameClock(), new Subject(), pad.memoryTape()];
  const live = collect(input(withHeld(raw$).pipe(pad.record(tape, clock)), clock));
  raw$.next(key('Space'));
  clock.advanceBy(20);
  expect(live).toEqual([{ action: 'jump', value: 1 }]);
  expect(runReplay(tape.recording(), { input }).outputs.map(({ event }) => event)).toEqual(live);
});
