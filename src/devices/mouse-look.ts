import { filter, type MonoTypeOperatorFunction } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import { LookFilter } from '../core/hardware/look-filter.js';
import { check } from '../core/support/check.js';
import { staged } from '../streams/stage.js';
import { pointerLock, type PointerLockOptions } from './pointer-lock.js';

export interface MouseLookOptions extends PointerLockOptions {
  /** A move of more pixels than this, out of nowhere and not continued, is dropped. Default: 300. */
  readonly maxJump?: number;
  /** Hears when the lock is taken, and when it is lost or refused: pause the game then. */
  readonly onLock?: (isLocked: boolean) => void;
}

/**
 * For a first-person camera: locks the pointer at a click on `element`, and passes the mouse's input
 * only under the lock. So the click that takes the lock does not shoot. Other devices pass unchanged.
 */
export function mouseLook(
  element: HTMLElement,
  options: MouseLookOptions = {},
): MonoTypeOperatorFunction<RawInput> {
  const { maxJump = 300, onLock } = options;
  check(maxJump > 0, 'mouseLook: maxJump', 'above 0', maxJump);
  return (source) =>
    staged((stage) => {
      const look = new LookFilter(stage.out, maxJump);
      // The initial `false` is not a change, so it is skipped.
      const changes$ = pointerLock(element, options).pipe(
        filter((isLocked, index) => isLocked || index > 0),
      );
      stage.follow(changes$, (isLocked) => {
        look.setLocked(isLocked);
        onLock?.(isLocked);
      });
      stage.listen(source, (event) => look.input(event));
    });
}
