import type { Observable, SchedulerLike } from 'rxjs';

/** A game's rules, as replays, `deterministic` and `rollback` run them. `Frame` is one tick's input. */
export interface Game<World, Frame, Effect = unknown> {
  readonly start: (startup: Uint8Array) => World;
  /**
   * Returns the next world, or changes the world in place and returns nothing. Ticks count from 1.
   * Replays and matches give `ms`, the tick's length, as a controller's `onTick` does.
   */
  readonly step: (world: World, frame: Frame, tick: number, ms?: number) => World | void;
  /** A copy that shares nothing that a step changes. `rollback` needs it, and a `Replay` seeks faster with it. */
  readonly clone?: (world: World) => World;
  /** What checksums cover, if not the whole world. */
  readonly checksumOf?: (world: World) => unknown;
  /** For `rollback`: the sounds and such of the last step. Two of one tick are the same if their `id`, or else their JSON, is. */
  readonly effectsOf?: (world: World) => readonly Effect[];
}

/** A game with its input pipeline, which a replay needs. */
export interface Simulation<Event, Frame, State> extends Game<State, Frame> {
  /**
   * The pipeline of the live game, on the given scheduler. Each thing that it emits is one tick.
   * The third argument is the startup data, which a live game must pass too if its pipeline uses it.
   */
  // Unlike an optional parameter, a rest parameter also fits an `input` that requires `startup`.
  readonly input: (
    event$: Observable<Event>,
    scheduler: SchedulerLike,
    ...startup: Uint8Array[]
  ) => Observable<Frame>;
  /**
   * Loads what `start` needs, such as assets or WebAssembly. `toReplay`, `explore` and the command
   * line await it once. Before a synchronous replay, await it yourself.
   */
  readonly load?: () => unknown;
  /** Releases a world that a replay or a search has done with. It is called once for each `start` and each `clone`. */
  readonly free?: (world: State) => void;
}

/** Without `start` and `step` it is a pipeline alone. */
export type SimulationOrPipeline<Event, Frame, State> =
  Simulation<Event, Frame, State> | Pick<Simulation<Event, Frame, State>, 'input'>;
