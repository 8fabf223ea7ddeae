import type { Observable } from 'rxjs';
import type { ActionValue, Having, Vector } from '../src/core/events/events.js';
import { checkActionValue } from '../src/core/events/stage-order.js';
import { ZERO } from '../src/core/frames/action-state.js';
import { withMotion } from '../src/core/frames/action-track.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

/**
 * For a camera that turns at every display frame: an action's motion that no tick has shown yet. Draw
 * the world's angle plus this. Each tick takes it back to zero, as the world's angle takes it over.
 *
 * ```text
 * look              -3-4---2---
 * tick$             -----t----t
 * motionSinceTick   -3-7-0-2--0
 * ```
 */
export function motionSinceTick<Named extends string>(
  action: Named,
  tick$: Observable<unknown>,
): <E extends ActionValue>(
  source: Observable<E> & Having<E['action'], NoInfer<Named>>,
) => Observable<Vector> {
  checkStream('motionSinceTick: tick$', tick$);
  return (source) =>
    staged((stage) => {
      let sum = ZERO;
      stage.listen(source, (event) => {
        checkActionValue('motionSinceTick', event);
        if (event.delta && event.action === action) stage.out.next((sum = withMotion(sum, event)));
      });
      stage.follow(tick$, () => {
        if (sum !== ZERO) stage.out.next((sum = ZERO));
      });
    });
}
