import type { Observable } from 'rxjs';
import type { ActionEvent } from '../src/core/events/events.js';
import type { ActionState } from '../src/core/frames/action-state.js';
import { FrameBuilder } from '../src/core/frames/frame-builder.js';
import { LastTick } from '../src/core/frames/last-tick.js';
import { staged } from '../src/streams/stage.js';

/**
 * Emits one immutable state per tick. Each edge shows in exactly one: a tap between two ticks is
 * `justPressed` and `justReleased`, and not `pressed`. An idle tick emits the previous state again.
 *
 * It completes with its source, after one more tick if input is still unseen.
 *
 * ```text
 * source        -pr--p---r|
 * tick$         ---t---t---t
 * actionState   ---a---b---(c|)    a: a tap, b: justPressed, c: justReleased
 * ```
 */
export function actionState(
  tick$: Observable<unknown>,
): <E extends ActionEvent>(source: Observable<E>) => Observable<ActionState<E['action']>> {
  return <E extends ActionEvent>(source: Observable<E>) =>
    staged<ActionState<E['action']>>((stage) => {
      const { out } = stage;
      const builder = new FrameBuilder<E['action']>();
      let haveTicksEnded = false;
      const lastTick = new LastTick(() => builder.hasUnseenInput && !haveTicksEnded);
      // The source comes first, so that the holds of an upstream `held` land in their own tick.
      stage.listen(
        source,
        (event) => {
          if (!haveTicksEnded) builder.add(event);
        },
        () => lastTick.inputEnded(() => out.complete()),
      );
      stage.listen(
        tick$,
        () => {
          out.next(builder.tick());
          lastTick.check();
        },
        () => {
          haveTicksEnded = true;
          lastTick.check();
        },
      );
    });
}
