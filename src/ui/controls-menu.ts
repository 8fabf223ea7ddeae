import { Subscription } from 'rxjs';
import type { PlayerControls, SaveStatus } from '../controls/controls-types.js';
import { checkHost, type InputHost, type StateStatus } from '../controls/input-host.js';
import type { PadSettings } from '../controls/pad-settings.js';
import { playerControls } from '../controls/player-controls.js';
import type { Binding } from '../core/bindings/bindings.js';
import { GAME } from '../core/layers/input-states.js';
import { bindingsOf } from '../core/rebinding/map-edits.js';
import { check, checkDuration } from '../core/support/check.js';
import { bindingRows } from './binding-rows.js';
import { adoptStyles, element } from './element.js';
import { adoptIconStyles, labelOf } from './icons.js';
import { button, buttons, type ControlsMenuOptions, type MenuContext } from './menu-context.js';
import { MENU_STYLES } from './menu-styles.js';
import { coverMenus, navigateMenu } from './navigation.js';
import { OptionRows } from './option-rows.js';
import { offerSetUp, padSection } from './pad-section.js';
import { cancelButton } from './rebinding-dialogs.js';
import { focusablesIn, isShown } from './spatial-focus.js';
import { type Say, sayWith, type Words, wordsOf } from './words.js';

const inWords = (name: string): string =>
  name
    .replace(/[a-z](?=[A-Z])/g, '$& ')
    .replace(/[_-]/g, ' ')
    .toLowerCase()
    .replace(/^./u, (first) => first.toUpperCase());

/** The menu's frame. It redraws the parts when what they show has changed, and keeps the focus in place. */
class ControlsMenu implements MenuContext {
  readonly words: Words;
  readonly say: Say;
  controls!: PlayerControls;
  private readonly body = element('div', {});
  private readonly status = element('p', { className: 'mp-status', role: 'status' });
  private readonly dialog = element('dialog', { className: 'mp-ask', tabIndex: -1 });
  private readonly root: HTMLElement;
  private readonly pads: PadSettings | undefined;
  private player: number | undefined;
  private optionRows: OptionRows | undefined;
  private drawn = '';
  private saving: SaveStatus = 'none';
  private focusKey: string | undefined;
  private question: Subscription | undefined;
  private unwatch: (() => void) | undefined;

  constructor(
    target: Element,
    readonly host: InputHost,
    readonly settings: ControlsMenuOptions,
    lifetime: Subscription,
  ) {
    const say = (this.say = sayWith((this.words = wordsOf(settings.words))));
    const { onClose } = settings;
    const { padSettings, players } = host.status();
    this.pads = padSettings;
    const done = onClose ? [button(say('done'), onClose, { className: 'mp-primary' })] : [];
    const footer = element(
      'div',
      { className: 'mp-footer' },
      this.status,
      button(say('resetAll'), () => this.askToReset()),
      ...done,
    );
    this.root = element(
      'section',
      { className: 'mp-menu', ariaLabel: say('title') },
      element('h2', {}, say('title')),
      this.body,
      footer,
      this.dialog,
    );
    this.dialog.oncancel = (event): void => {
      event.preventDefault();
      this.announce(say('unchanged'));
    };
    this.choose(players ? (settings.player ?? 1) : settings.player);

    target.append(this.root);
    adoptStyles(target, MENU_STYLES);
    adoptIconStyles(target);
    lifetime.add(() => {
      this.question?.unsubscribe();
      this.unwatch?.();
      this.controls.flush();
      this.root.remove();
    });
    lifetime.add(
      navigateMenu(this.root, host, {
        onBack: () => (this.question ? this.announce(say('unchanged')) : onClose?.()),
      }),
    );
    if (this.pads)
      lifetime.add(
        offerSetUp(
          () => this,
          this.pads,
          () => !this.question && isShown(this.root),
        ),
      );
    focusablesIn(this.body).at(0)?.focus({ preventScroll: true });
  }

  get state(): StateStatus {
    return this.host.status(this.player).states[this.settings.state ?? GAME];
  }

  readonly nameOf: MenuContext['nameOf'] = ({ action, part }) => {
    const { names = {} } = this.settings;
    const name = (Object.hasOwn(names, action) && names[action]) || inWords(action);
    return typeof part === 'string' ? this.say(part, { action: name }) : name;
  };

  readonly labelOf = (binding: Binding): string =>
    labelOf(this.controls.getSnapshot().promptOf(binding), this.words);

  readonly announce = (news: string, saving: SaveStatus = 'none'): void => {
    const outcome =
      saving === 'saved' ? this.say('saved') : saving === 'failed' ? this.say('notSaved') : '';
    this.question?.unsubscribe();
    this.draw();
    this.status.textContent = `${news} ${outcome}`.trim();
  };

