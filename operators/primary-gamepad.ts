import { NEVER, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import { ClaimSet } from '../src/core/layers/claim-set.js';
import type { PadDevice } from '../src/core/controls/controls.js';
import type { RawInput } from '../src/core/events/events.js';
import { PadSelector, type PadSelectionOptions } from '../src/core/players/pad-selector.js';
import { Router, type RoutedLayer } from '../src/core/layers/router.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

/**
 * Passes one pad, all other devices, and every `PadConnected`. That pad is the connected one with
 * the lowest index, until `choice$` names another; `null` returns to that. While a chosen pad is
 * gone, none passes. A change of pad is a change of layer: what the old one held is cancelled.
 *
 * ```text
 * pad0            ----p------
 * pad1            p----------
 * pad1.PadSouth   --p===r-pr-
 * passed          --p=L------    L: cancelled
 * ```
 */
export function primaryGamepad(
  choice$: Observable<PadDevice | null> = NEVER,
  options: PadSelectionOptions = {},
): MonoTypeOperatorFunction<RawInput> {
  checkStream('primaryGamepad: choice$', choice$);
  return (source) =>
    staged((stage) => {
      const layer = { observes: false, resume: false, claims: undefined };
      const passing: RoutedLayer = { ...layer, priority: 0, input: stage.out };
      const blocking: RoutedLayer = {
        ...layer,
        priority: 1,
        claims: new ClaimSet([]),
        input: { next: () => undefined },
      };
      const router = new Router([passing]);
      const selector: PadSelector = new PadSelector(options, () => {
        blocking.claims = new ClaimSet(
          [...selector.connected].filter((pad) => pad !== selector.selected),
        );
        router.claimsChanged();
      });
      router.activate([blocking, passing]);
      stage.follow(choice$, (choice) => selector.choose(choice));
      stage.listen(source, (event) => {
        const isConnection = event.control === 'PadConnected';
        if (isConnection) router.input(event);
        selector.input(event);
        if (!isConnection) router.input(event);
      });
    });
}
