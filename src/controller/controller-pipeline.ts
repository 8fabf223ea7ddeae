import type { Observable, SchedulerLike } from 'rxjs';
import { staged } from '../../operators/support/stage.js';
import type { ActionState } from '../core/action-state.js';
import type { RawInput } from '../core/events.js';
import type { InputMap } from '../core/input-map.js';
import { pressPointsOf } from '../core/press-points.js';
import { Engine } from './engine.js';
import { initialStates, type PipelineOptions, type StateActions } from './options.js';

// Without the intersection, TypeScript would infer too late to type a `step` written beside it.
type Pipeline<A extends string> = object &
  ((raw$: Observable<RawInput>, scheduler: SchedulerLike) => Observable<ActionState<A>>);

/**
 * The pipeline of `createController` with the same arguments, as the `input` of a `Simulation`:
 * it turns a controller's recording into the states that its `onTick` handlers got.
 */
export function controllerPipeline<
  A extends string,
  Derived extends string = never,
  Maps = Record<never, never>,
  Master extends string = never,
>(
  map: InputMap<A>,
  options?: PipelineOptions<NoInfer<A>, Derived, Maps, Master>,
): Pipeline<A | Derived | Master | StateActions<Maps>>;
export function controllerPipeline(map: InputMap, options: PipelineOptions = {}): unknown {
  const { fps = 60, threshold = {} } = options;
  const setup = { fps, states: initialStates(map, options), pointsOf: pressPointsOf(threshold) };
  return (raw$: Observable<RawInput>, scheduler: SchedulerLike) =>
    staged<ActionState>((stage) => {
      const { out } = stage;
      let hasSourceEnded = false;
      const engine: Engine = new Engine(
        { ...setup, stage, scheduler },
        {
          reporterOf: () => () => undefined,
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
}
