import { filter, type Observable } from 'rxjs';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { check, checkOneOf } from '../src/core/support/check.js';
import { PHASES, type ActionEvent, type Phase } from '../src/core/events/events.js';

/**
 * Keeps the events of the given phases, and narrows their type.
 *
 * ```text
 * source             -p-c-r-p-
 * ofPhase('press')   -p-----p-
 * ```
 */
export function ofPhase<P extends Phase>(
  ...phases: readonly P[]
): <E extends ActionEvent>(
  source: Observable<E>,
) => Observable<E & { readonly phase: NoInfer<P> }> {
  check(phases.length > 0, 'ofPhase: the number of phases', 'at least 1', 0);
  for (const phase of phases) checkOneOf('ofPhase: phase', phase, PHASES);
  return <E extends ActionEvent>(source: Observable<E>) =>
    source.pipe(
      filter((event): event is E & { phase: P } => {
        checkActionEvent('ofPhase', event);
        return phases.includes(event.phase as P);
      }),
    );
}
