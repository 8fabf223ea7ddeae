import { distinctUntilChanged, Observable } from 'rxjs';
import { listen } from './dom.js';

export interface PointerLockOptions {
  /** Asks for motion without the system's acceleration, where the browser has it. Default: false. */
  readonly unadjustedMovement?: boolean;
}

/**
 * Locks the pointer at each click on `element`, and emits whether it is locked. Unsubscribing
 * unlocks. Where the browser refuses or has no pointer lock, it stays `false`.
 */
export function pointerLock(
  element: HTMLElement,
  { unadjustedMovement = false }: PointerLockOptions = {},
): Observable<boolean> {
  return new Observable<boolean>((subscriber) => {
    const document = element.ownerDocument;
    // The element may not be in the page yet, so its root is asked for each time.
    const isLocked = (): boolean =>
      (element.getRootNode() as Document | ShadowRoot).pointerLockElement === element;
    const report = (): void => subscriber.next(isLocked());
    // Older browsers return nothing or lack the method, and `async` makes all of them a promise.
    const request = async (plain: boolean): Promise<void> =>
      element.requestPointerLock(plain ? undefined : { unadjustedMovement });

    listen(subscriber, element, 'click', () => {
      if (isLocked()) return;
      const first = request(!unadjustedMovement);
      (unadjustedMovement ? first.catch(() => request(true)) : first).catch(report);
    });
    listen(subscriber, document, 'pointerlockchange', report);
    subscriber.add(() => {
      if (isLocked()) document.exitPointerLock();
    });
    report();
  }).pipe(distinctUntilChanged());
}
