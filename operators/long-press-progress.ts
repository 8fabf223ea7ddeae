import type { Observable, SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkDuration } from '../src/core/support/check.js';
import type { ActionEvent, ActionValue } from '../src/core/events/events.js';
import { PressedActions } from '../src/core/interactions/pressed-actions.js';
import { checkScheduler, checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

/**
 * For a charge bar: at each tick, how much of `duration` ms an action has been down, up to 1. The
 * release brings it back to 0.
 *
 * ```text
 * source                  p============r-
 * tick$                   ----t---t---t--
 * longPressProgress(10)   ----4---8---pr-    in tenths; p: 1, r: 0
 * ```
 */
export function longPressProgress(
  duration: number,
  tick$: Observable<unknown>,
  scheduler: SchedulerLike,
): <E extends ActionEvent>(source: Observable<E>) => Observable<ActionValue<E['action']>> {
  checkDuration('longPressProgress: duration', duration);
  checkStream('longPressProgress: tick$', tick$);
  checkScheduler('longPressProgress', scheduler);
  return <E extends ActionEvent>(source: Observable<E>) =>
    staged<ActionValue<E['action']>>((stage) => {
      const { out } = stage;
      const pressed = new PressedActions<E['action'], { since: number; progress: number }>(() => ({
        since: scheduler.now(),
        progress: 0,
      }));
      stage.listen(source, (event) => {
        checkActionEvent('longPressProgress', event);
        const { action, cancelled } = event;
        if (!pressed.track(event)?.data.progress || event.phase !== 'release') return;
        out.next(cancelled ? { action, value: 0, cancelled } : { action, value: 0 });
      });
      stage.follow(tick$, () => {
        for (const { last, data } of pressed.all) {
          const value = Math.min((scheduler.now() - data.since) / duration, 1);
          if (value <= data.progress) continue;
          data.progress = value;
          out.next({ action: last.action, value });
        }
      });
    });
}
