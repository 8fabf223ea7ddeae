import type { Observable, SchedulerLike } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { checkDuration } from '../src/core/support/check.js';
import { CooldownGate } from '../src/core/interactions/cooldown-gate.js';
import type { ActionEvent } from '../src/core/events/events.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

/**
 * Drops a press, up to and with its release, that comes less than `duration` ms after the last
 * press of that action that passed.
 *
 * ```text
 * source        -pr-p===r-pr-
 * cooldown(6)   -pr-------pr-
 * ```
 */
export function cooldown(
  duration: number,
  scheduler: SchedulerLike,
): <E extends ActionEvent>(source: Observable<E>) => Observable<ActionEvent<E['action']>> {
  checkDuration('cooldown: duration', duration);
  checkScheduler('cooldown', scheduler);
  return (source) =>
    staged((stage) => {
      const gate = new CooldownGate(duration);
      stage.listen(source, (event) => {
        checkActionEvent('cooldown', event);
        const admitted = gate.admit(event, scheduler.now());
        if (admitted) stage.out.next(admitted);
      });
    });
}
