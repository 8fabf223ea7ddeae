import * as pad from 'marblepad';
import { readdirSync } from 'node:fs';
import * as rxjs from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { key, recordingOf } from '../support/lanes.js';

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
const timed = undefined;

/** Each operator, and the nth event of a source that makes it emit at once, if there is such a source. */
const OPERATORS = {
  actionState: [(clock, side$) => pad.actionState(side$), timed],
  activeDevice: [(clock, side$) => pad.activeDevice(map, side$), timed],
  assignPlayers: [(clock, leave$) => pad.assignPlayers({ leave: leave$ }), raw],
  autoRepeat: [(clock) => pad.autoRepeat(clock), action],
  bind: [() => pad.bind(map), raw],
  bindControls: [(clock, side$) => pad.bindControls(side$), raw],
  calibrate: [(clock, side$) => pad.calibrate(side$), raw],
  captureBinding: [(clock) => pad.captureBinding(clock, { timeout: 9 }), timed],
  cooldown: [(clock) => pad.cooldown(1, clock), (n) => ({ ...action(0), action: `a${n}` })],
  deriveAction: [() => pad.deriveAction('hop', 'jump', identity), action],
  fromSdl: [() => pad.fromSdl(), sdl],
  held: [(clock, side$) => pad.held(side$), action],
  inputBuffer: [(clock, side$) => pad.inputBuffer(5, side$, clock), timed],
  longPress: [(clock) => pad.longPress(5, clock), timed],
  longPressProgress: [(clock, side$) => pad.longPressProgress(5, side$, clock), timed],
  measurePads: [(clock, side$) => pad.measurePads(side$), timed],
  multiTap: [(clock) => pad.multiTap(2, 5, clock), action],
  ofAction: [() => pad.ofAction('jump'), action],
  ofPhase: [() => pad.ofPhase('press'), action],
  ofPlayer: [() => pad.ofPlayer(1), (n) => ({ type: 'input', player: 1, input: raw(n) })],
  playback: [(clock) => pad.playback(clock), timed],
  primaryGamepad: [(clock, side$) => pad.primaryGamepad(side$), raw],
  priorityMerge: [
    (clock, active) =>
      pad.priorityMerge({
        a: { priority: 0, through: identity },
        b: { priority: 1, active, through: identity },
      }),
    raw,
  ],
  quickTap: [(clock) => pad.quickTap(5, clock), action],
  record: [(clock) => pad.record({ write() {} }, clock), raw],
  sdlQuit: [() => pad.sdlQuit(), () => ({ type: 'SDL_QUIT' })],
  selectedGamepad: [(clock, side$) => pad.selectedGamepad(side$), connection],
  sequences: [
    (clock, facing) => pad.sequences({ a: { steps: ['jump'], gap: 5 } }, clock, { facing }),
    action,
  ],
  shareInput: [() => pad.shareInput(), raw],
  threshold: [() => pad.threshold(), value],
  toggle: [(clock, side$) => pad.toggle(side$), action],
  whenAll: [() => pad.whenAll({ jump: 'held' }), () => ({ pressed: () => true })],
};

it('lists every operator here', () => {
  const files = readdirSync('operators').filter((name) => name.endsWith('.ts'));
  const names = files.map((file) => file.slice(0, -3).replace(/-(.)/g, (_, a) => a.toUpperCase()));
  expect(Object.keys(OPERATORS).sort()).toEqual(names.sort());
});

it('exports no name that RxJS exports', () => {
  expect(Object.keys(pad).filter((name) => name in rxjs)).toEqual([]);
});

describe.each(Object.entries(OPERATORS))('%s', (name, [operatorOf, nth]) => {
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
    source.next(name === 'playback' ? recordingOf(9) : (nth ?? action)(0));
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

  if (nth && name !== 'selectedGamepad') {
    it('stops a synchronous source', () => {
      let sent = 0;
      const source = new Observable((subscriber) => {
        while (!subscriber.closed && sent < 1000) subscriber.next(nth(sent++));
      });
      expect(observe(source, NEVER, take(3)).next).toHaveBeenCalledTimes(3);
      expect(sent).toBeLessThan(15);
    });
  }

  if (nth) {
    it('keeps its state per subscription', () => {
      const operator = operatorOf(new pad.GameClock(), NEVER);
      const outputs = () => {
        const seen = [];
        rxjs
          .from([0, 1, 2, 3, 4].map(nth))
          .pipe(operator)
          .subscribe((event) => seen.push(JSON.stringify(event)));
        return seen;
      };
      const first = outputs();
      expect(first).not.toEqual([]);
      expect(outputs()).toEqual(first);
    });
  }
});
