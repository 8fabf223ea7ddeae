import type { InputMapLike } from '../core/bindings/input-map.js';
import { checkCalled } from '../core/support/check.js';
import type { ControllerPipeline, PlayersPipeline } from '../engine/controller-pipeline.js';
import type { LocalPlayers, PipelineOptions, StateActions, StateNames } from '../engine/options.js';
import type { PlayersController } from '../players/players-controller.js';
import type { Controller } from './controller.js';
import { GameController, type ControllerFactory } from './game-controller.js';
import type { ControllerOptions } from './options.js';

/** Beside a pipeline, which has decided them, the options of a pipeline must be left out. */
type Undecided = { readonly [Option in keyof PipelineOptions]?: never };

/** A controller for several players, from a `controllerPipeline` that has them. */
export function createController<A extends string, States = unknown>(
  pipeline: PlayersPipeline<A, States>,
  options?: Omit<ControllerOptions, keyof PipelineOptions>,
): PlayersController<A, States>;
/** A controller from a `controllerPipeline`, which the game shares with its replays. */
export function createController<A extends string, States = unknown>(
  pipeline: ControllerPipeline<A, States>,
  options?: Omit<ControllerOptions, keyof PipelineOptions>,
): Controller<A, States>;
// TypeScript 7 reports the last signature alone. This one takes a pipeline too, so that a mistake
// in the options is never blamed on the first argument.
/**
 * Wires the keyboard, the mouse and the pads to a map, with a clock and ticks.
 *
 * ```ts
 * const input = createController({ jump: ['Space', 'PadSouth'] });
 * input.onTick((state) => state.justPressed('jump') && player.jump());
 * input.run(draw);
 * ```
 */
export function createController<
  A extends string,
  Derived extends string = never,
  Maps = Record<never, never>,
  Master extends string = never,
  Fixed = never,
  Players = unknown,
>(
  map: InputMapLike<A> | ControllerPipeline<A, Fixed>,
  options?: ControllerOptions<NoInfer<A>, Derived, Maps, Master> &
    ([Fixed] extends [never] ? unknown : Undecided) & { readonly players?: Players },
): [Players] extends [LocalPlayers]
  ? PlayersController<A | Derived | Master | StateActions<Maps>, StateNames<A, Maps, Master>>
  : Controller<A | Derived | Master | StateActions<Maps>, StateNames<A, Maps, Master>>;
export function createController(
  given: InputMapLike | ControllerPipeline,
  options: ControllerOptions = {},
): unknown {
  if (typeof given === 'function' && !given.madeFrom)
    throw new RangeError(
      'createController cannot take a pipe. Give it a map or a controllerPipeline, or give the pipe a menu with pipeHost.',
    );
  const [map, fixed] = typeof given === 'function' ? given.madeFrom : [given];
  const all = { ...options, ...fixed };
  checkCalled('players', 'localPlayers', all.players);
  checkCalled('timing', 'trueTiming', all.timing);
  const made = (all.players as ControllerFactory | undefined)?.controllerOf(map, all);
  return (made ?? new GameController(map, all)).start();
}
