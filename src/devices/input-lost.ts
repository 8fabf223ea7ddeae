import { Subscription } from 'rxjs';
import { elementOf, listen } from './dom.js';
import { opensPicker } from './page-controls.js';
import { isFirefox, isWindows } from './platform.js';

/**
 * Calls `handle` whenever the browser may stop sending releases to the page. `hasPopup` says
 * that a menu, a list or a drag of the browser's own is opening over a page that keeps the focus.
 */
export function onInputLost(
  owner: Subscription,
  view: Window,
  handle: (hasPopup: boolean) => void,
): void {
  const { document, navigator } = view;

  // Only the last listener knows whether the default was prevented, so one is added after all the
  // others. If propagation is stopped before it, the timer decides.
  function onPopup(event: Event): void {
    const pending = new Subscription(() => clearTimeout(timer));
    const decide = (): void => {
      pending.unsubscribe();
      if (!event.defaultPrevented) handle(true);
    };
    const timer = setTimeout(decide);
    listen(pending, view, event.type, decide, {});
    owner.add(pending);
  }

  // Not capturing, or this would get every element's blur too.
  listen(owner, view, 'blur', () => handle(false), {});
  listen(owner, document, 'visibilitychange', () => document.hidden && handle(false));
  // After an Escape that the browser took for itself, Chromium drops keyups.
  listen(owner, document, 'pointerlockchange', () => document.pointerLockElement || handle(false));
  listen(owner, document, 'fullscreenchange', () => document.fullscreenElement || handle(false));
  listen(owner, view, 'dragstart', onPopup);

  // With Shift, Firefox opens its menu with no `contextmenu`, and the page cannot prevent it.
  let awaitsMenu = false;
  listen(owner, view, 'contextmenu', (event) => {
    awaitsMenu = false;
    onPopup(event);
  });
  listen(owner, view, 'mousedown', (event: MouseEvent) => {
    awaitsMenu = event.button === 2 && event.shiftKey && !document.pointerLockElement;
    if (awaitsMenu && isFirefox(navigator)) handle(true);
    else if (opensPicker(elementOf(event))) onPopup(event);
  });
  listen(owner, view, 'auxclick', () => {
    // On Windows `contextmenu` is still to come.
    if (awaitsMenu && !isWindows(navigator)) handle(true);
  });
}
