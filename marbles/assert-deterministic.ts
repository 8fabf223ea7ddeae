import { checkedPartOf } from '../src/core/checksums/checked-part.js';
import { differingField, keptState } from '../src/core/checksums/kept-state.js';
import { hashWorld } from '../src/core/checksums/world-hash.js';
import type { SimulationOrPipeline } from '../src/game/game.js';
import { runThrough, type Replayable } from './run-replay.js';

/** How much of the first run's states is kept, in characters. Past it, a third run finds the field. */
const MAX_KEPT = 2 ** 24;

export const DETERMINISM_ADVICE =
  'Look for Math.random, a real clock, or state that outlives a run.';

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
    const run = runThrough(recording, simulation, ({ world, clock, tick }, input) => {
      if (tick > 0) note(world, { input, time: clock.now() });
    });
    // With no tick, the world of the start is all there is to compare.
    hasTicks = count > 0;
    if (!hasTicks) note(run.world, {});
    run.dispose();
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
  return `Two replays of one recording differ at ${hasTicks ? `tick ${index + 1}` : 'the start'}.${detail} ${DETERMINISM_ADVICE}`;
}

/** Replays twice, and throws an error that names the first tick and field in which the runs differ. */
export function assertDeterministic<Event, Frame, State>(
  recording: Replayable<NoInfer<Event>>,
  simulation: SimulationOrPipeline<Event, Frame, State>,
): void {
  const difference = findNondeterminism(recording, simulation);
  if (difference) throw new Error(difference);
}
