import {
  filter,
  map,
  merge,
  Observable,
  share,
  Subscription,
  type MonoTypeOperatorFunction,
} from 'rxjs';
import { autoRepeat, type AutoRepeatOptions } from '../../operators/auto-repeat.js';
import { bind } from '../../operators/bind.js';
import { ofAction } from '../../operators/of-action.js';
import { ofPhase } from '../../operators/of-phase.js';
import { threshold } from '../../operators/threshold.js';
import { menuInput } from '../controls/capture.js';
import { checkHost, type InputHost } from '../controls/input-host.js';
import { halfAxis } from '../core/bindings/binding-builders.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { elementOf, listen } from '../devices/dom.js';
import { isTextField } from '../devices/page-controls.js';
import { modifierBits } from '../devices/prevent-default.js';
import { adoptStyles } from './element.js';
import { adjust, focusablesIn, type Heading, isShown, neighbourOf } from './spatial-focus.js';

export interface NavigationOptions extends AutoRepeatOptions {
  /** Called for Escape and for a pad's east button. */
  readonly onBack?: () => void;
}

type Move = Heading | 'confirm' | 'back';

const padMap = (): InputMap<Move> => ({
  up: ['PadUp', halfAxis('PadLeftY', 'negative')],
  down: ['PadDown', halfAxis('PadLeftY', 'positive')],
  left: ['PadLeft', halfAxis('PadLeftX', 'negative')],
  right: ['PadRight', halfAxis('PadLeftX', 'positive')],
  confirm: ['PadSouth'],
  back: ['PadEast'],
});

const KEYS: Partial<Record<string, Move>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  Escape: 'back',
};

/** Each host's menus, oldest first. Only the newest one that is visible gets the input. */
const menus = new WeakMap<object, Element[]>();

/** Keeps navigation from the host's other menus for as long as `root` shows. */
export function coverMenus(root: Element, host: InputHost): Subscription {
  const all = menus.get(host) ?? [];
  menus.set(host, all);
  all.push(root);
  return new Subscription(() => all.splice(all.lastIndexOf(root), 1));
}

/** Drops what a source emits as it is subscribed to, which is what was already held. */
export const skipHeld =
  <T>(): MonoTypeOperatorFunction<T> =>
  (source) =>
    new Observable((subscriber) => {
      let isSubscribed = false;
      source.pipe(filter(() => isSubscribed)).subscribe(subscriber);
      isSubscribed = true;
    });

/** The pads' moves, with repeats. What was down before, or goes to a capture or to joining, is left out. */
function padMoves(
  { input$, clock }: InputHost,
  options: AutoRepeatOptions,
  isHeard: () => boolean,
): Observable<Move> {
  const action$ = menuInput(input$).pipe(
    bind(padMap()),
    threshold(),
    skipHeld(),
    filter(({ phase }) => phase !== 'press' || isHeard()),
    share(),
  );
  const press$ = action$.pipe(ofAction('confirm', 'back'), ofPhase('press'));
  const step$ = action$.pipe(ofAction('up', 'down', 'left', 'right'), autoRepeat(clock, options));
  return merge(press$, step$).pipe(
    filter(isHeard),
    map(({ action }) => action),
  );
}

/**
 * Lets the arrows and any pad operate the HTML in `root`: the focus goes to the nearest control that
 * way, left and right move sliders and lists, and south clicks. Call it when the menu opens, and
 * unsubscribe when it closes. Pads are read as the clock advances, even in a pause.
 */
export function navigateMenu<A extends string>(
  root: HTMLElement,
  host: InputHost<A>,
  { onBack, ...repeat }: NavigationOptions = {},
): Subscription {
  checkHost('navigateMenu: the second argument', host);
  const lifetime = coverMenus(root, host);
  const isHeard = (): boolean =>
    !lifetime.closed &&
    menus.get(host)!.findLast(isShown) === root &&
    host.status().blockedFor !== 'capture';
  const focusedIn = (): HTMLElement | undefined => {
    const active = (root.getRootNode() as Document).activeElement as HTMLElement | null;
    return root.contains(active) && active !== root ? active! : undefined;
  };

  function make(move: Move): void {
    if (move === 'back') return onBack?.();
    const [focused, all] = [focusedIn(), focusablesIn(root)];
    const by = move === 'left' ? -1 : 1;
    // Browsers show the focus only after a key, so a pad has to say that it is steering.
    root.dataset.navigated = '';
    if (!focused || !all.includes(focused)) return all.at(move === 'up' ? -1 : 0)?.focus();
    if (move !== 'confirm') {
      const isAdjusted = (move === 'left' || move === 'right') && adjust(focused, by);
      if (!isAdjusted) neighbourOf(focused, all, move)?.focus();
    } else if (focused instanceof HTMLSelectElement) adjust(focused, 1);
    else focused.click();
  }

  const opening = globalThis.event;
  const onKey = (event: KeyboardEvent): void => {
    const [move, target] = [KEYS[event.key], elementOf(event)];
    if (!move || event === opening || event.isComposing || modifierBits(event) || !isHeard())
      return;
    const isCaret =
      isTextField(target) &&
      move !== 'back' &&
      (/left|right/.test(move) || target?.tagName !== 'INPUT');
    const isElsewhere =
      !root.contains(target) && !target?.contains(root) && target?.tagName !== 'CANVAS';
    if (isCaret || isElsewhere || (move === 'back' && (!onBack || event.repeat))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    make(move);
  };
  listen(lifetime, root.ownerDocument, 'keydown', onKey, {});
  listen(lifetime, root, 'pointerdown', () => delete root.dataset.navigated);
  adoptStyles(
    root,
    '[data-navigated] :focus { outline: 2px solid var(--mp-focus, currentColor); outline-offset: 2px; }',
  );
  lifetime.add(padMoves(host, repeat, isHeard).subscribe(make));
  return lifetime;
}
