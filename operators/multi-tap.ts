import type { SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkCount, checkDuration } from '../src/core/support/check.js';
import { interactionOf } from '../src/core/interactions/interaction.js';
import { TapCounter } from '../src/core/interactions/tap-counter.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import type { InteractionOperator } from '../src/time/while-pressed.js';
import { staged } from '../src/streams/stage.js';

/**
 * Fires at the `count`th press of an action, when each came less than `window` ms after the one
 * before and in the same direction. Then it counts afresh, as it does after a cancellation.
 *
 * ```text
 * source           -pr-pr-pr----pr-
 * multiTap(2, 5)   ----x-----------
 * ```
 */
export function multiTap(
  count: number,
  window: number,
  scheduler: SchedulerLike,
): InteractionOperator {
  checkCount('multiTap: count', count, 2);
  checkDuration('multiTap: window', window);
  checkScheduler('multiTap', scheduler);
  return (source) =>
    staged((stage) => {
      const counter = new TapCounter(count, window);
      stage.listen(source, (event) => {
        checkActionEvent('multiTap', event);
        if (counter.completes(event, scheduler.now()))
          stage.out.next(interactionOf('multiTap', event));
      });
    });
}
