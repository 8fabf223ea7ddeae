import type { Observable, OperatorFunction } from 'rxjs';
import { lastingPresses } from '../src/core/events/lasting-presses.js';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { check } from '../src/core/support/check.js';
import {
  actionEvent,
  type ActionEvent,
  type ActionValue,
  type Having,
} from '../src/core/events/events.js';
import { pulse } from '../src/core/interactions/interaction.js';
import { Broadcast } from '../src/streams/broadcast.js';
import { OutputBuffer } from '../src/streams/output-buffer.js';
import { staged } from '../src/streams/stage.js';

/**
 * Passes events on, and adds the action `name`, made from the events of `from` by `through`. Action
 * events, as from `toggle`, keep their phases; anything else becomes a press and its release.
 *
 * ```text
 * right                                         -pr-p   r-
 * deriveAction('dash', 'right', multiTap(2, 5))
 * dash                                          ----(pr)--
 * ```
 */
export function deriveAction<Name extends string, From extends string>(
  name: Name,
  from: From | readonly From[],
  through: OperatorFunction<ActionEvent, unknown>,
): <E extends ActionEvent>(
  source: Observable<E> & Having<E['action'], NoInfer<From>>,
) => Observable<ActionEvent<E['action'] | NoInfer<Name>>> {
  const sources = new Set<string>([from].flat());
  check(!sources.has(name), 'deriveAction: name', 'new', name);
  check(typeof through === 'function', 'deriveAction: through', 'an operator', through);
  return (source) =>
    staged<ActionEvent>((stage) => {
      const output = new OutputBuffer(stage, 2);
      const inner = new Broadcast<ActionEvent>();
      const add = (fired: unknown): void => {
        const event = fired as Partial<ActionEvent> | null | undefined;
        const reading = typeof event?.value === 'number' ? (event as ActionValue) : undefined;
        if (!event?.phase || !reading) return pulse(name, reading).forEach(output.add);
        const derived = actionEvent(name, event.phase, reading);
        if (lastingPresses.has(event)) lastingPresses.add(derived);
        output.add(derived);
      };
      stage.listenAtOnce(through(inner.stream), add, output.completeOne);
      stage.listen(
        source,
        output.inOneStep((event) => {
          checkActionEvent('deriveAction', event);
          output.add(event);
          if (sources.has(event.action)) inner.next(event);
        }),
        () => {
          inner.complete();
          output.completeOne();
        },
      );
    });
}
