import type { ActionEvent } from '../core/events/events.js';
import type { ActionLayer, LayerSpec } from '../core/layers/action-layer.js';
import type { LayerStack } from '../core/layers/layer-stack.js';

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

/** Makes a stack that runs beside the game's pipe follow these views. Among equals the earlier wins. */
export function applyViews(
  stack: LayerStack,
  views: readonly LayerView[],
  emit: (event: ActionEvent) => void,
): void {
  for (const view of views) stack.define(view, { emit });
  stack.activate(views.filter(({ isActive }) => isActive).map(({ name }) => name));
}
