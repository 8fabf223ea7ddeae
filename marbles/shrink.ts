import { checkCount } from '../src/core/support/check.js';
import type { AnyEvent } from '../src/core/events/events.js';
import { isPageTape } from '../src/core/events/page-tapes.js';
import { checkRecording, inMemory, type Recording } from '../src/core/events/recording.js';
import { quote } from '../src/core/support/result.js';
import {
  cutEnd,
  dropEvents,
  shortenWaits,
  simplifyValues,
  type Candidate,
  type Search,
} from './shrink/passes.js';
import { PAGE_PASSES } from './shrink/page-passes.js';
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
 * longer hold. It rejects if the recording does not fail to begin with, if `fails` throws or gives
 * anything but a boolean, or if the result does not fail when it is tried again.
 */
export async function shrink<T extends AnyEvent>(
  recording: Recording<T>,
  fails: (recording: Recording<T>) => boolean | Promise<boolean>,
  { maxTries = 1000, onProgress }: ShrinkOptions = {},
): Promise<Recording<T>> {
  checkRecording(recording);
  checkCount('shrink: maxTries', maxTries);
  const { startup, fps, notes, actions, rules, events, duration } = inMemory(recording);
  const header = {
    startup,
    ...(fps && { fps }),
    ...(notes && { notes }),
    ...(actions && { actions }),
    ...(rules && { rules }),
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

  async function isFailing(candidate: Candidate): Promise<boolean> {
    tries++;
    const answer: unknown = await fails(recordingOf(candidate));
    // Any object is truthy, so a verdict such as `verifyReplay`'s would shrink to nothing.
    if (typeof answer !== 'boolean')
      throw new TypeError(
        `shrink: fails must return true or false, but returned ${quote(answer)}.`,
      );
    if (answer) search.best = candidate;
    onProgress?.({ tries, events: search.best.events.length, duration: search.best.duration });
    return answer;
  }

  const original: Candidate = { duration, events };
  const search = {
    best: original,
    /** The last try is kept for the result. */
    get isSpent(): boolean {
      return tries >= maxTries - 1;
    },
    offer: async (candidate: Candidate): Promise<boolean> =>
      !search.isSpent && arePadsConnected(candidate.events, pads) && isFailing(candidate),
  } satisfies Search;

  if (!(await isFailing(original))) {
    const hint = recording.checksums ? ' It is tried without its checksums.' : '';
    throw new Error(
      `The recording does not fail to begin with, so there is nothing to shrink.${hint}`,
    );
  }
  const passes = isPageTape(recording)
    ? PAGE_PASSES
    : [cutEnd, dropEvents, shortenWaits, simplifyValues];
  // A shorter wait can make an event needless, and the other way round.
  for (let before; before !== search.best && !search.isSpent;) {
    before = search.best;
    for (const pass of passes) await pass(search);
  }
  if (tries < maxTries && !(await isFailing(search.best))) {
    throw new Error(
      'The shrunk recording failed once, and passed when it was tried again. Look for Math.random, a real clock, or state that outlives a run.',
    );
  }
  return recordingOf(search.best);
}
