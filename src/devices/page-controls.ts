// Which of the page's elements are controls, and which keys those use.

import { parentOf } from './dom.js';

// The patterns match an input's `type`, a tag or an ARIA role.
const TEXT = /^(textbox|searchbox|combobox|spinbutton)$/;
/** These use the arrow keys, Home, End, Page Up and Page Down. */
const ARROW_CONTROLS =
  /^(range|radio|select|slider|scrollbar|option|tab|menuitem\w*|treeitem|gridcell|audio|video)$/;
/** WAI-ARIA's composite widgets, in which the arrows move among the parts. */
const COMPOSITES = /^(grid|listbox|menu|menubar|radiogroup|tablist|toolbar|tree|treegrid)$/;
/** Space operates these. */
const SWITCHES = /^(checkbox|radio|switch|select|option|audio|video)$/;
/** Enter or Space clicks these. */
const BUTTONS =
  /^(button|submit|reset|image|file|color|summary|tab|menuitem\w*|option|treeitem|gridcell)$/;
const OTHERS = /^(link|label)$/;

type AnyControl = HTMLInputElement & HTMLVideoElement & HTMLAnchorElement & HTMLLabelElement;

function nativeKindOf(element: HTMLElement): string {
  const { localName: tag, type, controls, href, control } = element as AnyControl;
  if (tag === 'input')
    return /^(range|radio|checkbox)$/.test(type) || BUTTONS.test(type) ? type : 'textbox';
  if (tag === 'textarea' || element.isContentEditable || hasEditContext(element)) return 'textbox';
  if (href && /^a(rea)?$/.test(tag)) return 'link';
  return /^(select|button|summary)$/.test(tag) || controls || control ? tag : '';
}

/** A role adds to the tag, since Enter still clicks a `<button role="radio">`. */
function isKind(element: HTMLElement, ...patterns: RegExp[]): boolean {
  const native = nativeKindOf(element);
  // A form's `role` property would be its field of that name.
  const role = native === 'select' ? null : element.getAttribute('role');
  const kinds = [native, ...(role?.toLowerCase().split(/\s+/) ?? [])];
  return kinds.some((kind) => patterns.some((pattern) => pattern.test(kind)));
}

export const hasEditContext = (element: Element): boolean =>
  !!(element as { editContext?: unknown }).editContext;

export const isTextField = (element: HTMLElement | null): boolean =>
  !!element && isKind(element, TEXT);

/** A "show password" button makes a field's type `text`, and leaves its `autocomplete`. */
export const isSecretField = (element: HTMLElement): boolean =>
  (element as HTMLInputElement).type === 'password' ||
  /password|one-time-code|cc-/i.test(element.getAttribute('autocomplete') ?? '');

/** A canvas is a game's, whatever role describes it to a screen reader. */
export const isControl = (element: HTMLElement): boolean =>
  element.localName === 'canvas'
    ? hasEditContext(element)
    : isKind(element, TEXT, ARROW_CONTROLS, COMPOSITES, SWITCHES, BUTTONS, OTHERS);

/** Whether the browser shows a list or a dialog of its own for the element, which swallows keyups. */
export const opensPicker = (element: HTMLElement | null): boolean =>
  /^(select-one|color|file|date.*|time|month|week)$/.test((element as HTMLInputElement)?.type);

/** A grid's cell or a toolbar's button needs no role of its own. The search ends at the game. */
const isInComposite = (node: Element | undefined, game: unknown): boolean =>
  !!node &&
  node !== game &&
  (isKind(node as HTMLElement, COMPOSITES) || isInComposite(parentOf(node), game));

/**
 * Whether the focused control, which is not a text field, uses the key. A button that has the
 * focus only because it was clicked uses none, or Space would click it again instead of jumping.
 */
export function usesKey(
  element: HTMLElement,
  { code, key }: { code: string; key: string },
  wasClicked: boolean,
  game?: unknown,
): boolean {
  const is = (...patterns: RegExp[]): boolean => isKind(element, ...patterns);
  // A separator that takes the focus is a splitter.
  const moves = (): boolean => is(ARROW_CONTROLS, /^separator$/) || isInComposite(element, game);
  const isButton = !wasClicked && is(BUTTONS);
  if ([key, code].some((name) => /^(Arrow|Page|Home|End)/.test(name))) return moves();
  if (code === 'Space') return isButton || is(SWITCHES);
  if (code.endsWith('Enter')) return isButton || is(/^select$/) || (!wasClicked && is(/^link$/));
  if (code === 'Tab') return isButton || is(SWITCHES) || moves();
  // Letters pick from a list.
  return is(/^select$/) && (key?.length === 1 || /^(Key|Digit)/.test(code));
}
