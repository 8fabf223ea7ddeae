import type { SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkDuration } from '../src/core/support/check.js';
import { interactionOf } from '../src/core/interactions/interaction.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import { whilePressed, type InteractionOperator } from '../src/time/while-pressed.js';
import { staged } from '../src/streams/stage.js';

/**
 * Fires once, at the moment that an action has been down for `duration` ms. An earlier release or
 * cancellation fires nothing.
 *
 * ```text
 * source         -p==r--p=======r-
 * longPress(5)   ------------x----
 * ```
 */
export function longPress(duration: number, scheduler: SchedulerLike): InteractionOperator {
  checkDuration('longPress: duration', duration);
  checkScheduler('longPress', scheduler);
  return (source) =>
    staged((stage) => {
      const track = whilePressed(stage, scheduler, duration, (level) =>
        stage.out.next(interactionOf('longPress', level)),
      );
      stage.listen(source, (event) => {
        checkActionEvent('longPress', event);
        track(event);
      });
    });
}
