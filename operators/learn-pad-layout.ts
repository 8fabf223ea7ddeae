import { NEVER, type Observable, type OperatorFunction, type SchedulerLike } from 'rxjs';
import type { Device } from '../src/core/controls/controls.js';
import { PAD_BUTTONS } from '../src/core/controls/pad-buttons.js';
import type { RawInput } from '../src/core/events/events.js';
import { type LayoutControl, LayoutSurvey } from '../src/core/hardware/layout-survey.js';
import { type PadLayoutSpec, STICK_AXES } from '../src/core/hardware/pad-layout.js';
import { checkDuration } from '../src/core/support/check.js';
import { checkScheduler, checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';
import { Alarm } from '../src/time/alarm.js';

/** What to ask of the player, and at last the result, for `padLayout`. */
export type LayoutStep =
  | {
      readonly step: 'press';
      readonly control: LayoutControl;
      readonly index: number;
      readonly count: number;
    }
  | { readonly step: 'done'; readonly layout: PadLayoutSpec };

export interface LearnLayoutOptions {
  /** What to ask for, in order. Default: every standard control but the home button. */
  readonly controls?: readonly LayoutControl[];
  /** Skips the control that is being asked for. */
  readonly skip$?: Observable<unknown>;
  /** How long the pad must be still before an answer counts, in ms. Default: 150. */
  readonly settle?: number;
}

/**
 * Guides a player through a pad that has no standard layout. For each control they press it and let
 * go, or push the stick right or down and let go. A button that has been named already skips a
 * control. What the source tells at subscription, as `shareInput` does, is where the pad rests.
 *
 * ```text
 * PadButton2       -pr-------
 * PadAxis5         -----<>-<---
 * learnPadLayout   s---t-----(d|)    asks for south, then a trigger; settle: 2
 * ```
 */
export function learnPadLayout(
  device: Device,
  scheduler: SchedulerLike,
  {
    controls = [...PAD_BUTTONS.slice(0, 16), ...STICK_AXES],
    skip$ = NEVER,
    settle = 150,
  }: LearnLayoutOptions = {},
): OperatorFunction<RawInput, LayoutStep> {
  checkDuration('learnPadLayout: settle', settle);
  checkStream('learnPadLayout: skip$', skip$);
  checkScheduler('learnPadLayout', scheduler);
  return (source) =>
    staged((stage) => {
      const { out } = stage;
      const survey = new LayoutSurvey();
      let index = -1;
      const askNext = (): void => {
        survey.next();
        if (++index < controls.length)
          return out.next({
            step: 'press',
            control: controls[index],
            index,
            count: controls.length,
          });
        out.next({ step: 'done', layout: survey.result() });
        out.complete();
      };
      const judge = (): void => {
        if (survey.answers(controls[index])) askNext();
      };
      const alarm = new Alarm(scheduler, () => stage.run(judge, undefined));
      out.add(alarm);

      stage.listen(source, (event) => {
        if (event.device === device && survey.input(event, index < 0)) alarm.set(settle);
      });
      stage.run(askNext, undefined);
      stage.follow(skip$, askNext);
    });
}
