import type { Recording, TimedEvent } from '../src/core/events/recording.js';
import { orThrow } from '../src/core/support/result.js';
import { hashWorld } from '../src/core/support/world-hash.js';
import { SimulationRun } from '../src/replay/simulation-run.js';
import type { Simulation } from '../src/replay/simulation.js';
import { decodeRecording } from '../src/tape/decode-recording.js';

/** A recording, or the bytes of a tape, JSON Lines or Stem file. */
export type Replayable<Event> = Recording<Event> | Uint8Array;

/** Without `start` and `step` it is a pipeline alone. */
export type SimulationOrPipeline<Event, Frame, State> =
  Simulation<Event, Frame, State> | Pick<Simulation<Event, Frame, State>, 'input'>;

export interface ReplayOutcome<Frame, State> {
  /** The game's final state. */
  readonly state: State;
  /** What the pipeline emitted, one for each tick. */
  readonly outputs: readonly TimedEvent<Frame>[];
}

function runThrough<Event, Frame, State>(
  given: Replayable<Event>,
  subject: SimulationOrPipeline<Event, Frame, State>,
  afterTick: (run: SimulationRun<Event, Frame, State>, frame: Frame) => void,
): State {
  const recording = ArrayBuffer.isView(given)
    ? (orThrow(decodeRecording(given)) as Recording<Event>)
    : given;
  const simulation =
    'step' in subject
      ? subject
      : { ...subject, start: () => undefined as State, step: () => undefined };
  const run = new SimulationRun(recording, simulation, afterTick);
  run.runToTick(Infinity);
  return run.world;
}

/** Replays at once. If the game throws, so does this, with a `ReplayError` that names the tick. */
export function runReplay<Event, Frame, State = undefined>(
  recording: Replayable<NoInfer<Event>>,
  simulation: SimulationOrPipeline<Event, Frame, State>,
): ReplayOutcome<Frame, State> {
  const outputs: TimedEvent<Frame>[] = [];
  const state = runThrough(recording, simulation, ({ clock }, event) =>
    outputs.push({ time: clock.now(), event }),
  );
  return { state, outputs };
}

/** Says where two replays of a recording differ, if they do. */
export function findNondeterminism<Event, Frame, State>(
  recording: Replayable<NoInfer<Event>>,
  simulation: SimulationOrPipeline<Event, Frame, State>,
): string | undefined {
  const checksumOf =
    ('step' in simulation && simulation.checksumOf) || ((state: State): unknown => state);
  const [first, second] = [0, 1].map(() => {
    const hashes: number[] = [];
    runThrough(recording, simulation, ({ world, clock }, frame) =>
      hashes.push(hashWorld([clock.now(), frame, checksumOf(world)])),
    );
    return hashes;
  });
  const [longer, shorter] = first.length >= second.length ? [first, second] : [second, first];
  const index = longer.findIndex((hash, at) => hash !== shorter[at]);
  if (index < 0) return undefined;
  return `Two replays of one recording differ at tick ${index + 1}. Look for Math.random, a real clock, or state that outlives a run.`;
}

/** Replays twice, and throws an error that names the first tick at which the runs differ. */
export function assertDeterministic<Event, Frame, State>(
  recording: Replayable<NoInfer<Event>>,
  simulation: SimulationOrPipeline<Event, Frame, State>,
): void {
  const difference = findNondeterminism(recording, simulation);
  if (difference) throw new Error(difference);
}
