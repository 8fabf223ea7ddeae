import type { InputMap } from '../../core/bindings/input-map.js';
import type { ControllerPipeline } from '../pipeline/controller-pipeline.js';
import type { Controller } from './controller.js';
import { GameController } from './game-controller.js';
import type { ControllerOptions, PipelineOptions, StateActions } from '../pipeline/options.js';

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
/** The same from a `controllerPipeline`, which the game shares with its replays. */
export function createController<A extends string>(
  pipeline: ControllerPipeline<A>,
  options?: Omit<ControllerOptions, keyof PipelineOptions>,
): Controller<A>;
export function createController(
  given: InputMap | ControllerPipeline,
  options: ControllerOptions = {},
): unknown {
  const [map, fixed] = typeof given === 'function' ? given.madeFrom : [given];
  return new GameController(map, { ...options, ...fixed });
}
