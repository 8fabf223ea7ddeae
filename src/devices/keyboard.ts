import { Observable } from 'rxjs';
import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { Claim } from '../streams/watch-claims.js';
import { listen, onInputLost, windowOf, type InputTarget } from './dom.js';
import { HeldKeys } from './held-keys.js';
import { usageTest } from './prevent-default.js';

export interface KeyboardOptions {
  /** Default: the window. An element must be able to take focus. */
  readonly target?: InputTarget;
  /** Maps, streams of maps and controls whose keys the browser must not act on. Default: none. */
  readonly preventDefault?: readonly Claim[];
  /** Keys that press even in a text field, such as Escape. */
  readonly whileTyping?: readonly Control[];
  /** Marks more key presses as typing, such as those in a closed shadow root. */
  readonly isTyping?: (event: KeyboardEvent) => boolean;
}

export function isInTextField(event: KeyboardEvent): boolean {
  let element = event.target as HTMLElement | null;
  if (element?.shadowRoot) element = event.composedPath()[0] as HTMLElement;
  const tag = element?.tagName;
  return tag === 'INPUT' || tag === 'TEXTAREA' || tag === 'SELECT' || !!element?.isContentEditable;
}

/**
 * Keys by physical position (`KeyboardEvent.code`). Auto-repeat and typing make no presses, and a
 * key whose release the browser would hide is cancelled with `'blur'`.
 */
export function keyboard(options: KeyboardOptions = {}): Observable<RawInput> {
  const { preventDefault, whileTyping, isTyping } = options;
  return new Observable<RawInput>((subscriber) => {
    const view = windowOf(options.target);
    const target = options.target ?? view;
    const keys = new HeldKeys(subscriber, view.navigator.platform);
    const isUsed =
      preventDefault &&
      usageTest('keyboard', preventDefault, subscriber, (code) => keys.isDown(code));

    // A repeat can slip in while the context menu is opening, and the menu would eat its keyup.
    let distrustsRepeats = false;

    listen(subscriber, target, 'keydown', (event: KeyboardEvent) => {
      const key = keys.keyOf(event);
      // 229 marks the keydown that starts a composition, on which `isComposing` is still false.
      if (!key || event.isComposing || event.keyCode === 229) return;
      if ((distrustsRepeats &&= event.repeat)) return;
      const isText = isInTextField(event) || isTyping?.(event);
      if (isText && !whileTyping?.includes(key.code)) return;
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
    for (const type of ['pointerdown', 'pointermove']) {
      listen(subscriber, view, type, (event: PointerEvent) => keys.repairModifiers(event));
    }
    onInputLost(subscriber, view, (cause) => {
      distrustsRepeats = cause?.type === 'contextmenu';
      keys.cancel();
    });
    if (target !== view) {
      listen(subscriber, target, 'focusout', ({ relatedTarget }: FocusEvent) => {
        if (!(target as Node).contains(relatedTarget as Node | null)) keys.cancel();
      });
    }
  });
}
