import { Observable, Subscription } from 'rxjs';
import { listen } from './dom.js';
import { controlUnder } from './page-pointer.js';

export interface PointerLockOptions {
  /** Asks for motion without the system's acceleration, where the browser has it. Default: false. */
  readonly unadjustedMovement?: boolean;
}

/**
 * Locks the pointer at each click on `element`, and emits whether it is locked: at once, at each
 * change, and `false` again whenever the browser refuses. Unsubscribing unlocks.
 */
export function pointerLock(
  element: HTMLElement,
  { unadjustedMovement = false }: PointerLockOptions = {},
): Observable<boolean> {
  return new Observable<boolean>((subscriber) => {
    const document = element.ownerDocument;
    // The element may not be in the page yet, so its root is looked up each time.
    const isLocked = (): boolean =>
      (element.getRootNode() as Document | ShadowRoot).pointerLockElement === element;
    // These listeners outlive the subscriber while a request is pending, to undo a lock that comes late.
    const lockListeners = new Subscription();
    let wasLocked = isLocked();
    let isPending = false;
    /** A browser that returns a promise reports a refusal twice: by rejecting, and by an event. */
    let ignoresErrorEvents = false;

    function release(): void {
      if (isLocked()) document.exitPointerLock();
      if (!isPending) lockListeners.unsubscribe();
    }

    function report(isRefusal: boolean): void {
      const isChanged = wasLocked !== isLocked();
      wasLocked = isLocked();
      if (wasLocked || isRefusal) isPending = false;
      if (wasLocked) ignoresErrorEvents = false;
      if (subscriber.closed) release();
      else if (isChanged || (isRefusal && !wasLocked)) subscriber.next(wasLocked);
    }

    /** Async, so that it also rejects where the method is missing, as on iOS. */
    async function request(options?: PointerLockOptions): Promise<void> {
      const result = element.requestPointerLock(options) as Promise<void> | undefined;
      ignoresErrorEvents = !!result;
      await result;
    }

    listen(subscriber, element, 'click', (event) => {
      if (isLocked() || controlUnder(event, element)) return;
      isPending = true;
      const retry = (error: Error): Promise<void> =>
        subscriber.closed ? Promise.reject(error) : request();
      const result = unadjustedMovement ? request({ unadjustedMovement }).catch(retry) : request();
      result.catch(() => report(true));
    });
    listen(lockListeners, document, 'pointerlockchange', () => report(false));
    listen(lockListeners, document, 'pointerlockerror', () => ignoresErrorEvents || report(true));
    subscriber.add(release);
    subscriber.next(wasLocked);
  });
}
