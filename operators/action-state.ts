import type { Observable } from 'rxjs';
import type { ActionEvent } from '../src/core/events/events.js';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import type { ActionState } from '../src/core/frames/action-state.js';
import { FrameBuilder } from '../src/core/frames/frame-builder.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';
import { emitAtTicks } from '../src/streams/tick-states.js';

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
  checkStream('actionState: tick$', tick$);
  return <E extends ActionEvent>(source: Observable<E>) =>
    staged<ActionState<E['action']>>((stage) => {
      const builder = new FrameBuilder<E['action']>();
      emitAtTicks(stage, source, tick$, {
        add(event): void {
          checkActionEvent('actionState', event);
          builder.add(event);
        },
        hasUnseenInput: () => builder.hasUnseenInput,
        tick: () => builder.tick(),
      });
    });
}
