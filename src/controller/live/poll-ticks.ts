import type { ActionState } from '../../core/frames/action-state.js';
import type { Controller } from './controller.js';

/**
 * `update` for a game that polls. It gives the state of each tick of the game that the frame ran:
 * often one, sometimes two, and none while paused. A replay gives the same states.
 *
 * ```ts
 * for (const state of pollTicks(controller, ms)) step(world, state);
 * ```
 */
export function pollTicks<A extends string>(
  controller: Controller<A>,
  ms: number,
): ActionState<A>[] {
  const states: ActionState<A>[] = [];
  const subscription = controller.onTick((state) => states.push(state));
  try {
    controller.update(ms);
  } finally {
    subscription.unsubscribe();
  }
  return states;
}
