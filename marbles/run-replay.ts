import type { Recording, StreamedRecording, TimedEvent } from '../src/core/events/recording.js';
import { checkedPartOf } from '../src/core/checksums/checked-part.js';
import { differingField, keptState } from '../src/core/checksums/kept-state.js';
import { orThrow } from '../src/core/support/result.js';
import { hashWorld } from '../src/core/checksums/world-hash.js';
import type { SimulationOrPipeline } from '../src/game/game.js';
import { checkGame } from '../src/game/runner.js';
import { SimulationRun } from '../src/game/simulation-run.js';
import { openRecording } from '../src/tape/decode-recording.js';

/** A recording, or the bytes of a tape, JSON Lines or Stem file. */
export type Replayable<Event> = Recording<Event> | Uint8Array;

/** How much of the first run's states is kept, in characters. Past it, a third run finds the field. */
const MAX_KEPT = 2 ** 24;

export interface ReplayOutcome<Frame, State> {
  /** The game's final state. */
  readonly state: State;
  /** What the pipeline emitted, one for each tick. */
  readonly outputs: readonly TimedEvent<Frame>[];
}

export function runThrough<Event, Frame, State>(
  given: StreamedRecording<Event> | Uint8Array,
  subject: SimulationOrPipeline<Event, Frame, State>,
  afterTick?: (run: SimulationRun<Event, Frame, State>, frame: Frame) => void,
): State {
  const recording = ArrayBuffer.isView(given)
    ? (orThrow(openRecording(given)) as StreamedRecording<Event>)
    : given;
  if ('start' in subject && !('step' in subject))
    throw new TypeError('The game has a start but no step, so a replay would run none of it.');
  if ('step' in subject) checkGame('runReplay', subject, 'input');
  const run = new SimulationRun(recording, subject, afterTick);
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
  const game = 'step' in simulation ? simulation : {};
  let hasTicks = true;
  /** Replays once, and gives each tick's hash and the means to keep all that the hash covers. */
  const replay = (visit: (index: number, hash: number, keep: () => string[]) => void): number => {
    let count = 0;
    const note = (world: State, seen: object): void => {
      const parts = [checkedPartOf(game, world), seen];
      visit(count++, hashWorld(parts.map(hashWorld)), () => parts.map(keptState));
    };
    const last = runThrough(recording, simulation, ({ world, clock }, input) =>
      note(world, { input, time: clock.now() }),
    );
    // With no tick, the world of the start is all there is to compare.
    hasTicks = count > 0;
    if (!hasTicks) note(last, {});
    return count;
  };
  const hashes: number[] = [];
  const kept: string[][] = [];
  let room = MAX_KEPT;
  replay((index, hash, keep) => {
    hashes.push(hash);
    if (room <= 0) return;
    kept[index] = keep();
    room -= kept[index].join().length;
  });
  let found: { index: number; texts: string[] } | undefined;
  const count = replay((index, hash, keep) => {
    if (hash !== hashes[index]) found ??= { index, texts: keep() };
  });
  if (!found && count === hashes.length) return undefined;
  const { index = count, texts = [] } = found ?? {};
  if (found && index >= kept.length)
    replay((at, _, keep) => {
      if (at === index) kept[at] = keep();
    });
  const field = texts
    .map((text, at) => kept[index] && differingField(kept[index][at], text))
    .find(Boolean);
  const detail = field
    ? ` ${field}.`
    : count === hashes.length
      ? ''
      : ` They have ${hashes.length} and ${count} ticks.`;
  return `Two replays of one recording differ at ${hasTicks ? `tick ${index + 1}` : 'the start'}.${detail} Look for Math.random, a real clock, or state that outlives a run.`;
}

/** Replays twice, and throws an error that names the first tick and field in which the runs differ. */
export function assertDeterministic<Event, Frame, State>(
  recording: Replayable<NoInfer<Event>>,
  simulation: SimulationOrPipeline<Event, Frame, State>,
): void {
  const difference = findNondeterminism(recording, simulation);
  if (difference) throw new Error(difference);
}
