import type { GameRun } from './game-run.js';
import { dateOn, exactMath, swapAll } from './globals.js';

/** The run whose `start` or `step` is being called. */
let current: GameRun | undefined;
let users = 0;
let restore: () => void;
/** The page's own functions, as they were at the last swap. */
let page: Pick<typeof globalThis, 'Date' | 'setTimeout' | 'setInterval' | 'clearTimeout'> &
  Record<'random' | 'now' | 'elapsed', () => number>;
let date: DateConstructor | undefined;

// A library may keep these and call them at any time, so outside a step each is the page's own.
const random = (): number => (current ?? page).random();
const now = (): number => (current ? current.epoch + current.time : page.now());
const elapsed = (): number => (current ? current.time : page.elapsed.call(performance));
const timerLike =
  (name: 'setTimeout' | 'setInterval') =>
  (callback: () => void, delay?: number, ...args: []): unknown =>
    current
      ? current.setTimer(callback, delay, args, name === 'setInterval')
      : page[name].call(globalThis, callback, delay, ...args);
const setOnce = /* @__PURE__ */ timerLike('setTimeout');
const setAgain = /* @__PURE__ */ timerLike('setInterval');
const clear = (id?: number): void =>
  void (current?.clearTimer(id) || page.clearTimeout.call(globalThis, id));

/** Until the returned function is called, the globals are those that follow `current`. */
export function standIn(): () => void {
  if (users++ === 0) {
    if (page?.Date !== Date) date = dateOn(Date, now);
    page = {
      Date,
      setTimeout,
      setInterval,
      clearTimeout,
      random: Math.random,
      now: Date.now,
      elapsed: (performance as { now: () => number }).now,
    };
    const swapBack = [
      swapAll(Math, exactMath),
      swapAll(Math, { random }),
      swapAll(Date, { now }),
      swapAll(performance, { now: elapsed }),
      swapAll(globalThis, {
        Date: date,
        setTimeout: setOnce,
        setInterval: setAgain,
        clearTimeout: clear,
        clearInterval: clear,
      }),
    ];
    restore = (): void => swapBack.forEach((undo) => undo());
  }
  return () => void (--users === 0 && restore());
}

export function during<T>(run: GameRun, work: () => T): T {
  const [outer, leave] = [current, standIn()];
  current = run;
  try {
    return work();
  } finally {
    current = outer;
    leave();
  }
}
