import * as pad from 'marblepad';
import { readdirSync } from 'node:fs';
import * as rxjs from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { collect, key, recordingOf } from '../support/lanes.js';

const { EMPTY, identity, NEVER, Observable, Subject, take, throwError } = rxjs;
const map = pad.inputMap({ jump: 'Space' });
const raw = (n) => key('Space', (n + 1) % 2);
const value = (n) => ({ action: 'jump', value: (n + 1) % 2 });
const action = (n) => ({ ...value(n), phase: n % 2 ? 'release' : 'press' });
const sdl = (n) => ({ type: n % 2 ? 'SDL_KEYUP' : 'SDL_KEYDOWN', scancode: 44 });
const connection = (n) => ({
  device: 'pad0',
  control: 'PadConnected',
  value: (n + 1) % 2,
  id: 'pad',
});
/**
 * Each operator, and the nth event of a source that makes it emit. After each event its side stream
 * gives what the third entry says, and 10 ms pass.
 */
const OPERATORS = {
  actionState: [(clock, side$) => pad.actionState(side$), action, 'tick'],
  activeDevice: [
    (clock, side$) => pad.activeDevice(map, side$),
    (n) => ({ ...raw(0), device: `pad${n}` }),
    'tick',
  ],
  assignPlayers: [(clock, leave$) => pad.assignPlayers({ leave: leave$ }), raw],
  autoRepeat: [(clock) => pad.autoRepeat(clock), action],
  bind: [() => pad.bind(map), raw],
  bindControls: [(clock, side$) => pad.bindControls(side$), raw],
  calibrate: [(clock, side$) => pad.calibrate(side$), raw],
  captureBinding: [(clock) => pad.captureBinding(clock, { timeout: 99 }), raw],
  cooldown: [(clock) => pad.cooldown(1, clock), (n) => ({ ...action(0), action: `a${n}` })],
  deriveAction: [() => pad.deriveAction('hop', 'jump', identity), action],
  fromSdl: [() => pad.fromSdl(), sdl],
  held: [(clock, side$) => pad.held(side$), action],
  inputBuffer: [(clock, side$) => pad.inputBuffer(5, side$, clock), action, 'ready'],
  inTicks: [
    (clock, side$) => pad.inTicks(side$, (ticks) => pad.longPress(1, ticks)),
    action,
    'tick',
  ],
  motionSinceTick: [
    (clock, side$) => pad.motionSinceTick('jump', side$),
    (n) => ({ ...value(2 * n), delta: true }),
  ],
  withCounts: [() => pad.withCounts(), () => ({ active: [], events: [] })],
  learnPadLayout: [
    (clock, skip$) => pad.learnPadLayout('pad0', clock, { skip$ }),
    (n) => ({ device: 'pad0', control: 'PadButton0', value: (n + 1) % 2 }),
    'skip',
  ],
  longPress: [(clock) => pad.longPress(5, clock), action],
  longPressProgress: [
    (clock, side$) => pad.longPressProgress(5, side$, clock),
    (n) => ({ ...action(0), action: `a${n}` }),
    'tick',
  ],
  measurePads: [(clock, side$) => pad.measurePads(side$), connection, 'next'],
  multiTap: [(clock) => pad.multiTap(2, 50, clock), action],
  ofAction: [() => pad.ofAction('jump'), action],
  ofPhase: [() => pad.ofPhase('press'), action],
  ofPlayer: [() => pad.ofPlayer(1), (n) => ({ type: 'input', player: 1, input: raw(n) })],
  perPlayer: [
    (clock, side$) => pad.perPlayer(() => rxjs.pipe(pad.bind(map), pad.threshold()), side$),
    (n) => ({ type: 'input', player: 1, input: raw(n) }),
    'tick',
  ],
  playback: [(clock) => pad.playback(clock), (n) => recordingOf(9, [1, raw(n)])],
  primaryGamepad: [(clock, side$) => pad.primaryGamepad(side$), raw],
  priorityMerge: [
    (clock, active) =>
      pad.priorityMerge({
        a: { priority: 0, through: identity },
        b: { priority: 1, active, through: identity },
      }),
    raw,
  ],
  quickTap: [(clock) => pad.quickTap(50, clock), action],
  record: [(clock) => pad.record({ write() {} }, clock), raw],
  sdlQuit: [() => pad.sdlQuit(), () => ({ type: 'SDL_QUIT' })],
  selectedGamepad: [(clock, side$) => pad.selectedGamepad(side$), connection],
  sequences: [
    (clock, facing) => pad.sequences({ a: { steps: ['jump'], gap: 5 } }, clock, { facing }),
    action,
  ],
  shareInput: [() => pad.shareInput(), raw],
  tapedValue: [() => pad.tapedValue('keys', map).use((map$) => pad.bind(map$)), raw],
  threshold: [() => pad.threshold(), value],
  toggle: [(clock, side$) => pad.toggle(side$), action],
  whenAll: [() => pad.whenAll({ jump: 'held' }), () => ({ pressed: () => true, events: [] })],
};

