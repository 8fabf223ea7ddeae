import type { SchedulerLike } from 'rxjs';
import { checkDuration } from '../src/core/support/check.js';
import { interactionOf } from '../src/core/interactions/interaction.js';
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
  return (source) =>
    staged((stage) => {
      const track = whilePressed(stage, scheduler, duration, (level) =>
        stage.out.next(interactionOf('longPress', level)),
      );
      stage.listen(source, track);
    });
}
