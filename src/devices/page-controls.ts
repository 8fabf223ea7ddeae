// Which keys the page's own controls use.

/** By `type`, tag or ARIA role. They move by the arrows and their kin. */
const MOVES = /^(range|radio|select|slider|listbox|option|tab|menuitem\w*|treeitem|audio|video)$/;
/** Space works these. */
const SWITCHES = /^(checkbox|radio|switch|select|option|audio|video)$/;
/** Enter or Space clicks these. */
const BUTTONS = /^(button|submit|reset|image|file|color|summary|tab|menuitem\w*)$/;

function roleOf(element: HTMLElement): string {
  const { tagName, role, type, controls, href } = element as HTMLInputElement &
    HTMLVideoElement &
    HTMLAnchorElement;
  if (tagName === 'INPUT')
    return /^(range|radio|checkbox)$/.test(type) || BUTTONS.test(type) ? type : 'textbox';
  if (tagName === 'TEXTAREA' || element.isContentEditable) return 'textbox';
  if (tagName === 'A' && href) return role ?? 'link';
  return /^(SELECT|BUTTON|SUMMARY)$/.test(tagName) || controls
    ? tagName.toLowerCase()
    : (role ?? '');
}

export const isTextField = (element: HTMLElement | null): boolean =>
  !!element && /^(textbox|searchbox|combobox|spinbutton)$/.test(roleOf(element));

/** Whether the browser shows a list or a dialog of its own for the element, which swallows keyups. */
export const opensPicker = (element: HTMLElement | null): boolean =>
  /^(select-one|color|file|date.*|time|month|week)$/.test((element as HTMLInputElement)?.type);

/**
 * Whether the focused control, which is no text field, has a use for the key. A button that has the
 * focus only because it was clicked has none, or Space would click it again in place of jumping.
 */
export function usesKey(
  element: HTMLElement,
  code: string,
  key: string,
  wasClicked: boolean,
): boolean {
  const role = roleOf(element);
  const isButton = BUTTONS.test(role) && !wasClicked;
  if (/^(Arrow|Page|Home|End)/.test(key) || /^(Arrow|Page|Home|End)/.test(code))
    return MOVES.test(role);
  if (code === 'Space') return isButton || SWITCHES.test(role);
  if (code.endsWith('Enter'))
    return isButton || role === 'select' || (role === 'link' && !wasClicked);
  if (code === 'Tab') return isButton || MOVES.test(role) || SWITCHES.test(role);
  // Letters pick from a list.
  return role === 'select' && (key?.length === 1 || /^(Key|Digit)/.test(code));
}
