import type { Observable } from 'rxjs';
import { checkActionValue } from '../src/core/events/stage-order.js';
import { detectEdge, newEdges, type Edges } from '../src/core/mapping/edge-detector.js';
import type { ActionEvent, ActionValue, Having } from '../src/core/events/events.js';
import { pressPointsOf, type ThresholdOptions } from '../src/core/bindings/press-points.js';
import { staged } from '../src/streams/stage.js';
import { table } from '../src/core/support/table.js';

/**
 * Decides when a value is a press: at an absolute value of `press` (0.5) or more, until it falls
 * below `release` (0.75 × `press`). Other values are a `'change'`. It never alters a value.
 *
 * ```text
 * tenths        -3-5-4-9-3-0-
 * threshold()   -c-p-c-c-r-c-
 * ```
 */
export function threshold<Named extends string = never>(
  options: ThresholdOptions<Named> = {},
): <E extends ActionValue>(
  source: Observable<E> & Having<E['action'], NoInfer<Named>>,
) => Observable<ActionEvent<E['action']>> {
  const pointsOf = pressPointsOf(options);
  return (source) =>
    staged((stage) => {
      const { out } = stage;
      const byAction = table<Edges<string>>();
      stage.listen(source, (event) => {
        checkActionValue('threshold', event);
        const { action } = event;
        out.next(detectEdge((byAction[action] ??= newEdges(action, pointsOf(action))), event));
      });
    });
}
