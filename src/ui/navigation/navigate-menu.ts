import type { Subscription } from 'rxjs';
import type { AutoRepeatOptions } from '../../../operators/auto-repeat.js';
import { checkHost, type InputHost } from '../../controls/input-host.js';
import { check, checkDuration, checkPlayer } from '../../core/support/check.js';
import { adoptStyles } from '../element.js';
import { FocusCursor } from './focus-cursor.js';
import { openMenu } from './menu-stack.js';
import type { OpenMenu } from './open-menu.js';
import { PressGuard } from './press-guard.js';

export interface NavigationOptions extends AutoRepeatOptions {
  /** Called for Escape and for a pad's back button. */
  readonly onBack?: () => void;
  /**
   * For a screen that opens by itself, such as a result: each device is ignored until it has been
   * quiet for 0.8 s. While any is ignored, `root` has the attribute `data-guarded`.
   */
  readonly guard?: boolean;
  /** With several players, the one who works it. The others play on, or work menus of their own. Its cursor is the attribute `data-cursor`, and not the focus. Default: everyone works it. */
  readonly player?: number;
}

const STYLES =
  '[data-navigated] :focus, [data-cursor] { outline: 2px solid var(--mp-focus, currentColor); outline-offset: 2px; }';

/** `navigateMenu`, with all that a menu can ask of the stack. */
export function steerMenu(
  root: HTMLElement,
  host: InputHost,
  more: Partial<OpenMenu>,
): Subscription {
  adoptStyles(root, STYLES);
  const repeat = { delay: 400, interval: 100 };
  const cursor = new FocusCursor(root, !!more.player);
  const lifetime = openMenu(host, { root, cursor, repeat, ...more });
  lifetime.add(() => {
    cursor.dispose();
    more.guard?.dispose();
  });
  return lifetime;
}

/**
 * Lets the arrows and any pad operate the HTML in `root`, and keeps the controls that do so from the
 * game. The focus goes to the next control that way, left and right move sliders, lists and numbers,
 * and the confirm button clicks. Call it when the menu opens, and unsubscribe when it closes. Pads
 * are read as the clock advances, even in a pause.
 */
export function navigateMenu<A extends string>(
  root: HTMLElement,
  host: InputHost<A>,
  { onBack, guard, player, delay = 400, interval = 100 }: NavigationOptions = {},
): Subscription {
  check(!!root?.getClientRects, 'navigateMenu: the first argument', 'an element', root);
  checkHost('navigateMenu: the second argument', host);
  checkDuration('navigateMenu: delay', delay);
  checkDuration('navigateMenu: interval', interval);
  if (player !== undefined)
    checkPlayer('navigateMenu: player', player, host.status().players?.maxPlayers ?? 0);
  return steerMenu(root, host, {
    onBack,
    player,
    repeat: { delay, interval },
    ...(guard && { guard: new PressGuard(root, host.clock) }),
  });
}
