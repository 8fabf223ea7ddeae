import { NEVER, type Observable } from 'rxjs';
import type { ActionEvent } from '../src/core/events/events.js';
import { Holdings } from '../src/core/events/holdings.js';
import { lastingPresses } from '../src/core/events/lasting-presses.js';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { Toggles } from '../src/core/interactions/toggles.js';
import { checkFields } from '../src/core/support/check.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { followValue, staged } from '../src/streams/stage.js';

export interface ToggleOptions {
  /**
   * The actions that toggle, while the others pass unchanged. One that joins or leaves the list is
   * cancelled with `'rebind'`, and waits for a fresh press. Default: all.
   */
  readonly actions?: readonly string[] | Observable<readonly string[]>;
}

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
  options: ToggleOptions = {},
): <E extends ActionEvent>(source: Observable<E>) => Observable<ActionEvent<E['action']>> {
  const { actions } = options;
  checkFields('toggle: the second argument', options, ['actions']);
  checkStream('toggle: reset$', reset$);
  if (actions && !Array.isArray(actions)) checkStream('toggle: actions, if no list,', actions);
  return (source) =>
    staged<ActionEvent>((stage) => {
      const toggles = new Toggles(actions && []);
      const holdings = new Holdings<ActionEvent>();
      const waiting = new Set<string>();
      const emit = (event: ActionEvent | undefined): void => event && stage.out.next(event);
      const setActions = (next: readonly string[]): void => {
        for (const event of holdings.cancellations('rebind')) {
          const { action } = event;
          if (toggles.has(action) === next.includes(action) || waiting.has(action)) continue;
          if (event.phase === 'release') waiting.add(action);
          emit(toggles.pass(event));
        }
        toggles.switchOff('rebind', (action) => !next.includes(action)).forEach(emit);
        toggles.actions = next;
      };
      if (actions) followValue(stage, actions, setActions);
      stage.listen(source, (event) => {
        checkActionEvent('toggle', event);
        holdings.track(event);
        if (waiting.has(event.action)) {
          if (event.phase === 'release') waiting.delete(event.action);
          return;
        }
        const passed = toggles.pass(event);
        if (passed !== event && passed?.phase === 'press') lastingPresses.add(passed);
        emit(passed);
      });
      stage.follow(reset$, () => toggles.switchOff().forEach(emit));
    });
}
