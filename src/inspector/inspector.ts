import { Subscription } from 'rxjs';
import { pressPointsOf, type ThresholdOptions } from '../core/bindings/press-points.js';
import { isMotion, isPosition, isStick } from '../core/controls/control-kind.js';
import { isPad } from '../core/controls/controls.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import { check } from '../core/support/check.js';
import { displayFrames } from '../time/display-frames.js';
import { Answers } from './answers.js';
import { explain, heardBy } from './explain.js';
import { History } from './history.js';
import { Lanes } from './lanes.js';
import { marbleTestText } from './marble-test-text.js';
import { watchMissedKeys } from './missed-keys.js';
import { Shadow, type LayerView } from './shadow.js';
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
  /** Whether it reports its actions itself, derived ones included. */
  readonly hasActions: boolean;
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
  readonly shadow: Shadow;
  readonly controls: Lanes;
  readonly actions: Lanes;
  readonly answers = new Answers();
  readonly sticks = new Map<string, RawInput>();
  private readonly history: History;
  /** The controls that any layer binds. */
  private bound = new Set<string>();
  private readonly heard: (control: string) => void;

  constructor(
    readonly game: Game,
    { container, seconds = 5 }: InspectorOptions,
  ) {
    this.span = seconds * 1000;
    this.controls = new Lanes(this.span);
    this.actions = new Lanes(this.span);
    this.history = new History(this.span);
    this.shadow = new Shadow(pressPointsOf(game.threshold), (event) => {
      if (!game.hasActions) this.action(event);
    });
    const panel = new Panel(container, () =>
      marbleTestText(this.history.excerpt(game.now()), game.threshold),
    );
    this.subscription.add(() => panel.remove());
    this.subscription.add(displayFrames().subscribe(() => panel.draw(this)));
    this.heard = watchMissedKeys(this.subscription, window, (control, text) =>
      this.answers.add(control, [{ worked: false, text }]),
    );
  }

  setLayers(layers: readonly LayerView[]): void {
    this.history.add({ time: this.game.now(), layers });
    this.shadow.setLayers(layers);
    const bindings = layers.flatMap(({ map = {} }) => Object.values(map).flat());
    this.bound = new Set(bindings.flatMap(heardBy));
  }

  action(event: ActionEvent): void {
    if (event.phase !== 'hold') this.actions.add(this.game.now(), event.action, event);
  }

  input(event: RawInput): void {
    const { device, control, value } = event;
    const isPointing = isMotion(control) || isPosition(control);
    if (isPointing && !this.bound.has(control)) return;
    const time = this.game.now();
    const name = nameOf(event);
    this.history.add({ time, event });
    this.shadow.input(event);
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
    const findings = explain(this.shadow, event);
    this.answers.add(
      name,
      hindrance ? [{ worked: false, text: hindrance }, ...findings] : findings,
    );
  }
}
