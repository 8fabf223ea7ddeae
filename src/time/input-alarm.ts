import type { SchedulerLike } from 'rxjs';
import { Alarm } from './alarm.js';
import type { QueuedAction } from './game-clock.js';

/** Registered, so that the ESM and the CJS build recognise each other's actions. */
const INPUT = /* @__PURE__ */ Symbol.for('marblepad.input');

/** Whether a timer that is not itself input is still to run at this instant. */
function isTimerDue(scheduler: SchedulerLike): boolean {
  const { actions, frame } = scheduler as { actions?: QueuedAction[]; frame?: number };
  if (!actions || frame === undefined) return false;
  for (let index = 0; index < actions.length && actions[index].delay <= frame; index++) {
    if (actions[index].state !== INPUT) return true;
  }
  return false;
}

/**
 * An alarm that fires after all the timers of its instant, which is when live input arrives. It
 * never yields to another input alarm, or two replays would wait for each other for ever.
 */
export function inputAlarm(scheduler: SchedulerLike, callback: () => void): Alarm {
  const run = (): void => (isTimerDue(scheduler) ? alarm.set(0) : callback());
  const alarm = new Alarm(scheduler, run, INPUT);
  return alarm;
}
