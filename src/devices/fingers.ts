import type { Subscription } from 'rxjs';
import { cancelInput, type RawInput } from '../core/events/events.js';
import { captureInFrame, listen, windowOf, type InputTarget } from './dom.js';
import { onInputLost } from './input-lost.js';

/** The handlers of one pointer, from its `pointerdown` on. */
export interface Finger {
  move(event: PointerEvent): void;
  lift(isCancelled: boolean): void;
}

export const releaseOrCancel = (rest: RawInput, isCancelled: boolean): RawInput =>
  isCancelled ? cancelInput(rest, 'blur') : rest;

/** Tracks the pointers that go down on `target`. `onDown` returns undefined to ignore one. */
export function trackFingers(
  owner: Subscription,
  target: InputTarget,
  onDown: (event: PointerEvent) => Finger | undefined,
): void {
  const view = windowOf(target);
  const fingers = new Map<number, Finger>();
  const lift = (id: number, isCancelled: boolean): void => {
    const finger = fingers.get(id);
    fingers.delete(id);
    finger?.lift(isCancelled);
  };

  listen(owner, target, 'pointerdown', (event: PointerEvent) => {
    if (typeof event.pointerId !== 'number') return;
    lift(event.pointerId, true);
    const finger = onDown(event);
    if (!finger) return;
    captureInFrame(event, view);
    fingers.set(event.pointerId, finger);
    finger.move(event);
  });
  listen(owner, view, 'pointermove', (event: PointerEvent) => {
    if (event.pointerType === 'mouse' && event.buttons === 0) lift(event.pointerId, true);
    fingers.get(event.pointerId)?.move(event);
  });
  listen(owner, view, 'pointerup', (event: PointerEvent) => lift(event.pointerId, false));
  listen(owner, view, 'pointercancel', (event: PointerEvent) => lift(event.pointerId, true));
  onInputLost(owner, view, () => [...fingers.keys()].forEach((id) => lift(id, true)));

  // A long touch would open the context menu.
  listen(owner, target, 'contextmenu', (event) => {
    if (fingers.size > 0) event.preventDefault();
  });
}
