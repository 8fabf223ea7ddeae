import type { SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkDuration } from '../src/core/support/check.js';
import { interactionOf } from '../src/core/interactions/interaction.js';
import { PressedActions } from '../src/core/interactions/pressed-actions.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import type { InteractionOperator } from '../src/time/while-pressed.js';
import { staged } from '../src/streams/stage.js';

/**
 * Fires at a release that comes less than `window` ms after its press, unless it is cancelled.
 * With `longPress` of the same length, every finished press fires exactly one of the two.
 *
 * ```text
 * source        -p=r--p===r--p=B-    B: cancelled
 * quickTap(4)   ---x-------------
 * ```
 */
export function quickTap(window: number, scheduler: SchedulerLike): InteractionOperator {
  checkDuration('quickTap: window', window);
  checkScheduler('quickTap', scheduler);
  return (source) =>
    staged((stage) => {
      const pressed = new PressedActions((press) => ({ press, at: scheduler.now() }));
      stage.listen(source, (event) => {
        checkActionEvent('quickTap', event);
        const tap = pressed.track(event)?.data;
        const isLetGo = tap && event.phase === 'release' && !event.cancelled;
        if (isLetGo && scheduler.now() - tap.at < window) {
          stage.out.next(interactionOf('quickTap', tap.press));
        }
      });
    });
}
