import type { InputMap } from '../core/input-map.js';
import type { Controller } from './controller.js';
import { GameController } from './game-controller.js';
import type { ControllerOptions, StateActions } from './options.js';

/**
 * Wires the keyboard, the mouse and the pads to a map, with a clock and ticks.
 *
 * ```ts
 * const input = createController(inputMap({ jump: ['Space', 'PadSouth'] }));
 * input.onTick((state) => state.justPressed('jump') && player.jump());
 * input.run(draw);
 * ```
 */
export function createController<
  A extends string,
  Derived extends string = never,
  Maps = Record<never, never>,
  Master extends string = never,
>(
  map: InputMap<A>,
  options?: ControllerOptions<NoInfer<A>, Derived, Maps, Master>,
): Controller<A | Derived | Master | StateActions<Maps>>;
export function createController(map: InputMap, options: ControllerOptions = {}): unknown {
  return new GameController(map, options);
}
