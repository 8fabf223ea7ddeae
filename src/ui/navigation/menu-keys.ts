// The keyboard and the pointer in a host's menus. They are heard on the page, since a host's
// devices leave a focused control its keys and its clicks.

import type { Subscription } from 'rxjs';
import type { Control } from '../../core/controls/controls.js';
import { elementOf, listen } from '../../devices/dom.js';
import { isTextField } from '../../devices/page-controls.js';
import { modifierBits } from '../../devices/prevent-default.js';
import { isAdjustable } from './adjust.js';
import { contains, focusedElement } from './flat-tree.js';
import type { Heading } from './neighbour.js';
import type { OpenMenu, Source } from './open-menu.js';
import { ARROWS } from './player-keys.js';

/** The stack of menus, as the page's events need it. */
export interface MenuTarget {
  /** The menu that has the input, unless this event has only now opened it. */
  menuFor(event: Event): OpenMenu | undefined;
  /** Whether the menu takes a press: it is from one of its players, and was not meant for the game. */
  admits(menu: OpenMenu, source: Source): boolean;
  /** Each of these returns whether it did anything. */
  press(menu: OpenMenu, source: Source): boolean;
  move(menu: OpenMenu, heading: Heading, isRepeat: boolean): boolean;
  back(menu: OpenMenu): boolean;
  /** Works one player's menu by a key. Nothing there has the focus, so the browser does none of it. */
  playersKey(menu: OpenMenu, code: string, isRepeat: boolean): boolean;
}

/** Whether a caret can still move that way, or the field is one whose caret cannot be read. */
function movesCaret(field: HTMLElement, heading: Heading): boolean {
  if (!isTextField(field) || isAdjustable(field)) return false;
  const { selectionStart: start, selectionEnd: end, value } = field as HTMLInputElement;
  const isOneLine = field.tagName === 'INPUT';
  if (isOneLine && (heading === 'up' || heading === 'down')) return false;
  if (typeof start !== 'number' || start !== end) return true;
  return heading === 'up' || heading === 'left' ? start > 0 : start < value.length;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function listenToPage(lifetime: Subscription, stack: MenuTarget): void {
  /** The keys whose press a menu has admitted. Any other's repeats and release were the game's. */
  const admitted = new Set<string>();
  /** The latest key event that a menu has admitted, and whether the host had prevented it already. */
  let latest:
    { event: Event; menu: OpenMenu; target: HTMLElement; wasPrevented: boolean } | undefined;
  let isClickStopped = false;

  /** Undefined if the event is on a part of the page that is neither the menu nor behind it. */
  function targetIn(menu: OpenMenu, event: Event): HTMLElement | undefined {
    const scope = menu.cursor?.scope ?? menu.root;
    const target = focusedElement(scope) ?? elementOf(event)!;
    const isBehind = menu.player
      ? !isTextField(target)
      : contains(target, scope) || target.tagName === 'CANVAS';
    return isBehind || contains(scope, target) ? target : undefined;
  }

  listen(lifetime, document, 'keydown', (event: KeyboardEvent) => {
    const { code, key, repeat } = event;
    // Without a code it is `adjust`'s own.
    const menu = code || event.isTrusted ? stack.menuFor(event) : undefined;
    const target = menu && targetIn(menu, event);
    if (!target || event.isComposing) return;
    const source = { device: 'keyboard', control: code as Control } as const;
    if (!repeat) admitted[stack.admits(menu, source) ? 'add' : 'delete'](code);
    const isTyping = isTextField(target);
    const works = /^(Arrow|Enter$|Escape$| $)/.test(key);
    // A held Enter would click whatever its first click had focused.
    if (!admitted.has(code) || (repeat && key === 'Enter' && !isTyping)) {
      if (works && !(isTyping && key === ' ')) swallow(event);
    } else if (!repeat && !isTyping && !modifierBits(event) && stack.press(menu, source))
      swallow(event);
    else if (!isTyping && stack.playersKey(menu, code, repeat)) swallow(event);
    else latest = { event, menu, target, wasPrevented: event.defaultPrevented };
  });

  // This one is not capturing, so that a widget which handles the key itself comes first.
  const onKey = (event: KeyboardEvent): void => {
    if (latest?.event !== event || modifierBits(event)) return;
    const { menu, target, wasPrevented } = latest;
    const heading = ARROWS[event.key];
    if (event.defaultPrevented && !wasPrevented) return;
    const endsTyping = event.key === 'Escape' || (event.key === 'Enter' && target.matches('input'));
    if (menu.player && isTextField(target) && endsTyping) return target.blur();
    // A browser clicks these for Space alone.
    const isSwitch = event.key === 'Enter' && target.matches('[type=checkbox], [type=radio]');
    if (isSwitch) target.click();
    const isUsed = heading
      ? !movesCaret(target, heading) && stack.move(menu, heading, event.repeat)
      : isSwitch || (event.key === 'Escape' && !event.repeat && stack.back(menu));
    if (isUsed) swallow(event);
  };
  listen(lifetime, document, 'keydown', onKey, {});

  // The Enter that opened a menu would click what the menu has focused.
  listen(lifetime, document, 'keypress', (event: KeyboardEvent) => {
    const menu = event.key === 'Enter' && !admitted.has(event.code) && stack.menuFor(event);
    if (menu && targetIn(menu, event)) event.preventDefault();
  });

  listen(lifetime, document, 'keyup', (event: KeyboardEvent) => {
    const menu = event.key === ' ' ? stack.menuFor(event) : undefined;
    if (!admitted.delete(event.code) && menu && targetIn(menu, event)) event.preventDefault();
  });

  listen(lifetime, document, 'pointerdown', (event) => {
    const menu = stack.menuFor(event);
    isClickStopped = !!menu?.guard?.stops('pointer');
    delete menu?.root.dataset.navigated;
  });
  listen(lifetime, document, 'click', (event: MouseEvent) => {
    const root = isClickStopped && event.detail > 0 ? stack.menuFor(event)?.root : undefined;
    if (root && contains(root, elementOf(event))) swallow(event);
  });
}
