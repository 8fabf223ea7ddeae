import type { RawInput } from '../../src/core/events/events.js';
import { laneNameOf } from '../../src/core/events/lane-name.js';
import type { Recording } from '../../src/core/events/recording.js';
import { isRest, withoutOrphans } from '../shrink/well-formed.js';
import type { Timed } from './types.js';

/** The shortest span that is tried: this share of the recording, and these ms. */
const [SMALLEST_SHARE, SHORTEST_MS] = [1 / 48, 50];

/** A loop that cannot be cut is one in which something happened that `place` does not show. */
const MOST_FAILED_LOOPS = 24;

type Fails = (candidate: Recording<RawInput>) => Promise<boolean>;

/** The first and the last time at which a run entered one place. */
export type Loop = readonly [from: number, to: number];

/** Of the input in the span, only what lasts is kept: commands, and where each control ends up. */
function without(recording: Recording<RawInput>, from: number, to: number): Recording<RawInput> {
  const isInside = ({ time }: Timed): boolean => time >= from && time < to;
  const last = new Map(
    recording.events.filter(isInside).map((timed) => [laneNameOf(timed.event), timed]),
  );
  const lasts = (timed: Timed): boolean =>
    timed.event.id !== undefined ||
    (!timed.event.delta && last.get(laneNameOf(timed.event)) === timed);
  const events = recording.events
    .filter((timed) => !isInside(timed) || lasts(timed))
    .map(({ time, event }) => ({
      time: time < from ? time : Math.max(time - (to - from), from),
      event,
    }));
  return {
    ...recording,
    duration: recording.duration - (to - from),
    events: withoutOrphans(events) as Timed[],
  };
}

/** Cuts out the stretches of time in which a search wandered. Every later try is the cheaper for it. */
export async function dropSpans(
  given: Recording<RawInput>,
  fails: Fails,
): Promise<Recording<RawInput>> {
  let best = given;
  const isWorthTrying = (size: number): boolean =>
    size >= Math.max(best.duration * SMALLEST_SHARE, SHORTEST_MS);
  for (let size = Math.floor(best.duration / 2); isWorthTrying(size); size = Math.floor(size / 2))
    for (let to = best.duration; to >= size; to -= size) {
      const candidate = without(best, to - size, to);
      if (await fails(candidate)) best = candidate;
    }
  return best;
}

/** Cuts out the longest stretches that end where they began, such as a try that ended in a death. */
export async function dropLoops(
  given: Recording<RawInput>,
  loopsOf: (recording: Recording<RawInput>) => Loop[],
  fails: Fails,
): Promise<Recording<RawInput>> {
  const shortestFirst = (recording: Recording<RawInput>): Loop[] =>
    loopsOf(recording)
      .filter(([from, to]) => to - from >= SHORTEST_MS)
      .sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  let [best, loops] = [given, shortestFirst(given)];
  for (let failures = 0; loops.length > 0 && failures < MOST_FAILED_LOOPS;) {
    const [from, to] = loops.pop()!;
    const start = Math.ceil(from);
    const candidate = without(best, start, start + Math.round(to - from));
    if (await fails(candidate)) [best, loops] = [candidate, shortestFirst(candidate)];
    else failures++;
  }
  return best;
}

/** Drops each release of a control that is pressed again, so that two holds become one. */
export async function joinHolds(
  given: Recording<RawInput>,
  fails: Fails,
): Promise<Recording<RawInput>> {
  const last = new Map(given.events.map((timed) => [laneNameOf(timed.event), timed]));
  let best = given;
  for (const release of given.events) {
    if (!isRest(release.event) || last.get(laneNameOf(release.event)) === release) continue;
    const events = withoutOrphans(best.events.filter((timed) => timed !== release)) as Timed[];
    if (await fails({ ...best, events })) best = { ...best, events };
  }
  return best;
}
