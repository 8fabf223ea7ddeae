import { checkCount } from '../src/core/support/check.js';
import type { AnyEvent } from '../src/core/events/events.js';
import { checkRecording, type Recording } from '../src/core/events/recording.js';
import {
  cutEnd,
  dropEvents,
  shortenWaits,
  simplifyValues,
  type Candidate,
  type Search,
} from './shrink/passes.js';
import { arePadsConnected } from './shrink/well-formed.js';

export interface ShrinkProgress {
  readonly tries: number;
  /** The size of the smallest failing recording so far. */
  readonly events: number;
  readonly duration: number;
}

export interface ShrinkOptions {
  /** How often `fails` may be called. When they are spent, the best so far is the result. Default: 1000. */
  readonly maxTries?: number;
  /** Called after every try. */
  readonly onProgress?: (progress: ShrinkProgress) => void;
}

/**
 * Finds a minimal recording for which `fails` is still true, by dropping events, shortening waits
 * and simplifying values. Presses keep their releases. Checksums are dropped, since they would no
 * longer hold. It rejects if the recording does not fail to begin with.
 */
export async function shrink<T extends AnyEvent>(
  recording: Recording<T>,
  fails: (recording: Recording<T>) => boolean | Promise<boolean>,
  { maxTries = 1000, onProgress }: ShrinkOptions = {},
): Promise<Recording<T>> {
  checkRecording(recording);
  checkCount('shrink: maxTries', maxTries);
  const { startup, fps, notes, actions, events, duration } = recording;
  const header = {
    startup,
    ...(fps && { fps }),
    ...(notes && { notes }),
    ...(actions && { actions }),
  };
  const recordingOf = (candidate: Candidate): Recording<T> =>
    ({ ...header, ...candidate }) as Recording<T>;
  const announced = new Set(
    events.flatMap(({ event }) =>
      'control' in event && event.control === 'PadConnected' ? event.device : [],
    ),
  );
  const pads = arePadsConnected(events, announced) ? announced : new Set<string>();
  let tries = 0;

  const search = {
    best: { duration, events } as Candidate,
    isSpent: false as boolean,
    async offer(candidate: Candidate): Promise<boolean> {
      if (search.isSpent || !arePadsConnected(candidate.events, pads)) return false;
      search.isSpent = ++tries >= maxTries;
      const isFailing = await fails(recordingOf(candidate));
      if (isFailing) search.best = candidate;
      onProgress?.({ tries, events: search.best.events.length, duration: search.best.duration });
      return isFailing;
    },
  } satisfies Search;

  if (!(await search.offer(search.best))) {
    throw new Error('The recording does not fail to begin with, so there is nothing to shrink.');
  }
  // A shorter wait can make an event needless, and the other way round.
  for (let before; before !== search.best && !search.isSpent;) {
    before = search.best;
    for (const pass of [cutEnd, dropEvents, shortenWaits, simplifyValues]) await pass(search);
  }
  return recordingOf(search.best);
}
