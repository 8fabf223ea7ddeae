import type { Observable, SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkDuration } from '../src/core/support/check.js';
import type { ActionEvent } from '../src/core/events/events.js';
import { interactionOf } from '../src/core/interactions/interaction.js';
import { checkScheduler, checkStream } from '../src/streams/argument-checks.js';
import type { InteractionOperator } from '../src/time/while-pressed.js';
import { staged } from '../src/streams/stage.js';

/**
 * Keeps each action's latest press, and fires it, once, if `ready$` emits less than `window` ms
 * later: a jump pressed just before landing. A cancellation drops the press.
 *
 * ```text
 * source           -pr------pr-------
 * ready$           ----t-t--------t--
 * inputBuffer(5)   ----x-------------
 * ```
 */
export function inputBuffer(
  window: number,
  ready$: Observable<unknown>,
  scheduler: SchedulerLike,
): InteractionOperator {
  checkDuration('inputBuffer: window', window);
  checkStream('inputBuffer: ready$', ready$);
  checkScheduler('inputBuffer', scheduler);
  return (source) =>
    staged((stage) => {
      const kept = new Map<string, { press: ActionEvent; time: number }>();
      stage.listen(source, (event) => {
        checkActionEvent('inputBuffer', event);
        if (event.phase === 'press' || event.cancelled) kept.delete(event.action);
        if (event.phase === 'press')
          kept.set(event.action, { press: event, time: scheduler.now() });
      });
      stage.follow(ready$, () => {
        if (kept.size === 0) return;
        for (const { press, time } of kept.values()) {
          if (scheduler.now() - time < window) stage.out.next(interactionOf('inputBuffer', press));
        }
        kept.clear();
      });
    });
}
