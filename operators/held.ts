import type { Observable } from 'rxjs';
import type { ActionEvent } from '../src/core/events/events.js';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { ActionTrack } from '../src/core/frames/action-track.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';

/**
 * Passes events on, and adds one `'hold'` per pressed action per tick, with `ticks` counting from 1.
 *
 * ```text
 * source   -p---------r-
 * tick$    ---t--t--t--t
 * held     -p-h--h--h-r-
 * ```
 */
export function held(
  tick$: Observable<unknown>,
): <E extends ActionEvent>(source: Observable<E>) => Observable<E | ActionEvent<E['action']>> {
  checkStream('held: tick$', tick$);
  return <E extends ActionEvent>(source: Observable<E>) =>
    staged<E | ActionEvent<E['action']>>((stage) => {
      /** In the order of their presses. */
      const pressed = new Map<string, ActionTrack<E['action']>>();
      let comingTick = 1;
      stage.listen(source, (event) => {
        checkActionEvent('held', event);
        const { action, phase } = event;
        if (phase === 'press' && !pressed.has(action)) pressed.set(action, new ActionTrack(action));
        if (phase === 'release') pressed.delete(action);
        pressed.get(action)?.apply(event, comingTick);
        stage.out.next(event);
      });
      stage.follow(tick$, () => {
        for (const track of pressed.values()) stage.out.next(track.holdAt(comingTick));
        comingTick++;
      });
    });
}
