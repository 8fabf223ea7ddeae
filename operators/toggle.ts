import { NEVER, type Observable } from 'rxjs';
import type { ActionEvent } from '../src/core/events/events.js';
import { staged } from '../src/streams/stage.js';

/**
 * Makes one press switch an action on and the next switch it off. It stays as it is when the key
 * is let go or cancelled; `reset$` switches everything off.
 *
 * ```text
 * source     -pr--pr--pr-
 * toggle()   -p===r---p==
 * ```
 */
export function toggle(
  reset$: Observable<unknown> = NEVER,
): <E extends ActionEvent>(source: Observable<E>) => Observable<ActionEvent<E['action']>> {
  return (source) =>
    staged((stage) => {
      const switchedOn = new Set<string>();
      const flip = (action: string): void => {
        const wasOn = switchedOn.delete(action);
        if (!wasOn) switchedOn.add(action);
        stage.out.next({ action, phase: wasOn ? 'release' : 'press', value: wasOn ? 0 : 1 });
      };
      stage.listen(source, ({ action, phase }) => {
        if (phase === 'press') flip(action);
      });
      stage.follow(reset$, () => switchedOn.forEach(flip));
    });
}
