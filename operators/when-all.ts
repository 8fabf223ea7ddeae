import { filter, type Observable } from 'rxjs';
import { checkState } from '../src/core/events/stage-order.js';
import type { ActionState } from '../src/core/frames/action-state.js';
import { check } from '../src/core/support/check.js';
import { allHold, listConditions, type Conditions } from '../src/core/frames/conditions.js';
import type { Having } from '../src/core/events/events.js';

/**
 * Keeps the ticks in which every condition holds.
 *
 * ```text
 * Shift                                                 ---p=======
 * MouseLeft                                             pr---pr----
 * ticks                                                 --t-t--t--t
 * whenAll({ Shift: 'held', MouseLeft: 'justPressed' })  -------t---
 * ```
 */
export function whenAll<Named extends string>(
  conditions: Conditions<Named>,
): <A extends string>(
  source: Observable<ActionState<A>> & Having<A, NoInfer<Named>>,
) => Observable<ActionState<A>> {
  const list = listConditions<string>('whenAll', conditions);
  check(list.length > 0, 'whenAll: the number of conditions', 'at least 1', 0);
  return (source) =>
    source.pipe(
      filter((state) => {
        checkState('whenAll', state);
        return allHold<string>(state, list);
      }),
    );
}
