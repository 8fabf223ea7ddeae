// Whether a pointer event is for the page's own interface, or for the game.

import { hasHiddenField } from './closed-roots.js';
import { isControl, isTextField } from './page-controls.js';

/** How many sources use each element as an on-screen stick or button. */
export const touchControls = new WeakMap<EventTarget, number>();

/**
 * The page's control that the event happened on, if any. The game's `target` and its ancestors are
 * not controls, and neither is an element that has locked the pointer.
 */
export function controlUnder(event: Event, target: EventTarget): HTMLElement | undefined {
  for (const node of event.composedPath() as HTMLElement[]) {
    if (node === target) return undefined;
    if (node.nodeType !== 1) continue;
    if (node.ownerDocument.pointerLockElement) return undefined;
    if (isControl(node) || touchControls.get(node) || hasHiddenField(node)) return node;
  }
  return undefined;
}

export const acceptsText = (control: HTMLElement): boolean =>
  isTextField(control) || hasHiddenField(control);
