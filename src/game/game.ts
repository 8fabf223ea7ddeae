import type { Observable, SchedulerLike } from 'rxjs';
import { Cursor, type StreamedRecording } from '../core/events/recording.js';
import { messageOf } from '../core/support/result.js';
import { underTerms, type RunTerms } from '../core/support/run-terms.js';

/** A game as far as a replay needs it: its input pipeline, its start and its step. */
export interface Simulation<Event, Frame, State> {
  /** The pipeline of the live game, on the given scheduler. Each thing that it emits is one tick. */
  readonly input: (event$: Observable<Event>, scheduler: SchedulerLike) => Observable<Frame>;
  readonly start: (startup: Uint8Array) => State;
  /**
   * Returns the next state, or changes the state in place and returns nothing. Ticks count from 1.
   * A replay always gives `ms`, the tick's length, as a controller's `onTick` does.
   */
  readonly step: (state: State, frame: Frame, tick: number, ms?: number) => State | void;
  /** A copy that shares nothing that a step changes. With it, a `Replay` can go back without starting again. */
  readonly clone?: (state: State) => State;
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

/** Refuses a promise in the place of a state. */
function checkSynchronous<T>(name: 'start' | 'step', result: T): T {
  if (!(result instanceof Promise)) return result;
  throw new TypeError(
    `The game's ${name} returned a promise, but must not be async. Load what it needs beforehand.`,
  );
}

/** The tape of a takeover has today's rules for its live input, so its first event says what its world began under. */
export function termsOf({ rules, events }: StreamedRecording<unknown>): RunTerms {
  return { rules: rules ?? (new Cursor(events).coming?.event as RunTerms | undefined)?.rules };
}

/** The state at the start of a recording. */
export function started<State>(
  game: Pick<Simulation<unknown, never, State>, 'start'>,
  terms: RunTerms,
  startup: Uint8Array,
): State {
  return checkSynchronous(
    'start',
    underTerms(terms, () => game.start(startup)),
  );
}

/** Runs one step, and gives the state after it. */
export function stepped<Frame, State>(
  game: Pick<Simulation<unknown, Frame, State>, 'step'>,
  terms: RunTerms,
  state: State,
  frame: Frame,
  tick: number,
  ms: number,
): State {
  const result = underTerms(terms, () => game.step(state, frame, tick, ms));
  return result === undefined ? state : checkSynchronous('step', result);
}
