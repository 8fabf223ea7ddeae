import { Subscription } from 'rxjs';
import type { PlayerControls, SaveStatus } from '../../controls/controls-types.js';
import { checkHost, type InputHost, type StateStatus } from '../../controls/input-host.js';
import { playerControls } from '../../controls/player-controls.js';
import { columnOfDevice } from '../../controls/prompts.js';
import { shareOf } from '../../controls/seat-keys.js';
import type { Binding } from '../../core/bindings/bindings.js';
import type { Device } from '../../core/controls/controls.js';
import { GAME } from '../../core/layers/input-states.js';
import { seatOf } from '../../core/players/seats.js';
import { COLUMNS, type ControlColumn } from '../../core/rebinding/binding-kind.js';
import { check, checkDuration } from '../../core/support/check.js';
import { actionName } from '../action-names.js';
import { adoptStyles, element } from '../element.js';
import { adoptIconStyles, labelOf, promptElement } from '../icons.js';
import { focusedElement, isShown } from '../navigation/flat-tree.js';
import { steerMenu } from '../navigation/navigate-menu.js';
import type { Source } from '../navigation/open-menu.js';
import { type Presser, whoPressed } from '../who-pressed.js';
import { type Say, sayWith, type Words, wordsOf } from '../words.js';
import { DevicePanel, listedRows } from './device-panel.js';
import { askToResetAll } from './edit-dialogs.js';
import { controlsOfGame } from './game-controls.js';
import { COMMAND_CONTROLS, commandOf, MenuIcons } from './legend.js';
import type { ControlsMenuOptions, MenuContext, QuestionOptions } from './menu-context.js';
import { MENU_STYLES } from './menu-styles.js';
import { offerSetUp } from './pad-set-up.js';
import { PanelFocus } from './panel-focus.js';
import { Questions } from './questions.js';
import { Tabs } from './tabs.js';
import { touchLabels } from './touch-labels.js';
import { button, commands } from './widgets.js';

/** The menu's frame: its tabs, its footer and its own buttons. */
class ControlsMenu implements MenuContext {
  readonly words: Words;
  readonly say: Say;
  controls!: PlayerControls;
  player: number | undefined;
  column: ControlColumn;
  private readonly root: HTMLElement;
  private readonly status = element('p', { className: 'mp-status', role: 'status' });
  private readonly legend = element('p', { className: 'mp-legend', ariaHidden: 'true' });
  private readonly panel: DevicePanel;
  private readonly questions: Questions;
  private readonly focus: PanelFocus;
  private readonly playerTabs: Tabs<number>;
  private readonly deviceTabs: Tabs<ControlColumn>;
  /** Who opened the menu, or last chose a player's tab. They work it beside that player. */
  private driver: Presser;
  /** The device that worked the menu last, whose icons the legend has. */
  private device: Device;
  private saving: SaveStatus = 'none';
  private unwatch: (() => void) | undefined;

  constructor(
    target: Element,
    readonly host: InputHost,
    readonly settings: ControlsMenuOptions,
    lifetime: Subscription,
  ) {
    const say = (this.say = sayWith((this.words = wordsOf(settings.words))));
    const { padSettings, players } = host.status();
    const whoMayAnswer = (): number[] => [this.player, this.driver.player].flatMap((n) => n ?? []);
    this.driver = whoPressed(host);
    this.device = this.driver.device;
    this.panel = new DevicePanel(this, () => this.draw());
    this.questions = new Questions(host, whoMayAnswer, () => this.announce(say('unchanged')));
    this.focus = new PanelFocus(this.panel.node, this.questions.dialog);
    const ofPlayer = element('div', { className: 'mp-player' });
    const playerName = (number: number): string => say('player', { number });
    this.playerTabs = new Tabs('mp-players', say('players'), ofPlayer, playerName, (number) => {
      this.driver = whoPressed(host);
      this.choosePlayer(number);
    });
    this.deviceTabs = new Tabs<ControlColumn>(
      'mp-tabs',
      say('devices'),
      this.panel.node,
      say,
      (column) => {
        this.column = column;
        this.draw();
      },
    );
    ofPlayer.append(this.deviceTabs.node, this.panel.node);
    this.root = this.frameOf(ofPlayer);
    this.column = columnOfDevice(this.device);
    const first = players && (this.driver.player ?? players.seats.at(0)?.player ?? 1);
    this.choosePlayer(settings.player ?? first);

    target.append(this.root);
    adoptStyles(target, MENU_STYLES);
    adoptIconStyles(target);
    lifetime.add(() => {
      this.questions.end();
      this.unwatch?.();
      this.panel.dispose();
      this.controls.flush();
      this.root.remove();
    });
    lifetime.add(
      steerMenu(this.root, host, {
        onBack: settings.onClose,
        players: whoMayAnswer,
        onPress: (source) => this.onPress(source),
        claims: () => [...COMMAND_CONTROLS, ...controlsOfGame(host)],
      }),
    );
    const isFree = (): boolean => !this.questions.isAsking && isShown(this.root);
    if (padSettings) lifetime.add(offerSetUp(this, padSettings, isFree));
    this.focus.toFirst({ preventScroll: true });
  }

  get state(): StateStatus {
    return this.host.status(this.player).states[this.settings.state ?? GAME];
  }

  readonly nameOf: MenuContext['nameOf'] = ({ action, part }) => {
    const name = actionName(action, this.settings.names);
    return typeof part === 'string' ? this.say(part, { action: name }) : name;
  };

  readonly labelOf = (binding: Binding): string =>
    labelOf(this.controls.getSnapshot().promptOf(binding), this.wordsNow());

