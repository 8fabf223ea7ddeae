import type { PageParts } from '../page-parts.js';
import { patchMethod } from '../patch.js';
import { focusedElement } from '../targets.js';

/**
 * When the page moves the focus itself, a replay lacks two things that the browser did live: `change`
 * for a field that was typed in, and the focus events, if the window is now behind an editor.
 */
export function echoOwnFocus({ page, gate }: PageParts): void {
  let edited: { field: HTMLInputElement; text: string } | undefined;
  let hadFocus = true;
  gate.preparers.push(({ type }, entry) => {
    const { typed, selectionStart } = entry.at(-1)!;
    const field = /^(input|focus|blur)$/.test(type) && gate.targets.find(entry[1]);
    if (type === 'change' || (type === 'input' && !page.replay)) edited = undefined;
    else if (type === 'input' && selectionStart !== undefined)
      edited = { field: field as HTMLInputElement, text: String(typed) };
    else if (field === window && /^(focus|blur)$/.test(type)) hadFocus = type === 'focus';
  });

  const send = (target: EventTarget | undefined, type: string, bubbling: string): void => {
    if (!target || target === document.body) return;
    target.dispatchEvent(new FocusEvent(type, { composed: true }));
    target.dispatchEvent(new FocusEvent(bubbling, { composed: true, bubbles: true }));
  };
  for (const key of ['focus', 'blur'])
    patchMethod(HTMLElement.prototype, key, (element, args, real) => {
      const before = focusedElement();
      const isLeaving = !gate.isSilent && (key === 'blur') === (element === before);
      if (isLeaving && edited && edited.field === before) {
        const { field, text } = edited;
        edited = undefined;
        if (field.value === text) field.dispatchEvent(new Event('change', { bubbles: true }));
      }
      real.apply(element, args);
      if (
        !isLeaving ||
        !page.replay ||
        !hadFocus ||
        page.natives.hasFocus() ||
        focusedElement() === before
      )
        return;
      send(before, 'blur', 'focusout');
      send(focusedElement(), 'focus', 'focusin');
    });
}
