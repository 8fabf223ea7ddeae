import type { Observable, SchedulerLike } from 'rxjs';
import { messageOf } from '../core/support/result.js';

/** A game as far as a replay needs it: its input pipeline, its start and its step. */
export interface Simulation<Event, Frame, State> {
  /** The pipeline of the live game, on the given scheduler. Each thing that it emits is one tick. */
  readonly input: (event$: Observable<Event>, scheduler: SchedulerLike) => Observable<Frame>;
  readonly start: (startup: Uint8Array) => State;
  /** Returns the next state, or changes the state in place and returns nothing. Ticks count from 1. */
  readonly step: (state: State, frame: Frame, tick: number) => State | void;
  /** What the live game gave to `checksum`, if not the whole state. */
  readonly checksumOf?: (state: State) => unknown;
}

/** The game or its pipeline threw during a replay. `cause` is what it threw. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError';

  constructor(
    readonly tick: number,
    readonly time: number,
    cause: unknown,
  ) {
    super(`The game threw at tick ${tick} (${time} ms): ${messageOf(cause)}`, { cause });
  }
}
