import type { Subscription } from 'rxjs';

/** Where a device listens: a whole window, or one element of it. */
export type InputTarget = Window | HTMLElement | SVGElement;

export function windowOf(target: InputTarget | undefined): Window {
  const view =
    (target as Element | undefined)?.ownerDocument?.defaultView ?? target ?? globalThis.window;
  if (!view) throw new Error('There is no window to listen to. Use playback or your own source.');
  return view as Window;
}

/** Capturing, so that `stopPropagation` hides nothing; not passive, so that preventing works. */
const FIRST = { capture: true, passive: false };

export function listen<E extends Event>(
  owner: Subscription,
  target: EventTarget,
  type: string,
  listener: (event: E) => void,
  options: AddEventListenerOptions = FIRST,
): void {
  if (owner.closed) return;
  target.addEventListener(type, listener as EventListener, options);
  owner.add(() => target.removeEventListener(type, listener as EventListener, options));
}

function onHidden(owner: Subscription, { document }: Window, handle: () => void): void {
  listen(owner, document, 'visibilitychange', () => {
    if (document.hidden) handle();
  });
}

/** Calls `handle` whenever the browser may keep releases from the page from now on. */
export function onInputLost(
  owner: Subscription,
  view: Window,
  handle: (cause?: Event) => void,
): void {
  // Not capturing, or this would hear every element's blur too.
  listen(owner, view, 'blur', handle, {});
  onHidden(owner, view, handle);
  listen(owner, view.document, 'pointerlockchange', () => {
    if (!view.document.pointerLockElement) handle();
  });
  // Only the last listener knows whether the native menu will open, so one is added behind all
  // others. If propagation is stopped on the way there, the timer decides.
  listen(owner, view, 'contextmenu', (menu) => {
    const stop = (): void => {
      view.removeEventListener('contextmenu', decide);
      clearTimeout(timer);
      owner.remove(stop);
    };
    const decide = (): void => {
      stop();
      if (!menu.defaultPrevented) handle(menu);
    };
    const timer = setTimeout(decide);
    view.addEventListener('contextmenu', decide);
    owner.add(stop);
  });
}
