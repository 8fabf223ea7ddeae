import { Subscription } from 'rxjs';
import { laneNameOf } from '../../marbles/diagram/lane-events.js';
import { heardBy } from '../core/bindings/bindings.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import { isMotion, isPosition, isStick } from '../core/controls/control-kind.js';
import { isPad } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import type { Levels } from '../core/frames/levels.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import type { LayerStack } from '../core/layers/layer-stack.js';
import { check } from '../core/support/check.js';
import { displayFrames } from '../time/display-frames.js';
import { Answers } from './answers.js';
import { explain } from './explain.js';
import { History } from './history.js';
import { Lanes } from './lanes.js';
import type { LayerView } from './layer-views.js';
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
export interface Game {
  now(): number;
  readonly threshold: ThresholdOptions;
  /** A controller's own layers for each player, or a copy of a pipe's. They take each event first. */
  stacks(): readonly LayerStack[];
  /** With several players: whose the last event was, or undefined if it was nobody's. */
  actor?(): number | undefined;
  /** What keeps all input from the game just now, if anything does. */
  hindrance?(): string | undefined;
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
  private readonly histories: History[] = [];
  private readonly views: (readonly LayerView[])[] = [];
  /** The controls that any layer binds. */
  private bound = new Set<string>();
  /** Each layer's levels after the last event, to tell what the next one changes. */
  private levels = new Map<ActionLayer, Levels>();
  private readonly heard: (control: string) => void;

  constructor(
    private readonly game: Game,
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
    this.historyOf(player).add({ time: this.game.now(), layers });
    this.views[player] = layers.toSorted((a, b) => b.priority - a.priority);
    this.noteLevels();
    const bindings = this.views.flat().flatMap(({ map = {} }) => Object.values(map).flat());
    this.bound = new Set(bindings.flatMap(heardBy));
  }

  action(event: ActionEvent): void {
    if (event.phase !== 'hold') this.actions.add(this.game.now(), laneNameOf(event), event);
  }

  input(event: RawInput): void {
    this.show(event);
    this.noteLevels();
  }

  noteLevels(): void {
    const layers = this.game.stacks().flatMap((stack) => [...stack.layers.values()]);
    this.levels = new Map(layers.map((layer) => [layer, layer.levels()]));
  }

  private historyOf(player: number): History {
    return (this.histories[player] ??= new History(this.span));
  }

  private show(event: RawInput): void {
    const { device, control, value } = event;
    const isPointing = isMotion(control) || isPosition(control);
    if (isPointing && !this.bound.has(control)) return;
    const time = this.game.now();
    const name = nameOf(event);
    const actor = this.game.actor ? this.game.actor() : 0;
    if (actor !== undefined) this.historyOf(actor).add({ time, event });

    if (control === 'PadConnected') {
      for (const [key, stick] of this.sticks) if (stick.device === device) this.sticks.delete(key);
      return;
    }
    if (isStick(control)) this.sticks.set(name, event);
    if (!isPosition(control)) this.controls.add(time, name, event);
    if (Math.abs(value) < NOISE) this.answers.rest(name);
    else if (!isPointing && !this.answers.isSettled(name)) this.answer(name, event, actor);
  }

  private answer(name: string, event: RawInput, actor: number | undefined): void {
    const { game } = this;
    this.heard(event.control);
    if (actor === undefined)
      return this.answers.add(name, [{ worked: true, text: 'was taken by the seating' }]);
    this.player = actor;
    const notes = [game.hindrance?.(), game.actor && !actor && 'this device has no seat'];
    const whose = actor ? `player ${actor}: ` : '';
    this.answers.add(name, [
      ...notes.flatMap((text) => (text ? { worked: false, text } : [])),
      ...explain(game.stacks()[actor], event, this.levels).map(({ worked, text }) => ({
        worked,
        text: whose + text,
      })),
    ]);
  }
}
