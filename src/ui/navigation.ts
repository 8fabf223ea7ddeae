import { filter, map, merge, Observable, share, Subscription } from 'rxjs';
import { autoRepeat, type AutoRepeatOptions } from '../../operators/auto-repeat.js';
import { bind } from '../../operators/bind.js';
import { ofAction } from '../../operators/of-action.js';
import { ofPhase } from '../../operators/of-phase.js';
import { threshold } from '../../operators/threshold.js';
import type { Controller } from '../controller/controller.js';
import type { GameController } from '../controller/game-controller.js';
import type { SeatedPlayers } from '../players/seated-players.js';
import { halfAxis } from '../core/bindings/binding-builders.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { check } from '../core/support/check.js';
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

/** Each controller's menus, oldest first. Only the newest one that shows is worked. */
const menus = new WeakMap<object, Element[]>();

/** Keeps navigation from the controller's other menus for as long as `root` shows. */
export function coverMenus(root: Element, controller: object): Subscription {
  const all = menus.get(controller) ?? [];
  menus.set(controller, all);
  all.push(root);
  return new Subscription(() => all.splice(all.lastIndexOf(root), 1));
}

/** The pads' moves, with repeats. What was down before, or goes to a capture or to joining, is left out. */
function padMoves(
  { session, clock }: GameController,
  options: AutoRepeatOptions,
  isHeard: () => boolean,
): Observable<Move> {
  return new Observable<Move>((subscriber) => {
    let isOld = true;
    const isJoining = (): boolean =>
      !!session.live.group && (session.live.group as SeatedPlayers).lastPlayer === undefined;
    const action$ = session.hands$.pipe(
      bind(padMap()),
      threshold(),
      filter(({ phase }) => phase !== 'press' || (!isOld && isHeard() && !isJoining())),
      share(),
    );
    const press$ = action$.pipe(ofAction('confirm', 'back'), ofPhase('press'));
    const step$ = action$.pipe(ofAction('up', 'down', 'left', 'right'), autoRepeat(clock, options));
    merge(press$, step$)
      .pipe(
        filter(isHeard),
        map(({ action }) => action),
      )
      .subscribe(subscriber);
    isOld = false;
  });
}

/**
 * Lets the arrows and any pad work the HTML in `root`: the focus goes to the nearest control that
 * way, left and right move sliders and lists, and south clicks. Call it when the menu opens, and
 * unsubscribe when it closes. Pads are read as the controller updates, even while it is paused.
 */
export function navigateMenu<A extends string>(
  root: HTMLElement,
  controller: Controller<A>,
  { onBack, ...repeat }: NavigationOptions = {},
): Subscription {
  const game = controller as unknown as GameController;
  check('session' in game, 'navigateMenu: the second argument', 'a controller', typeof controller);
  const lifetime = coverMenus(root, game);
  const isHeard = (): boolean =>
    !lifetime.closed &&
    menus.get(game)!.findLast(isShown) === root &&
    !game.session.live.player.isBlocked;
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
    if (move === 'confirm')
      return void (focused instanceof HTMLSelectElement ? adjust(focused, 1) : focused.click());
    if ((move === 'left' || move === 'right') && adjust(focused, by)) return;
    neighbourOf(focused, all, move)?.focus();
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
  lifetime.add(padMoves(game, repeat, isHeard).subscribe(make));
  return lifetime;
}
