import type { Observable } from 'rxjs';
import { EdgeDetector } from '../src/core/edge-detector.js';
import type { ActionEvent, ActionValue, Having } from '../src/core/events.js';
import { resolvePressPoints, type PressPoints } from '../src/core/press-points.js';
import { staged } from './support/stage.js';

export interface ThresholdOptions<Named extends string = string> extends PressPoints {
  /** Other points for some actions. An action that sets `press` alone gets 0.75 of it as `release`. */
  readonly actions?: { readonly [A in Named]?: PressPoints };
}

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
  const usual = resolvePressPoints('threshold', options);
  const special = new Map<string, Required<PressPoints>>();
  for (const [action, points] of Object.entries<PressPoints | undefined>(options.actions ?? {})) {
    const given = { press: usual.press, ...points };
    special.set(action, resolvePressPoints(`threshold: ${action}`, given));
  }
  return (source) =>
    staged((stage) => {
      const { out } = stage;
      const detector = new EdgeDetector((action) => special.get(action) ?? usual);
      stage.listen(source, (event) => out.next(detector.detect(event)));
    });
}
