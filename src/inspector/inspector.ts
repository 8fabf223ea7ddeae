import { noop, Subscription } from 'rxjs';
import type { HostInput } from '../controls/input-host.js';
import { heardBy } from '../core/bindings/bindings.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import { isMotion, isPosition, isStick } from '../core/controls/control-kind.js';
import { isPad } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import { laneNameOf } from '../core/events/lane-name.js';
import type { Levels } from '../core/frames/levels.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import { madeBy } from '../core/players/players-frame.js';
import { check } from '../core/support/check.js';
import { displayFrames } from '../time/display-frames.js';
import { Answers } from './answers.js';
import { explain } from './explain.js';
import { History } from './history.js';
import { Lanes } from './lanes.js';
import { ShadowStack, type LayerView } from './layer-views.js';
import { marbleTestText } from './marble-test-text.js';
import { watchMissedKeys } from './missed-keys.js';
import type { MatchFigures } from './view/match-rows.js';
import { Panel } from './view/panel.js';

export interface InspectorOptions {
  /** The element that holds the panel. Default: it floats in the window's top right corner. */
  readonly container?: Element;
  /** How many seconds the lanes show and a copied test covers, from 1 to 60. Default: 5. */
  readonly seconds?: number;
  /** For online play: gives the latest output of `rollback`, whose figures are then shown. */
  readonly match?: () => MatchFigures | undefined;
}

/** What is being inspected. */
export interface Inspected {
  now(): number;
  readonly threshold: ThresholdOptions;
  /** Whether the game reports its actions through `action`. Otherwise those of the layers are shown. */
  readonly reportsActions?: boolean;
  /** Why all input is being kept from the game, if it is. */
  hindrance?(player: number): string | undefined;
  isPaused?(layer: string, player: number): boolean;
}

/** A resting stick's noise is no press to explain. */
const NOISE = 0.05;

const nameOf = ({ device, control }: RawInput): string =>
  isPad(device) && device !== 'pad0' ? `${device}.${control}` : control;

export function checkOptions(place: string, { seconds = 5 }: InspectorOptions): void {
  check(seconds >= 1 && seconds <= 60, `${place}: seconds`, 'from 1 to 60', seconds);
}

/** Keeps what the panel shows, and draws it every frame until its subscription ends. */
export class Inspector {
  readonly subscription = new Subscription();
  readonly span: number;

  readonly controls: Lanes;
  readonly actions: Lanes;
  readonly answers = new Answers();
  readonly sticks = new Map<string, RawInput>();
  /** Whose layers are shown, and whose input a copied test has. */
  player = 0;
  /** By player, or just one. */
  private readonly stacks: ShadowStack[] = [];
  private readonly histories: History[] = [];
  private readonly views: (readonly LayerView[])[] = [];
  /** The controls that any layer binds. */
  private bound = new Set<string>();
  /** Each layer's levels after the last event, to tell what the next one changes. */
  private levels = new Map<ActionLayer, Levels>();
  private readonly heard: (control: string) => void;

  constructor(
    private readonly game: Inspected,
    { container, seconds = 5, match }: InspectorOptions,
  ) {
    this.span = seconds * 1000;
    this.controls = new Lanes(this.span);
    this.actions = new Lanes(this.span);

    const panel = new Panel(container, () =>
      marbleTestText(this.historyOf(this.player).excerpt(game.now()), game.threshold),
    );
    this.subscription.add(() => panel.remove());
    this.subscription.add(displayFrames().subscribe(() => panel.draw(this, game.now(), match?.())));
    this.heard = watchMissedKeys(this.subscription, window, (control, text) =>
      this.answers.add(control, [{ worked: false, text }]),
    );
  }

  get layers(): readonly LayerView[] {
    return this.views[this.player] ?? [];
  }

  setLayers(layers: readonly LayerView[], player = 0): void {
    const { threshold, reportsActions } = this.game;
    this.stacks[player] ??= new ShadowStack(
      threshold,
      reportsActions ? noop : (event) => this.action(player ? madeBy(player, event) : event),
    );
    this.stacks[player].follow(layers);
    this.historyOf(player).add({ time: this.game.now(), layers });
    this.views[player] = layers.toSorted((a, b) => b.priority - a.priority);
    this.noteLevels();
    const bindings = this.views.flat().flatMap(({ map = {} }) => Object.values(map).flat());
    this.bound = new Set(bindings.flatMap(heardBy));
  }

  action(event: ActionEvent): void {
    if (event.phase !== 'hold') this.actions.add(this.game.now(), laneNameOf(event), event);
  }

  input({ player, ...event }: HostInput): void {
    // A control may have changed hands while it was down, so everyone gets its release.
    this.stacks.forEach((stack, number) => {
      if (number === (player === undefined ? 0 : player) || !event.value) stack.input(event);
    });
    this.show(event, player);
    this.noteLevels();
  }

  private noteLevels(): void {
    const layers = this.stacks.flatMap((stack) => [...stack.layers.values()]);
    this.levels = new Map(layers.map((layer) => [layer, layer.levels()]));
  }

  private historyOf(player: number): History {
    return (this.histories[player] ??= new History(this.span));
  }

  private show(event: RawInput, player: HostInput['player']): void {
    const { device, control, value } = event;
    const isPointing = isMotion(control) || isPosition(control);
    if (isPointing && !this.bound.has(control)) return;
    const time = this.game.now();
    const name = nameOf(event);
    if (player !== null) this.historyOf(player ?? 0).add({ time, event });

    if (control === 'PadConnected') {
      for (const [key, stick] of this.sticks) if (stick.device === device) this.sticks.delete(key);
      return;
    }
    if (isStick(control)) this.sticks.set(name, event);
    if (!isPosition(control)) this.controls.add(time, name, event);
    if (Math.abs(value) < NOISE) this.answers.rest(name);
    else if (!isPointing && !this.answers.isSettled(name)) this.answer(name, event, player);
  }

  private answer(name: string, event: RawInput, player: HostInput['player']): void {
    const { game } = this;
    this.heard(event.control);
    if (player === null)
      return this.answers.add(name, [{ worked: true, text: 'was taken by the seating' }]);
    this.player = player ?? 0;
    const notes = [game.hindrance?.(this.player), player === 0 && 'this device has no seat'];
    const whose = player ? `player ${player}: ` : '';
    const isPaused = (layer: string): boolean => !!game.isPaused?.(layer, this.player);
    const findings = explain(this.stacks[this.player], event, this.levels, isPaused);
    this.answers.add(name, [
      ...notes.flatMap((text) => (text ? { worked: false, text } : [])),
      ...findings.map(({ worked, text }) => ({ worked, text: whose + text })),
    ]);
  }
}