it('lists every operator here', () => {
  const files = readdirSync('operators').filter((name) => name.endsWith('.ts'));
  const names = files.map((file) => file.slice(0, -3).replace(/-(.)/g, (_, a) => a.toUpperCase()));
  expect(Object.keys(OPERATORS).sort()).toEqual(names.sort());
});

it('exports no name that RxJS exports', () => {
  expect(Object.keys(pad).filter((name) => name in rxjs)).toEqual([]);
});

describe.each(Object.entries(OPERATORS))('%s', (name, [operatorOf, nth, beat]) => {
  /** A source that does not return until it is stopped, or has sent `most` events. */
  function synchronous(clock, side$, most) {
    const source = new Observable((subscriber) => {
      for (source.sent = 0; !subscriber.closed && source.sent < most; clock.advanceBy(10)) {
        subscriber.next(nth(source.sent++));
        if (beat) side$.next(beat);
      }
    });
    return source;
  }

  function observe(source, side$ = NEVER, ...more) {
    const clock = new pad.GameClock();
    const observer = { next: vi.fn(), error: vi.fn(), complete: vi.fn() };
    const subscription = source.pipe(operatorOf(clock, side$), ...more).subscribe(observer);
    return { ...observer, subscription, clock };
  }

  it('passes an error on', () => {
    expect(observe(throwError(() => 'broken')).error.mock.calls).toEqual([['broken']]);
  });

  it('completes with an empty source', () => {
    expect(observe(EMPTY).complete).toHaveBeenCalledOnce();
  });

  it('leaves no subscription and no timer behind', () => {
    const [source, side$] = [new Subject(), new Subject()];
    const { subscription, clock } = observe(source, side$);
    source.next(nth(0));
    subscription.unsubscribe();
    expect([source.observed, side$.observed, clock.actions]).toEqual([false, false, []]);
  });

  if (operatorOf.length > 1) {
    it('fails with its side stream, and outlives its completion', () => {
      expect(
        observe(
          NEVER,
          throwError(() => 'broken'),
        ).error.mock.calls,
      ).toEqual([['broken']]);
      expect(observe(NEVER, EMPTY).subscription.closed).toBe(false);
    });
  }

  it('stops a synchronous source', () => {
    const [clock, side$, start$] = [new pad.GameClock(), new Subject(), new Subject()];
    const source = synchronous(clock, side$, 1000);
    // These take what comes at subscription for the past, or join their side stream after it.
    const isLate = beat || name === 'selectedGamepad' || name === 'captureBinding';
    const started = isLate ? start$.pipe(rxjs.mergeMap(() => source)) : source;
    const seen = collect(started.pipe(operatorOf(clock, side$), take(3)));
    start$.next();
    expect(seen).toHaveLength(name === 'captureBinding' ? 1 : 3);
    expect(source.sent).toBeLessThan(15);
  });

  it('keeps its state per subscription', () => {
    const [clock, side$, source] = [new pad.GameClock(), new Subject(), new Subject()];
    const operator = operatorOf(clock, side$);
    const outputs = () => {
      const seen = [];
      const subscription = source
        .pipe(operator)
        .subscribe((event) => seen.push(JSON.stringify(event)));
      synchronous(clock, side$, 5).subscribe((event) => source.next(event));
      subscription.unsubscribe();
      return seen;
    };
    const first = outputs();
    expect(first).not.toEqual([]);
    expect(outputs()).toEqual(first);
  });
});
