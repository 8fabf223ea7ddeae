import type { Observable } from 'rxjs';
import type { ActionEvent } from '../src/core/events/events.js';
import { PressedActions, withReading } from '../src/core/interactions/pressed-actions.js';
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
  return <E extends ActionEvent>(source: Observable<E>) =>
    staged<E | ActionEvent<E['action']>>((stage) => {
      const { out } = stage;
      const pressed = new PressedActions<E['action'], { ticks: number }>(() => ({ ticks: 0 }));
      stage.listen(source, (event) => {
        pressed.track(event);
        out.next(event);
      });
      stage.follow(tick$, () => {
        for (let index = 0; index < pressed.all.length; index++) {
          const { last, data } = pressed.all[index];
          const hold = {
            action: last.action,
            phase: 'hold' as const,
            value: 0,
            ticks: ++data.ticks,
          };
          out.next(withReading(hold, last));
        }
      });
    });
}
