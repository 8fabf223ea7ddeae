import { mergeMap, Observable, type SchedulerLike } from 'rxjs';
import { captureBinding } from '../../operators/capture-binding.js';
import { isButton } from '../core/controls/control-kind.js';
import { cancelInput, type RawInput } from '../core/events/events.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import type { HostInput } from './input-host.js';

/** A host's input for a menu or a capture: whatever nobody got, such as a press that joins, stays at rest. */
export const menuInput = (input$: Observable<HostInput>): Observable<RawInput> =>
  input$.pipe(
    mergeMap((event) => {
      if (event.player !== null || !event.value) return [event];
      // A pad may have been tilted before it was known for a duplicate.
      return isButton(event.control) ? [] : [cancelInput(event, 'layer')];
    }),
  );

/** Waits for a binding on `input$` while `block$` keeps it from the game. If that cannot block, it is cancelled. */
export function capture(
  block$: Observable<never>,
  input$: Observable<RawInput>,
  clock: SchedulerLike,
  options?: CaptureOptions,
): Observable<Capture> {
  const capture$ = input$.pipe(captureBinding(clock, options));
  return new Observable((subscriber) => {
    const cancel = (): void => {
      subscriber.next({ outcome: 'cancelled' });
      subscriber.complete();
    };
    subscriber.add(block$.subscribe({ complete: cancel }));
    capture$.subscribe(subscriber);
  });
}
