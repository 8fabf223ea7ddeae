import { Subscription, type Observable, type VirtualAction } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import type { TimedEvent } from '../src/core/events/recording.js';
import type { Observed } from './diagram/compare.js';

/** How long past the last frame drawn a stream is watched. Without a limit, `ticks` would never end. */
const OVERRUN_MS = 60_000;
/** How often the watch is then extended to the latest timer that is still pending, and how far. */
const MAX_EXTENSIONS = 10;
const MAX_EXTENSION_MS = 3_600_000;
/** The state of the timers that end a watch, which no other watch must wait for. */
const END_OF_WATCH = {};

/** An action's `delay` is the time at which it is due. */
type Queued = Pick<VirtualAction<unknown>, 'delay' | 'state'>;

function latestTimerOf(scheduler: TestScheduler): number | undefined {
  const queue: Queued[] = scheduler.actions;
  return queue.findLast(({ state }) => state !== END_OF_WATCH)?.delay;
}

/**
 * Subscribes as the subscription marble says, and fills the result as the scheduler is flushed.
 * `lastFrame` is called then, when the test has drawn all its diagrams.
 */
export function watch(
  source: Observable<unknown>,
  marble: string | undefined,
  scheduler: TestScheduler,
  lastFrame: () => number,
): Observed {
  const { subscribedFrame, unsubscribedFrame } = TestScheduler.parseMarblesAsSubscriptions(
    marble ?? '^',
    true,
  );
  if (subscribedFrame < Infinity && unsubscribedFrame < subscribedFrame)
    throw new RangeError('expectLanes: the subscription marble has "!" before "^".');
  const observed: { events: TimedEvent<unknown>[]; end?: Observed['end'] } = { events: [] };
  const start = scheduler.now();
  const watching = new Subscription();
  const finish = (symbol: string, error?: unknown): void => {
    observed.end = { time: scheduler.now() - start, symbol, error };
    watching.unsubscribe();
  };
  const stopAt = (time: number, extensions: number): void => {
    const stop = (): void => {
      const due = extensions > 0 ? latestTimerOf(scheduler) : undefined;
      if (due === undefined) return watching.unsubscribe();
      if (due - time <= MAX_EXTENSION_MS) return stopAt(due + 1, extensions - 1);
      throw new Error(
        `expectLanes: a timer is due at ${due - start} ms, over an hour after the last frame drawn. Draw that far, or end the check with a subscription marble such as '^ 5s !'.`,
      );
    };
    watching.add(scheduler.schedule(stop, Math.max(time - scheduler.now(), 0), END_OF_WATCH));
  };
  const subscribe = (): void => {
    if (unsubscribedFrame < Infinity) stopAt(start + unsubscribedFrame, 0);
    else stopAt(Math.max(start + lastFrame(), scheduler.now()) + OVERRUN_MS, MAX_EXTENSIONS);
    watching.add(
      source.subscribe({
        next: (event) => observed.events.push({ time: scheduler.now() - start, event }),
        error: (error) => finish('#', error),
        complete: () => finish('|'),
      }),
    );
  };
  scheduler.schedule(subscribe, subscribedFrame < Infinity ? subscribedFrame : 0);
  return observed;
}
