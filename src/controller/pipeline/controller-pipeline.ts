import type { Observable, SchedulerLike } from 'rxjs';
import { staged } from '../../streams/stage.js';
import type { ActionState } from '../../core/frames/action-state.js';
import type { RawInput } from '../../core/events/events.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import { pressPointsOf } from '../../core/bindings/press-points.js';
import { Engine } from './engine.js';
import { initialStates, type PipelineOptions, type StateActions } from './options.js';

/** The `input` of a `Simulation`, which `createController` also takes in place of a map. */
export type ControllerPipeline<A extends string = string> = ((
  raw$: Observable<RawInput>,
  scheduler: SchedulerLike,
) => Observable<ActionState<A>>) & {
  /** @internal */
  readonly madeFrom: readonly [InputMap, PipelineOptions];
};

/**
 * A controller's pipeline without its devices: it turns a controller's recording into the states
 * that its `onTick` handlers got. Make the live controller from it, and the two cannot differ.
 */
export function controllerPipeline<
  A extends string,
  Derived extends string = never,
  Maps = Record<never, never>,
  Master extends string = never,
>(
  map: InputMap<A>,
  options?: PipelineOptions<NoInfer<A>, Derived, Maps, Master>,
): ControllerPipeline<A | Derived | Master | StateActions<Maps>>;
export function controllerPipeline(map: InputMap, options: PipelineOptions = {}): unknown {
  const { fps = 60, threshold = {} } = options;
  const setup = { fps, states: initialStates(map, options), pointsOf: pressPointsOf(threshold) };
  const pipeline = (
    raw$: Observable<RawInput>,
    scheduler: SchedulerLike,
  ): Observable<ActionState> =>
    staged<ActionState>((stage) => {
      const { out } = stage;
      let hasSourceEnded = false;
      const engine: Engine = new Engine(
        { ...setup, stage, scheduler },
        {
          tick(state): void {
            if (!engine.isPaused) out.next(state);
            if (hasSourceEnded) out.complete();
          },
        },
      );
      out.add(() => engine.dispose());
      stage.listen(
        raw$,
        (event) => engine.input(event),
        () => {
          hasSourceEnded = true;
          if (!engine.awaitsTick) out.complete();
        },
      );
    });
  return Object.assign(pipeline, { madeFrom: [map, options] });
}
