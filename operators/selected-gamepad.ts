import type { option } from 'fp-ts';
import { distinctUntilChanged, map, NEVER, type Observable, type OperatorFunction } from 'rxjs';
import type { PadDevice } from '../src/core/controls/controls.js';
import type { RawInput } from '../src/core/events/events.js';
import { PadSelector, type PadSelectionOptions } from '../src/core/players/pad-selector.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

const optionOf = (pad: PadDevice | undefined): option.Option<PadDevice> =>
  pad === undefined ? { _tag: 'None' } : { _tag: 'Some', value: pad };

/**
 * Which pad `primaryGamepad` passes, given the same arguments: an fp-ts `Option`, at subscription
 * and at each change.
 *
 * ```text
 * pad0              ----p--r-
 * pad1              --p------
 * selectedGamepad   n-1-0--1-    n: none
 * ```
 */
export function selectedGamepad(
  choice$: Observable<PadDevice | null> = NEVER,
  options: PadSelectionOptions = {},
): OperatorFunction<RawInput, option.Option<PadDevice>> {
  checkStream('selectedGamepad: choice$', choice$);
  return (source) =>
    staged<PadDevice | undefined>((stage) => {
      let isSubscribed = false;
      const report = (): void => {
        if (isSubscribed) stage.out.next(selector.selected);
      };
      const selector = new PadSelector(options, report);
      stage.follow(choice$, (choice) => selector.choose(choice));
      stage.listen(
        source,
        (event) => selector.input(event),
        () => {
          isSubscribed = true;
          report();
          stage.out.complete();
        },
      );
      // After the source, which may tell at once of pads that are already there.
      isSubscribed = true;
      stage.run(report, undefined);
    }).pipe(distinctUntilChanged(), map(optionOf));
}
