import type { Observable, SchedulerLike } from 'rxjs';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import type { ActionState } from '../core/frames/action-state.js';
import type { PlayersState } from '../core/players/players-frame.js';
import { staged } from '../streams/stage.js';
import type { GameClock } from '../time/game-clock.js';
import { Engine } from './engine.js';
import type { LocalPlayers, PipelineOptions, StateActions, StateNames } from './options.js';
import { initialStates, setupOf } from './setup.js';

/** The `input` of a `Simulation`, which `createController` also takes in place of a map. */
export type ControllerPipeline<A extends string = string, States = unknown> = ((
  raw$: Observable<RawInput>,
  scheduler: SchedulerLike,
) => Observable<ActionState<A>>) & {
  /** For the compiler alone: the names of the states. */
  readonly stateNames?: States;
  /** @internal */
  readonly madeFrom: readonly [InputMapLike, PipelineOptions];
};

/** The pipeline of a game with `localPlayers`. */
export type PlayersPipeline<A extends string = string, States = unknown> = ((
  raw$: Observable<RawInput>,
  scheduler: SchedulerLike,
) => Observable<PlayersState<A>>) &
  Pick<ControllerPipeline<A, States>, keyof ControllerPipeline>;

/**
 * A controller's pipeline without its devices: it turns a controller's recording into the states
 * that its `onTick` handlers got. Make the live controller from it, and the two cannot differ.
 */
export function controllerPipeline<
  A extends string,
  Derived extends string = never,
  Maps = Record<never, never>,
  Master extends string = never,
  Players = unknown,
>(
  map: InputMapLike<A>,
  options?: PipelineOptions<NoInfer<A>, Derived, Maps, Master> & { readonly players?: Players },
): [Players] extends [LocalPlayers]
  ? PlayersPipeline<A | Derived | Master | StateActions<Maps>, StateNames<A, Maps, Master>>
  : ControllerPipeline<A | Derived | Master | StateActions<Maps>, StateNames<A, Maps, Master>>;
export function controllerPipeline(map: InputMapLike, options: PipelineOptions = {}): unknown {
  const setup = setupOf(initialStates(map, options), options);
  const pipeline = (
    raw$: Observable<RawInput>,
    scheduler: SchedulerLike,
  ): Observable<ActionState> =>
    staged<ActionState>((stage) => {
      const { out } = stage;
      const tick = (frame: ActionState): void => {
        if (engine.isPaused) (scheduler as Partial<GameClock>).noteTick?.();
        else out.next(frame);
      };
      const engine: Engine = new Engine({ ...setup, stage, scheduler }, { tick });
      out.add(() => engine.dispose());
      stage.listen(
        raw$,
        (event) => engine.replay(event),
        () => engine.endInput(() => out.complete()),
      );
    });
  return Object.assign(pipeline, { madeFrom: [map, options] });
}
