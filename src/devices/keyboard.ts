import { Observable } from 'rxjs';
import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { Claim } from '../streams/watch-claims.js';
import { elementOf, listen, windowOf, type InputTarget } from './dom.js';
import { HeldKeys, type Key } from './held-keys.js';
import { onInputLost } from './input-lost.js';
import { isTextField, opensPicker, usesKey } from './page-controls.js';
import { usageTest } from './prevent-default.js';

export interface KeyboardOptions {
  /** Default: the window. An element must be able to take focus. */
  readonly target?: InputTarget;
  /** Maps, streams of maps and controls whose keys the browser must not act on. Default: none. */
  readonly preventDefault?: readonly Claim[];
  /** Keys that press even in a text field or another of the page's controls, such as Escape. */
  readonly whileTyping?: readonly Control[];
  /** Marks more key presses as typing, such as those in a closed shadow root. */
  readonly isTyping?: (event: KeyboardEvent) => boolean;
}

/** Where keys go while nothing of the page's own has the focus. Asking no more keeps them quick. */
function isBare(element: HTMLElement | null): boolean {
  const tagName = element?.tagName;
  return !tagName || ((tagName === 'BODY' || tagName === 'CANVAS') && !element.isContentEditable);
}

/**
 * Keys by physical position (`KeyboardEvent.code`). Auto-repeat makes no presses, and the page's own
 * controls keep the keys that they use. A key whose release the browser would hide is cancelled with
 * `'blur'`.
 */
export function keyboard(options: KeyboardOptions = {}): Observable<RawInput> {
  const { preventDefault, whileTyping, isTyping } = options;
  return new Observable<RawInput>((subscriber) => {
    const view = windowOf(options.target);
    const target = options.target ?? view;
    const keys = new HeldKeys(subscriber, view.navigator);
    const isUsed =
      preventDefault &&
      usageTest('keyboard', preventDefault, subscriber, (code) => keys.isDown(code));

    // A repeat can slip in while a menu is opening, and the menu would eat its keyup.
    let distrustsRepeats = false;
    let clicked: Node | null = null;

    function isThePages(element: HTMLElement, { code }: Key, event: KeyboardEvent): boolean {
      if (code === 'Tab') clicked = null;
      if (opensPicker(element) && /Space|Enter|Alt|F4/.test(code)) keys.cancel();
      // A composition shows a field that a closed shadow root hides.
      if (isTextField(element) || event.isComposing) return true;
      // A game that asks for the whole keyboard, as it does to capture a binding, gets it.
      return usesKey(element, code, event.key, element.contains(clicked)) && !isUsed?.('', event);
    }

    listen(subscriber, target, 'keydown', (event: KeyboardEvent) => {
      const key = keys.keyOf(event);
      if (!key || (distrustsRepeats &&= event.repeat)) return;
      const element = elementOf(event);
      const isKept = (!isBare(element) && isThePages(element!, key, event)) || isTyping?.(event);
      // 229 marks the keys of a composition, in which even Escape is the input method's.
      if (
        isKept &&
        (event.keyCode === 229 || event.isComposing || !whileTyping?.includes(key.code))
      )
        return;
      // Decided before the game hears of it, since the press may change the map.
      key.isPrevented = (key.isDown && key.isPrevented) || !!isUsed?.(key.code, event);
      if (key.isPrevented) event.preventDefault();
      keys.down(key, event);
    });
    // A release goes to whichever element has the focus by then.
    listen(subscriber, view, 'keyup', (event: KeyboardEvent) => {
      const key = keys.keyOf(event);
      if (!key) return;
      if (key.isDown && key.isPrevented) event.preventDefault();
      keys.up(key, event);
    });
    listen(subscriber, view, 'pointerdown', (event: PointerEvent) => {
      clicked = elementOf(event);
      keys.repairModifiers(event);
    });
    listen(subscriber, view, 'pointermove', (event: PointerEvent) => keys.repairModifiers(event));
    onInputLost(subscriber, view, (isCovered) => {
      distrustsRepeats = isCovered;
      keys.cancel();
    });
    if (target !== view) {
      listen(subscriber, target, 'focusout', ({ relatedTarget }: FocusEvent) => {
        if (!(target as Node).contains(relatedTarget as Node | null)) keys.cancel();
      });
    }
  });
}
