import {
  checkRecording,
  type Recording,
  type StreamedRecording,
  type TimedEvent,
} from '../src/core/events/recording.js';
import { check, checkFields } from '../src/core/support/check.js';
import { orThrow, quote } from '../src/core/support/result.js';
import type { SimulationOrPipeline } from '../src/game/game.js';
import { checkGame } from '../src/game/runner.js';
import { SimulationRun } from '../src/game/simulation-run.js';
import { openRecording } from '../src/tape/decode-recording.js';
import { withBindings, type BindingsOptions } from './bindings/with-bindings.js';
import { checkCallbacks, synchronous } from './callbacks.js';

/** A recording, or the bytes of a tape, JSON Lines or Stem file. */
export type Replayable<Event> = Recording<Event> | Uint8Array;

export interface RunReplayOptions<Frame, State> extends BindingsOptions {
  /** Stops the replay at the first tick after which it is true. It is asked about the start too, as tick 0. */
  readonly until?: (world: State, tick: number) => unknown;
  /** Called after each step, with what the step was given. What it throws fails the test as it is. */
  readonly onTick?: (world: State, tick: number, input: Frame) => unknown;
}

export interface ReplayOutcome<Frame, State> {
  /** The game's final state. It is yours to `free`. */
  readonly state: State;
  /** What the pipeline emitted, one for each tick. */
  readonly outputs: readonly TimedEvent<Frame>[];
  /** Given only with `until`: false if the tape ended before it was true. */
  readonly isStopped?: boolean;
}

/** Looks at a run at its start, where there is no frame, and after each tick. True stops the run. */
export type Observer<Event, Frame, State> = (
  run: SimulationRun<Event, Frame, State>,
  frame?: Frame,
) => unknown;

export function recordingOf<Event>(
  given: StreamedRecording<Event> | Uint8Array,
): StreamedRecording<Event> {
  if (ArrayBuffer.isView(given)) return orThrow(openRecording(given)) as StreamedRecording<Event>;
  if (typeof given === 'string')
    throw new TypeError(
      `${quote(given)} is text, and not a recording. Pass readFileSync(path) for a file, or parseDiagram(text) for a diagram.`,
    );
  if ('outputs' in Object(given))
    throw new TypeError(
      'This is the result of runReplay, and not a recording. Pass what was replayed.',
    );
  checkRecording(given);
  return given;
}

/**
 * Replays at once, and returns the finished run, whose world the caller frees. The game's errors
 * are `ReplayError`s, and the observer's are thrown as they are.
 */
export function runThrough<Event, Frame, State>(
  given: StreamedRecording<Event> | Uint8Array,
  subject: SimulationOrPipeline<Event, Frame, State>,
  observe?: Observer<Event, Frame, State>,
): SimulationRun<Event, Frame, State> {
  const recording = recordingOf(given);
  check(Object(subject) === subject, 'The game', 'an object with input, start and step', subject);
  if ('start' in subject && !('step' in subject))
    throw new TypeError('The game has a start but no step, so a replay would run none of it.');
  if ('step' in subject) checkGame('runReplay', subject, 'input');
  const thrown: unknown[] = [];
  const look: Observer<Event, Frame, State> = (seen, frame) => {
    try {
      if (observe?.(seen, frame) === true) seen.stop();
    } catch (error) {
      thrown.push(error);
      seen.stop();
    }
  };
  const run = new SimulationRun(recording, subject, look, look);
  try {
    run.runToTick(Infinity);
    if (thrown.length > 0) throw thrown[0];
  } catch (error) {
    run.dispose(true);
    throw error;
  }
  run.stop();
  return run;
}

/** Replays at once. If the game throws, so does this, with a `ReplayError` that names the tick. */
export function runReplay<Event, Frame, State = undefined>(
  recording: Replayable<NoInfer<Event>>,
  simulation: SimulationOrPipeline<Event, Frame, State>,
  options: RunReplayOptions<NoInfer<Frame>, NoInfer<State>> = {},
): ReplayOutcome<Frame, State> {
  checkFields('runReplay: the options', options, ['bindings', 'renamed', 'until', 'onTick']);
  const { until, onTick } = options;
  checkCallbacks('runReplay', { until, onTick });
  const played = withBindings(recordingOf(recording), simulation?.input, options);
  const outputs: TimedEvent<Frame>[] = [];
  let isStopped = false;
  const { world: state } = runThrough(played, simulation, ({ world, tick, clock }, frame) => {
    if (tick > 0) {
      outputs.push({ time: clock.now(), event: frame! });
      if (onTick) synchronous('onTick', onTick(world, tick, frame!));
    }
    if (until) isStopped = !!synchronous('until', until(world, tick));
    return isStopped;
  });
  return until ? { state, outputs, isStopped } : { state, outputs };
}
