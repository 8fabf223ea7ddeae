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
const CAPTURING = { capture: true, passive: false };

export function listen<E extends Event>(
  owner: Subscription,
  target: EventTarget,
  type: string,
  listener: (event: E) => void,
  options: AddEventListenerOptions = CAPTURING,
): void {
  if (owner.closed) return;
  target.addEventListener(type, listener as EventListener, options);
  owner.add(() => target.removeEventListener(type, listener as EventListener, options));
}

/** The element that an event happened on, even inside an open shadow root. */
export function elementOf(event: Event): HTMLElement | null {
  const element = event.target as HTMLElement | null;
  return element?.shadowRoot ? (event.composedPath()[0] as HTMLElement) : element;
}

/** The parent in the flattened tree, which goes through slots and out of shadow roots. */
export const parentOf = (node: Element): Element | undefined =>
  node.assignedSlot ?? node.parentElement ?? (node.getRootNode() as ShadowRoot).host;

/** The page's own interface, as a CSS selector or a test. What is inside it counts too. */
export type Ignored = string | ((element: Element) => boolean);

export function isIgnored(event: Event, ignore: Ignored | undefined): boolean {
  const matches = (node: Element): boolean =>
    node.nodeType === 1 && (typeof ignore === 'string' ? node.matches(ignore) : !!ignore?.(node));
  return !!ignore && (event.composedPath() as Element[]).some(matches);
}

/** A cross-origin frame gets no release from outside itself, unless the pointer is captured. */
export function captureInFrame(event: PointerEvent, view: Window): void {
  const element = elementOf(event);
  // A captured button would be clicked even when it is released elsewhere.
  if (view === view.top || element?.closest?.('a,button,input,label,select,summary')) return;
  try {
    element?.setPointerCapture(event.pointerId);
  } catch {
    // The pointer is locked or gone, so there is nothing to capture.
  }
}
