import { pressPointsOf, type ThresholdOptions } from '../core/bindings/press-points.js';
import type { ActionEvent } from '../core/events/events.js';
import { MergingTrack } from '../core/frames/merging-track.js';
import type { ActionLayer, LayerSpec } from '../core/layers/action-layer.js';
import { LayerStack } from '../core/layers/layer-stack.js';
import { table } from '../core/support/table.js';

/** A layer of the game at one moment. */
export interface LayerView extends LayerSpec {
  readonly isActive: boolean;
}

/** The stack's layers, highest first. */
export function layersOf({ layers, router }: LayerStack): ActionLayer[] {
  const inOrder = new Set([...(router.active as ActionLayer[]), ...layers.values()]);
  return [...inOrder].sort((a, b) => b.priority - a.priority);
}

export const isActiveIn = ({ router }: LayerStack, layer: ActionLayer): boolean =>
  router.active.includes(layer);

/**
 * A copy of the game's layers that runs beside it on the same input, since the inspector can see
 * inside neither an operator nor a controller.
 */
export class ShadowStack extends LayerStack {
  private readonly tracks = table<MergingTrack<string>>();

  constructor(
    threshold: ThresholdOptions,
    private readonly emit: (event: ActionEvent, layer: string) => void,
  ) {
    super(pressPointsOf(threshold));
  }

  /** Among equal priorities the earlier view wins. */
  follow(views: readonly LayerView[]): void {
    for (const view of views) this.define(view, { emit: (event) => this.merge(event, view.name) });
    this.activate(views.filter(({ isActive }) => isActive).map(({ name }) => name));
    for (const name of this.layers.keys())
      if (!views.some((view) => view.name === name)) this.layers.delete(name);
  }

  private merge(own: ActionEvent, layer: string): void {
    const track = (this.tracks[own.action] ??= new MergingTrack(own.action));
    const event = track.merge(own, layer);
    if (!event) return;
    track.apply(event);
    this.emit(event, layer);
  }
}
