import type { Subscription } from 'rxjs';

/**
 * `update` for a game that polls. It gives the state of each tick of the game that the frame ran:
 * often one, sometimes two, and none while paused. A replay gives the same states.
 *
 * ```ts
 * for (const state of pollTicks(controller, ms)) step(world, state);
 * ```
 */
export function pollTicks<State>(
  controller: { onTick(handle: (state: State) => void): Subscription; update(ms: number): State },
  ms: number,
): State[] {
  const states: State[] = [];
  const subscription = controller.onTick((state) => states.push(state));
  try {
    controller.update(ms);
  } finally {
    subscription.unsubscribe();
  }
  return states;
}
