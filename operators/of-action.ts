import { filter, type Observable } from 'rxjs';
import { checkActionValue } from '../src/core/events/stage-order.js';
import { check } from '../src/core/support/check.js';
import type { ActionValue, Having } from '../src/core/events/events.js';

/**
 * Keeps the events of the given actions, and narrows their type.
 *
 * ```text
 * jump               -p---r-
 * fire               --pr---
 * ofAction('jump')   -p---r-
 * ```
 */
export function ofAction<Named extends string>(
  ...actions: readonly Named[]
): <E extends ActionValue>(
  source: Observable<E> & Having<E['action'], NoInfer<Named>>,
) => Observable<E & { readonly action: NoInfer<Named> }> {
  check(actions.length > 0, 'ofAction: the number of actions', 'at least 1', 0);
  const wanted = new Set<string>(actions);
  return <E extends ActionValue>(source: Observable<E>) =>
    source.pipe(
      filter((event): event is E & { action: Named } => {
        checkActionValue('ofAction', event);
        return wanted.has(event.action);
      }),
    );
}
