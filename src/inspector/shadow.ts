import { ClaimSet, type FixedClaim } from '../core/layers/claim-set.js';
import { EdgeDetector } from '../core/mapping/edge-detector.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { Mapper } from '../core/mapping/mapper.js';
import type { PressPointsOf } from '../core/bindings/press-points.js';
import { Router, type RoutedLayer } from '../core/layers/router.js';

/** A layer of the game at one moment. */
export interface LayerView {
  readonly name: string;
  readonly priority: number;
  readonly isActive: boolean;
  /** Undefined claims everything. */
  readonly claims: readonly FixedClaim[] | undefined;
  readonly observes: boolean;
  readonly resume: boolean;
  /** Undefined if the inspector was not told what the layer binds. */
  readonly map: InputMap | undefined;
  readonly suppressSubsets: boolean;
}

export class ShadowLayer implements RoutedLayer {
  priority = 0;
  observes = false;
  resume = false;
  claims: ClaimSet | undefined;
  readonly input = this;
  /** The last raw event that reached the layer, and the action events that it made of it. */
  received: RawInput | undefined;
  made: ActionEvent[] = [];
  readonly pressed = new Set<string>();
  readonly values = new Map<string, number>();
  private readonly mapper: Mapper<string>;

  constructor(
    public view: LayerView,
    pointsOf: PressPointsOf,
    onAction: (event: ActionEvent) => void,
  ) {
    this.mapper = new Mapper((action) => {
      const detector = new EdgeDetector(pointsOf(action));
      return { next: (value): void => onAction(this.note(detector.detect(value))) };
    }, view.suppressSubsets);
  }

  update(view: LayerView): void {
    ({ priority: this.priority, observes: this.observes, resume: this.resume } = this.view = view);
    this.claims = view.claims && new ClaimSet(view.claims);
    this.mapper.setMap(view.map ?? {});
  }

  next(event: RawInput): void {
    if (!event.cancelled) this.received = event;
    this.mapper.input(event);
  }

  private note(event: ActionEvent): ActionEvent {
    this.made.push(event);
    if (!event.delta) this.values.set(event.action, event.value);
    if (event.phase === 'press') this.pressed.add(event.action);
    if (event.phase === 'release') this.pressed.delete(event.action);
    return event;
  }
}

/**
 * Runs the game's own state machines a second time, where their insides can be read. The game's
 * pipeline thus needs no hooks, and costs nothing more for being inspectable.
 */
export class Shadow {
  /** Highest first. */
  layers: ShadowLayer[] = [];
  readonly router = new Router([]);

  constructor(
    readonly pointsOf: PressPointsOf,
    private readonly onAction: (event: ActionEvent) => void,
  ) {}

  /** Among equal priorities, the earlier view wins. */
  setLayers(views: readonly LayerView[]): void {
    const layers = views.map((view) => {
      const layer =
        this.layers.find((known) => known.view.name === view.name) ??
        new ShadowLayer(view, this.pointsOf, this.onAction);
      layer.made = [];
      layer.update(view);
      return layer;
    });
    this.layers = layers.sort((a, b) => b.priority - a.priority);
    this.router.activate(layers.filter(({ view }) => view.isActive));
  }

  input(event: RawInput): void {
    for (const layer of this.layers) {
      layer.received = undefined;
      layer.made = [];
    }
    this.router.input(event);
  }
}
