import type { Observable, OperatorFunction } from 'rxjs';
import type { Calibration } from '../src/core/hardware/calibration.js';
import type { RawInput } from '../src/core/events/events.js';
import { PadSurvey } from '../src/core/hardware/pad-survey.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

/** What to ask of the player, and at last the result. */
export type CalibrationStep =
  | { readonly step: 'sweep' | 'centre' }
  | { readonly step: 'done'; readonly calibration: Calibration };

/**
 * Guides the calibration of every connected pad. `'sweep'`: move each stick and trigger to its
 * ends. `'centre'`: let go. `next$` moves on a step. In the result, axes that moved replace those
 * of `previous`, and the rest stay. Give it input that is not yet calibrated.
 *
 * ```text
 * next$         -----n----n
 * measurePads   s----c----(d|)
 * ```
 */
export function measurePads(
  next$: Observable<unknown>,
  previous: Calibration = {},
): OperatorFunction<RawInput, CalibrationStep> {
  checkStream('measurePads: next$', next$);
  return (source) =>
    staged((stage) => {
      const { out } = stage;
      const survey = new PadSurvey();
      let isSwept = false;
      out.next({ step: 'sweep' });
      stage.listen(source, (event) => survey.input(event));
      stage.follow(next$, () => {
        if (isSwept) {
          out.next({ step: 'done', calibration: survey.result(previous) });
          out.complete();
        } else {
          isSwept = true;
          out.next({ step: 'centre' });
        }
      });
    });
}
