import { heardBy, isChord, type Binding } from '../bindings/bindings.js';
import type { PressPointsOf } from '../bindings/press-points.js';
import { defaultDeviceOf } from '../controls/control-kind.js';
import type { CancelReason, RawInput } from '../events/events.js';
import { ActionLayer, type ActionSink, type LayerSpec } from './action-layer.js';
import { Router, type RoutedLayer } from './router.js';

/**
 * Raw input in, action events out: a router over named layers. A controller has one for each
 * player, and the inspector reads that one, or runs its own beside a plain pipe.
 */
export class LayerStack {
  readonly layers = new Map<string, ActionLayer>();
  readonly router = new Router([]);
  /** The pads that are there, each with its `PadConnected`. */
  readonly connections = new Map<string, RawInput>();

  /** By control, the keys that are down but that `input` has not been given, since no layer could use them. */
  readonly withheld = new Map<string, RawInput>();
  /** Another stack that gets all of this one's input. */
  mirror: LayerStack | undefined = undefined;

  constructor(readonly pointsOf: PressPointsOf) {
    this.router.joinsPads = true;
  }

  /** Adds a layer or changes one. Its priority and claims count from the next `activate`. */
  define(spec: LayerSpec, sink: ActionSink, pointsOf = this.pointsOf): void {
    const layer = this.layers.get(spec.name) ?? new ActionLayer(spec, pointsOf, sink);
    this.layers.set(spec.name, layer);
    layer.define(spec);
  }

  /** Makes these the active layers, all in one step. Among equal priorities the earlier one wins. */
  activate(names: readonly string[], reason?: CancelReason): void {
    this.router.activate(
      names.flatMap((name) => this.layers.get(name) ?? []),
      reason,
    );
  }

  input(event: RawInput): void {
    if (this.mirror !== undefined) this.mirror.input(event);
    if (event.control !== 'PadConnected') return this.router.input(event);
    if (event.value) this.connections.set(event.device, event);
    else this.connections.delete(event.device);
    for (const layer of this.layers.values()) layer.next(event);
  }

  /** The controls and chords that an active layer binds, and that no layer above takes from it. */
  reachable(): Binding[] {
    const active = this.router.active as readonly ActionLayer[];
    const own = active.flatMap(({ spec: { map = {} } }, height) => {
      const isFree = (control: string): boolean =>
        active
          .slice(0, height)
          .every(({ claims }) => claims && !claims.hasOutright(defaultDeviceOf(control), control));
      return Object.values(map)
        .flat()
        .flatMap((binding) =>
          isChord(binding)
            ? binding.controls.every((part) => heardBy(part).some(isFree))
              ? binding
              : []
            : (heardBy(binding).filter(isFree) as Binding[]),
        );
    });
    return [...own, ...(this.mirror?.reachable() ?? [])];
  }

  /** What is connected and held. */
  held(): RawInput[] {
    return [
      ...this.connections.values(),
      ...this.router.held().map(({ last }) => last),
      ...this.withheld.values(),
    ];
  }

  /** The layers that now get the control's events. */
  listenersOf(event: RawInput): readonly RoutedLayer[] {
    const { router, withheld } = this;
    return withheld.has(event.control) ? router.route(event) : router.listenersOf(event);
  }
}
