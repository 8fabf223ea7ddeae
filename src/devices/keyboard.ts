import { Observable } from 'rxjs';
import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import { checkNotNamed } from '../core/support/check.js';
import type { Claim } from '../streams/watch-claims.js';
import { closedRootsAround, focusInClosedRoots, hidesTyping } from './closed-roots.js';
import { elementOf, listen, windowOf, type InputTarget } from './dom.js';
import { heldKeys, type Key } from './held-keys.js';
import { onInputLost } from './input-lost.js';
import {
  hasEditContext,
  isSecretField,
  isTextField,
  opensPicker,
  usesKey,
} from './page-controls.js';
import { usageTest } from './prevent-default.js';

export interface KeyboardOptions {
  /** Default: the window. An element must be able to take focus. */
  readonly target?: InputTarget;
  /** Maps, streams of maps and controls whose keys the browser must not act on. Default: none. */
  readonly preventDefault?: readonly Claim[];
  /**
   * Keys that press even in a text field or another of the page's controls, such as Escape. In a
   * field that may hold a password, only Escape, Enter, Tab and the function keys can.
   */
  readonly whileTyping?: readonly Control[];
  /** Marks key presses as typing into a field that the game draws itself. */
  readonly isTyping?: (event: KeyboardEvent) => boolean;
}

/** These keys reveal nothing of a field's content. */
const NON_TYPING_KEYS = /^(Escape|Tab|(Numpad)?Enter|F\d+)$/;

/** The fast path: keys go to the body or a canvas while none of the page's controls has the focus. */
function isBackground(element: HTMLElement | null): boolean {
  const tagName = element?.tagName;
  if (!tagName) return true;
  if (tagName === 'CANVAS') return !element.isContentEditable && !hasEditContext(element);
  return tagName === 'BODY' && !element.isContentEditable && !element.matches(':focus');
}

/**
 * Keys by physical position (`KeyboardEvent.code`). Auto-repeat makes no presses, and the page's own
 * controls keep the keys that they use. A key whose release the browser would hide is cancelled with
 * `'blur'`.
 */
export function keyboard(options: KeyboardOptions = {}): Observable<RawInput> {
  checkNotNamed('keyboard', options, 'element', 'target');
  return keyboardForElement(undefined, options);
}

/** `keyboard`, for a game that has an element and still gets keys wherever the focus is. */
export function keyboardForElement(
  element: InputTarget | undefined,
  options: KeyboardOptions,
): Observable<RawInput> {
  const game = element ?? options.target;
  const { preventDefault, whileTyping, isTyping } = options;
  return new Observable<RawInput>((subscriber) => {
    const view = windowOf(options.target);
    const target = options.target ?? view;
    const keys = heldKeys(subscriber, view.navigator);
    const isUsed = preventDefault && usageTest('keyboard', preventDefault, subscriber, keys.isDown);

    // A repeat can slip in while a menu is opening, and the menu would swallow its keyup.
    let ignoresRepeats = false;
    let clicked: HTMLElement | null = null;
    let isClickLatest = false;

    /** Whether the page uses the key: not at all, in a control, or in what may be a password. */
    function useByPage(
      code: Control,
      event: KeyboardEvent,
      seen: HTMLElement,
    ): 'key' | 'secret' | undefined {
      const focused = focusInClosedRoots(seen, game);
      if (isBackground(focused)) return undefined;
      if (code === 'Tab') clicked = null;
      if (opensPicker(focused) && /Space|Enter|Alt|F4/.test(code)) keys.cancel();
      if (isTextField(focused)) return isSecretField(focused) ? 'secret' : 'key';
      if (event.isComposing || hidesTyping(focused, game)) return 'secret';
      if (focused === game) return undefined;
      const isOwn = usesKey(focused, { code, key: event.key }, focused.contains(clicked), game);
      // A game that asks for the whole keyboard, as it does to capture a binding, gets it.
      return isOwn && !isUsed?.('', event) ? 'key' : undefined;
    }

    function canPress(key: Key, event: KeyboardEvent): boolean {
      const seen = elementOf(event);
      const use = isBackground(seen) ? undefined : useByPage(key.code, event, seen!);
      if (use === undefined && !isTyping?.(event)) return true;
      // 229 marks the keys of a composition, in which even Escape is the input method's.
      if (event.keyCode === 229 || event.isComposing) return false;
      return (
        !!whileTyping?.includes(key.code) && (use !== 'secret' || NON_TYPING_KEYS.test(key.code))
      );
    }

    listen(subscriber, target, 'keydown', (event: KeyboardEvent) => {
      const key = keys.keyOf(event);
      isClickLatest &&= event.repeat;
      if (key === undefined) return;
      ignoresRepeats &&= event.repeat;
      // A key that went down in a field stays the field's, even if it repeats after the field closes.
      if (ignoresRepeats || (event.repeat && key.isPageKey)) return;
      if (!canPress(key, event)) {
        key.isPageKey = !key.isDown;
        return;
      }
      key.isPageKey = false;
      // Decided before the press is emitted, since the press may change the map.
      key.isPrevented = (key.isDown && key.isPrevented) || !!isUsed?.(key.code, event, key);
      if (key.isPrevented) event.preventDefault();
      keys.down(key, event);
    });
    // A release goes to whichever element has the focus by then.
    listen(subscriber, view, 'keyup', (event: KeyboardEvent) => {
      const key = keys.keyOf(event);
      if (key === undefined) return;
      if (key.isDown && key.isPrevented) event.preventDefault();
      key.isPageKey = false;
      keys.up(key, event, canPress);
    });
    listen(subscriber, view, 'pointerdown', (event: PointerEvent) => {
      clicked = elementOf(event);
      isClickLatest = true;
      keys.repairModifiers(event);
    });
    for (const root of closedRootsAround(game)) {
      listen(subscriber, root, 'pointerdown', (event) => {
        clicked = elementOf(event);
        if (opensPicker(clicked)) keys.cancel();
      });
    }
    // What was clicked in another closed root may be a list, which would swallow keyups.
    listen(subscriber, view, 'focusin', (event) => {
      const host = elementOf(event);
      if (isClickLatest && host && host === clicked && hidesTyping(host, game)) keys.cancel();
    });
    listen(subscriber, view, 'pointermove', keys.repairModifiers);
    onInputLost(subscriber, view, (hasPopup) => {
      ignoresRepeats = hasPopup;
      keys.cancel();
    });
    if (target !== view) {
      listen(subscriber, target, 'focusout', ({ relatedTarget }: FocusEvent) => {
        if (!(target as Node).contains(relatedTarget as Node | null)) keys.cancel();
      });
    }
  });
}
