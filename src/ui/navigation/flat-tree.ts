// The page as it is drawn: through slots and open shadow roots.

import { parentOf } from '../../devices/dom.js';

export function childrenOf(node: Element): Element[] {
  const assigned = node instanceof HTMLSlotElement ? node.assignedElements() : [];
  return assigned.length > 0 ? assigned : [...(node.shadowRoot ?? node).children];
}

/** The node itself or its nearest ancestor that passes the test. */
export function closest(
  node: Element | null | undefined,
  test: (node: Element) => boolean,
): Element | undefined {
  for (let at = node; at; at = parentOf(at)) if (test(at)) return at;
  return undefined;
}

export const contains = (outer: Element, node: Element | null | undefined): boolean =>
  !!closest(node, (each) => each === outer);

/** The focused element. It starts from `inside`'s own root, which may be a closed one. */
export function focusedElement(inside: Element): HTMLElement | undefined {
  let active = (inside.getRootNode() as Document).activeElement ?? document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active && active !== document.body ? (active as HTMLElement) : undefined;
}

const isDrawn = (node: Element): boolean =>
  getComputedStyle(node).display === 'contents'
    ? childrenOf(node).some(isDrawn)
    : node.getClientRects().length > 0;

export const isShown = (node: Element): boolean =>
  isDrawn(node) &&
  getComputedStyle(node).visibility === 'visible' &&
  !closest(node, (each) => each.hasAttribute('inert'));

/** The modal dialog that has the input in place of `root`, whether it is inside or beside it. */
export function modalOver(root: Element): HTMLDialogElement | undefined {
  const modal =
    closest(focusedElement(root), (node) => node.matches('dialog:modal')) ??
    [...document.querySelectorAll('dialog:modal'), ...root.querySelectorAll('dialog:modal')].at(-1);
  return modal && !contains(modal, root) ? (modal as HTMLDialogElement) : undefined;
}
