import { Subscription, type SchedulerAction, type SchedulerLike } from 'rxjs';

/**
 * A scheduler whose time starts now, and whose delays are whole milliseconds. A live run starts at
 * any time and its replay at 0, so sums of fractions would round differently in the two.
 */
export function runScheduler(scheduler: SchedulerLike): SchedulerLike {
  const start = scheduler.now();
  return {
    now: () => scheduler.now() - start,
    schedule<T>(work: (this: SchedulerAction<T>, state: T) => void, delay = 0, state?: T) {
      let running: SchedulerAction<T>;
      const action = Object.assign(new Subscription(), {
        schedule(next?: T, wait = 0): Subscription {
          running.schedule(next, wholeMs(wait));
          return action;
        },
      });
      function run(this: SchedulerAction<T>, given?: T): void {
        // eslint-disable-next-line @typescript-eslint/no-this-alias
        running = this;
        work.call(action, given!);
      }
      running = scheduler.schedule(run, wholeMs(delay), state) as SchedulerAction<T>;
      action.add(running);
      // `Alarm` reuses an action that can repeat without allocating.
      const { repeatsInPlace } = running as { repeatsInPlace?: true };
      return Object.assign(action, { repeatsInPlace });
    },
  };
}

const wholeMs = (delay: number): number => (delay > 0 ? Math.max(Math.round(delay), 1) : 0);
