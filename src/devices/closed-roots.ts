// An event from inside a closed shadow root names only the root's host. These find what is inside.

/** The elements that can have a shadow root: custom ones, and these. */
const HOSTS =
  /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** The closed roots that hold `inner`, from the outermost in. */
export function closedRootsAround(inner: unknown): ShadowRoot[] {
  const root = (inner as Node | undefined)?.getRootNode?.() as ShadowRoot | undefined;
  if (!root?.host) return [];
  return [...closedRootsAround(root.host), root].filter(({ mode }) => mode === 'closed');
}

/** Follows the focus from `element` into the closed roots that the game's element gives access to. */
export function focusInClosedRoots(element: HTMLElement, game: unknown): HTMLElement {
  let focused = closedRootsAround(game).find(({ host }) => host === element)?.activeElement;
  if (!focused) return element;
  while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focusInClosedRoots(focused as HTMLElement, game);
}

/** The body is the active element also while nothing has the focus. */
function isFocusedHost(element: HTMLElement): boolean {
  if (element.shadowRoot || !HOSTS.test(element.localName)) return false;
  if (element.localName === 'body') return element.matches(':focus');
  return (element.getRootNode() as Document).activeElement === element;
}

/** Tab stops at a scrollable element, even without a `tabindex`. */
const takesFocus = (host: HTMLElement): boolean =>
  host.hasAttribute('tabindex') || /auto|scroll/.test(getComputedStyle(host).overflow);

/** Whether the caret is in an editable element that the page cannot see. */
function hasHiddenCaret(host: HTMLElement): boolean {
  const document = host.ownerDocument;
  // A host matches this only while it has the focus itself.
  if (host.matches(':focus-visible')) return false;
  // Deprecated, but no other call answers for a closed root. Test DOMs such as jsdom lack it.
  if (!document.queryCommandEnabled?.('insertText')) return false;
  // A caret stays in a `contenteditable` element after the focus has left.
  const caret = document.getSelection()?.anchorNode;
  const container = caret instanceof HTMLElement ? caret : caret?.parentElement;
  return !container?.isContentEditable || closedRootsAround(container).length > 0;
}

/**
 * Whether keys that seem to go to `element` are typed into its closed root. A host that cannot take
 * the focus has passed it inside. Where it can, or is the game itself, the caret decides.
 */
export const hidesTyping = (element: HTMLElement, game?: unknown): boolean =>
  isFocusedHost(element) && ((element !== game && !takesFocus(element)) || hasHiddenCaret(element));

/** Whether a text field in the element's closed root has the focus. */
export const hasHiddenField = (element: HTMLElement): boolean =>
  isFocusedHost(element) && !takesFocus(element) && hasHiddenCaret(element);
