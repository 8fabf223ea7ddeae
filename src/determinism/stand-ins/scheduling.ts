import { check } from '../../core/support/check.js';
import type { GameRun } from '../game-run.js';
import { currentRun } from '../scope.js';
import { replaceInRun, Slot, type Callable, type Swap } from './slot.js';
import { installTimerMethods } from './timer-methods.js';

/** A tape from before format version 3 was played with the page's own function. */
const deferSwap = (
  key: string,
  defer: (run: GameRun, task: Callable, args: unknown[]) => unknown,
): Swap =>
  replaceInRun(globalThis, '', key, (run, args, real) => {
    if (run.settings.isOld) return real.apply(globalThis, args);
    const [task, ...rest] = args;
    if (typeof task !== 'function')
      check(false, `In a deterministic game, what ${key} calls`, 'a function', task);
    return defer(run, task as Callable, rest);
  });

const nextTick = (key: string, argumentsOf: (args: unknown[]) => unknown[]): Swap =>
  deferSwap(key, (run, task, args) => {
    installTimerMethods();
    return run.timers.setForNextTick(key, () => task(...argumentsOf(args)));
  });

const clearSwap = (key: string): Swap =>
  new Slot(globalThis, key, (slot) => (given: unknown): void => {
    const run = currentRun();
    // Before format version 3, an id as text cleared nothing.
    const isCoerced = typeof given === 'string' ? !run?.settings.isOld : given instanceof Number;
    const id = isCoerced ? Number(given) : given;
    if (run?.timers.hasIssued(id)) run.timers.clear(id);
    else slot.real.call(globalThis, given);
  });

/** Each way to have a function called later. In a run it is called on game time, inside `start` or `step`. */
export const schedulingSwaps = (): Swap[] => [
  ...['setTimeout', 'setInterval'].map((key) =>
    replaceInRun(globalThis, '', key, (run, [callback, delay, ...args]) => {
      installTimerMethods();
      return run.timers.set(key, run.time, callback, delay, args);
    }),
  ),
  nextTick('setImmediate', (args) => args),
  nextTick('requestAnimationFrame', () => [currentRun()!.time]),
  nextTick('requestIdleCallback', () => [{ didTimeout: true, timeRemaining: (): number => 0 }]),
  deferSwap('queueMicrotask', (run, task) => run.queueMicrotask(task)),
  ...[
    'clearTimeout',
    'clearInterval',
    'clearImmediate',
    'cancelAnimationFrame',
    'cancelIdleCallback',
  ].map(clearSwap),
];