  ask(title: string, content: readonly Node[], { navigates = true } = {}): Subscription {
    const { dialog, host } = this;
    this.question?.unsubscribe();
    this.noteFocus();
    dialog.ariaLabel = title;
    dialog.replaceChildren(element('h3', {}, title), ...content);
    dialog.showModal();
    if (!navigates) dialog.focus();
    const question = (this.question = new Subscription(() => {
      this.question = undefined;
      dialog.close();
      this.restoreFocus();
    }));
    question.add(
      navigates
        ? navigateMenu(dialog, host, { onBack: () => this.announce(this.say('unchanged')) })
        : coverMenus(dialog, host),
    );
    return question;
  }

  private choose(player: number | undefined): void {
    this.unwatch?.();
    this.controls?.flush();
    this.player = player;
    this.controls = playerControls(this.host, { state: this.settings.state, player });
    this.unwatch = this.controls.subscribe(() => this.draw());
    this.draw();
  }

  private draw(): void {
    const snapshot = this.controls.getSnapshot();
    const { rows, options, pads, players, saving } = snapshot;
    const actions = this.settings.actions ?? Object.keys(snapshot.map);
    const tuned = actions.filter((action) => Object.keys(options[action] ?? {}).length > 0);
    // A reset button that an option brings about waits until its slider has been let go.
    const isDragging = !!this.body.querySelector('input:active');
    const picture = JSON.stringify([
      rows,
      pads,
      players,
      this.player,
      this.labelOf('PadSouth'),
      this.labelOf('KeyW'),
      this.pads?.layouts,
      this.pads?.calibration,
      tuned,
    ]);
    if (picture !== this.drawn && !isDragging) {
      const hadFocus = this.noteFocus();
      actions.forEach((action) => bindingsOf(snapshot.map, action));
      this.drawn = picture;
      this.optionRows = new OptionRows(this, snapshot.map, actions);
      const places = new Map(actions.map((action, place) => [action, place]));
      const listed = rows
        .filter(({ action }) => places.has(action))
        .sort((a, b) => places.get(a.action)! - places.get(b.action)!);
      const table = bindingRows(this, snapshot, listed);
      this.body.replaceChildren(
        ...this.tabs(players),
        table,
        ...this.optionRows.nodes,
        ...(this.pads ? padSection(this, this.pads, pads) : []),
      );
      if (hadFocus) this.restoreFocus();
    }
    this.optionRows?.show(options);
    if (saving === 'pending') this.status.textContent = '';
    else if (this.saving === 'pending' && saving !== 'none')
      this.status.textContent = this.say(saving === 'saved' ? saving : 'notSaved');
    this.saving = saving;
  }

  private tabs(seated: readonly number[]): Node[] {
    if (this.player === undefined) return [];
    const tabs = [...new Set([1, this.player, ...seated])]
      .sort((a, b) => a - b)
      .map((number) =>
        button(
          this.say('player', { number }),
          () => this.choose(number),
          { role: 'tab', ariaSelected: String(number === this.player) },
          `tab ${number}`,
        ),
      );
    return tabs.length > 1 ? [Object.assign(buttons(...tabs), { role: 'tablist' })] : [];
  }

  private askToReset(): void {
    const reset = (): void => {
      this.controls.reset();
      this.announce(this.say('allWereReset'), this.controls.getSnapshot().saving);
    };
    this.ask(this.say('resetAllQuestion'), [
      buttons(cancelButton(this), button(this.say('resetAll'), reset)),
    ]);
  }

  /** Returns whether the focus is among the parts that get redrawn. */
  private noteFocus(): boolean {
    const focused = (this.root.getRootNode() as Document).activeElement as HTMLElement | null;
    if (!this.question) this.focusKey = focused?.dataset.key;
    return this.body.contains(focused ?? null);
  }

  /** If its button has gone, the focus goes to the one whose key is most like it. */
  private restoreFocus(): void {
    const keyed = [...this.body.querySelectorAll<HTMLElement>('[data-key]')];
    for (const words = this.focusKey?.split(' ') ?? []; words.length > 0; words.pop()) {
      const found = keyed.find(({ dataset }) =>
        `${dataset.key} `.startsWith(`${words.join(' ')} `),
      );
      if (found) return found.focus();
    }
  }
}

/**
 * Puts a whole controls menu into an element, until you unsubscribe. It works by mouse, touch, keys
 * or a pad. The clock must go on meanwhile, so pause or block the game, and do not stop its loop.
 *
 * ```ts
 * const menu = controlsMenu(element, controller, { onClose: () => menu.unsubscribe() });
 * ```
 */
export function controlsMenu<A extends string>(
  target: Element,
  host: InputHost<A>,
  options: ControlsMenuOptions<NoInfer<A>> = {},
): Subscription {
  check(!!target?.append, 'controlsMenu: the first argument', 'an element', target);
  checkHost('controlsMenu: the second argument', host);
  if (options.timeout !== undefined) checkDuration('controlsMenu: timeout', options.timeout);
  const lifetime = new Subscription();
  new ControlsMenu(target, host, options, lifetime);
  return lifetime;
}
