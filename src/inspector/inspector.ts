import { Subscription } from 'rxjs';
import { heardBy } from '../core/bindings/bindings.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import { isMotion, isPosition, isStick } from '../core/controls/control-kind.js';
import { isPad } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import type { Levels } from '../core/frames/levels.js';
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
import { Panel } from './view/panel.js';

export interface InspectorOptions {
  /** The element that holds the panel. Default: it floats in the window's top right corner. */
  readonly container?: Element;
  /** How many seconds the lanes show and a copied test covers, from 1 to 60. Default: 5. */
  readonly seconds?: number;
}

/** What is being inspected. */
export interface Game {
  now(): number;
  readonly threshold: ThresholdOptions;
  /** A controller's own layers, or a copy of a pipe's. It takes each event before the inspector does. */
  stack(): LayerStack;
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
  layers: readonly LayerView[] = [];
  readonly controls: Lanes;
  readonly actions: Lanes;
  readonly answers = new Answers();
  readonly sticks = new Map<string, RawInput>();
  private readonly history: History;
  /** The controls that any layer binds. */
  private bound = new Set<string>();
  /** Each layer's levels after the last event, to tell what the next one changes. */
  private levels = new Map<string, Levels>();
  private readonly heard: (control: string) => void;

  constructor(
    private readonly game: Game,
    { container, seconds = 5 }: InspectorOptions,
  ) {
    this.span = seconds * 1000;
    this.controls = new Lanes(this.span);
    this.actions = new Lanes(this.span);
    this.history = new History(this.span);
    const panel = new Panel(container, () =>
      marbleTestText(this.history.excerpt(game.now()), game.threshold),
    );
    this.subscription.add(() => panel.remove());
    this.subscription.add(displayFrames().subscribe(() => panel.draw(this, game.now())));
    this.heard = watchMissedKeys(this.subscription, window, (control, text) =>
      this.answers.add(control, [{ worked: false, text }]),
    );
  }

  setLayers(layers: readonly LayerView[]): void {
    this.history.add({ time: this.game.now(), layers });
    this.layers = layers.toSorted((a, b) => b.priority - a.priority);
    this.noteLevels();
    const bindings = layers.flatMap(({ map = {} }) => Object.values(map).flat());
    this.bound = new Set(bindings.flatMap(heardBy));
  }

  action(event: ActionEvent): void {
    if (event.phase !== 'hold') this.actions.add(this.game.now(), event.action, event);
  }

  input(event: RawInput): void {
    this.show(event);
    this.noteLevels();
  }

  noteLevels(): void {
    const layers = [...this.game.stack().layers];
    this.levels = new Map(layers.map(([name, layer]) => [name, layer.levels()]));
  }

  private show(event: RawInput): void {
    const { device, control, value } = event;
    const isPointing = isMotion(control) || isPosition(control);
    if (isPointing && !this.bound.has(control)) return;
    const time = this.game.now();
    const name = nameOf(event);
    this.history.add({ time, event });

    if (control === 'PadConnected') {
      for (const [key, stick] of this.sticks) if (stick.device === device) this.sticks.delete(key);
      return;
    }
    if (isStick(control)) this.sticks.set(name, event);
    if (!isPosition(control)) this.controls.add(time, name, event);
    if (Math.abs(value) < NOISE) this.answers.rest(name);
    else if (!isPointing && !this.answers.isSettled(name)) this.answer(name, event);
  }

  private answer(name: string, event: RawInput): void {
    this.heard(event.control);
    const hindrance = this.game.hindrance?.();
    const findings = explain(this.game.stack(), event, this.levels);
    this.answers.add(
      name,
      hindrance ? [{ worked: false, text: hindrance }, ...findings] : findings,
    );
  }
}
