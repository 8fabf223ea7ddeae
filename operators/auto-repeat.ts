import type { SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkDuration } from '../src/core/support/check.js';
import { interactionOf } from '../src/core/interactions/interaction.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import { whilePressed, type InteractionOperator } from '../src/time/while-pressed.js';
import { staged } from '../src/streams/stage.js';

export interface AutoRepeatOptions {
  /** From the press to the first repeat, in ms. Default: 400. */
  readonly delay?: number;
  /** Between repeats, in ms. Default: 100. */
  readonly interval?: number;
}

/**
 * For menus: fires at a press, again after `delay` ms, and then every `interval` ms while it lasts.
 *
 * ```text
 * source                               -p========r--
 * autoRepeat(delay: 4, interval: 2)    -x---x-x-x---
 * ```
 */
export function autoRepeat(
  scheduler: SchedulerLike,
  { delay = 400, interval = 100 }: AutoRepeatOptions = {},
): InteractionOperator {
  checkDuration('autoRepeat: delay', delay);
  checkDuration('autoRepeat: interval', interval);
  checkScheduler('autoRepeat', scheduler);
  return (source) =>
    staged((stage) => {
      const track = whilePressed(stage, scheduler, delay, (level, alarm) => {
        alarm.set(interval);
        stage.out.next(interactionOf('autoRepeat', level));
      });
      stage.listen(source, (event) => {
        checkActionEvent('autoRepeat', event);
        track(event);
        if (event.phase === 'press') stage.out.next(interactionOf('autoRepeat', event));
      });
    });
}