  readonly iconsOf = (binding: Binding): HTMLElement =>
    promptElement(this.controls.getSnapshot().promptOf(binding), this.wordsNow());

  readonly announce = (news: string, saving: SaveStatus = 'none'): void => {
    const wasAsking = this.questions.isAsking;
    this.questions.end();
    this.draw();
    if (wasAsking) this.focus.restore();
    this.status.textContent = `${news} ${this.outcomeOf(saving)}`.trim();
  };

  ask(title: string, content: readonly Node[], options: QuestionOptions = {}): Subscription {
    this.focus.note();
    return this.questions.ask(title, content, options);
  }

  private frameOf(body: HTMLElement): HTMLElement {
    const { say } = this;
    const { onClose } = this.settings;
    const footer = element(
      'div',
      { className: 'mp-footer' },
      this.status,
      this.legend,
      button(say('resetAll'), () => askToResetAll(this)),
      ...(onClose ? [button(say('done'), onClose, { className: 'mp-primary' })] : []),
    );
    const header = element(
      'div',
      { className: 'mp-header' },
      element('h2', {}, say('title')),
      this.playerTabs.node,
    );
    const root = element(
      'section',
      { className: 'mp-menu', ariaLabel: say('title') },
      header,
      body,
      footer,
      this.questions.dialog,
    );
    root.addEventListener('focusin', () => this.drawLegend());
    // Not at `pointerdown`, since a new legend can move the button from under the finger.
    root.addEventListener('click', () => this.use(whoPressed(this.host).device), true);
    return root;
  }

  private wordsNow(): Words {
    const { words } = this;
    if (this.column !== 'touch') return words;
    return { ...words, controls: { ...touchLabels(this.say), ...words.controls } };
  }

  private outcomeOf(saving: SaveStatus): string {
    return saving === 'saved' ? this.say('saved') : saving === 'failed' ? this.say('notSaved') : '';
  }

  private use(device: Device): void {
    if (device === this.device) return;
    this.device = device;
    // Not the panel, which would undo the click on a switch that is under way.
    this.drawFrame(this.columns);
  }

  private onPress({ device, control }: Source): boolean {
    this.use(device);
    const command = commandOf(control);
    if (!command) return false;
    if (command === 'clear' || command === 'reset') {
      const run = commands.get(focusedElement(this.root) ?? this.root)?.[command];
      run?.();
      return !!run;
    }
    const tabs = command.endsWith('Tab') ? this.deviceTabs : this.playerTabs;
    const wasOnTab = focusedElement(this.root)?.role === 'tab';
    if (!tabs.step(command.startsWith('next') ? 1 : -1)) return false;
    if (!wasOnTab) this.focus.toFirst();
    this.root.firstElementChild!.scrollIntoView({ block: 'nearest' });
    return true;
  }

  /** A seated player's tab opens on their own device. */
  private choosePlayer(player: number | undefined): void {
    const { state, required, presets } = this.settings;
    const seat = seatOf(this.host.status().players, player);
    const controls = playerControls(this.host, { state, player, required, presets });
    this.unwatch?.();
    this.controls?.flush();
    [this.player, this.controls, this.saving] = [player, controls, 'none'];
    const { prompts } = controls.getSnapshot().preferences;
    const isFirst = !this.unwatch;
    if (seat) this.column = columnOfDevice(seat.device);
    else if (isFirst && prompts) this.column = prompts;
    this.status.textContent = '';
    this.unwatch = controls.subscribe(() => this.draw());
    this.draw();
  }

  /** Those who are seated, and the empty seats that stand for free shares of the keyboard. */
  private playersShown(): number[] {
    const { players } = this.host.status();
    const numbers = Array.from({ length: players?.maxPlayers ?? 0 }, (_, at) => at + 1);
    return numbers.filter(
      (n) =>
        n === 1 || n === this.player || seatOf(players, n) || shareOf(players, n) !== undefined,
    );
  }

  /** The kinds of device on which there is something to change. */
  private get columns(): ControlColumn[] {
    const rows = listedRows(this, this.controls.getSnapshot());
    return COLUMNS.filter((column) => rows.some((row) => row[column].some(({ want }) => want)));
  }

  private draw(): void {
    const snapshot = this.controls.getSnapshot();
    if (!this.state) return;
    const { columns } = this;
    if (!columns.includes(this.column)) this.column = columns.at(0) ?? 'keyboard';
    const hadFocus = this.focus.note();
    if (this.panel.draw(columns) && hadFocus) this.focus.restore();
    this.drawFrame(columns);
    if (snapshot.saving !== this.saving) this.status.textContent = this.outcomeOf(snapshot.saving);
    this.saving = snapshot.saving;
  }

  private drawFrame(columns: readonly ControlColumn[]): void {
    const icons = new MenuIcons(this, this.host.status(), this.device);
    this.deviceTabs.show(columns, this.column, icons.of('previousTab', 'nextTab'));
    this.playerTabs.show(
      this.playersShown(),
      this.player!,
      icons.of('previousPlayer', 'nextPlayer'),
    );
    this.drawLegend();
  }

  private drawLegend(): void {
    const own = commands.get(focusedElement(this.root) ?? this.root) ?? {};
    const icons = new MenuIcons(this, this.host.status(), this.device);
    this.legend.replaceChildren(...icons.legend(own, !!this.settings.onClose));
  }
}

/**
 * Puts a whole controls menu into an element, until you unsubscribe. It works by mouse, touch, keys
 * or a pad, and keeps the game's controls from the game while it shows. The clock must go on
 * meanwhile, so pause the game, and do not stop its loop.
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
