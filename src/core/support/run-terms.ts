/**
 * What a replay or a match knows about a run, and `deterministic` needs. It is not an argument of
 * `start`, because a user's wrapper around the game would not pass it on.
 */
export interface RunTerms {
  /** The `rules` of the recording that is being replayed. */
  readonly rules?: number;
  /** Its events. A match's tape has what `start` needs in the first of them. */
  readonly events?: Iterable<{ readonly event: unknown }>;
  /** The tick rate of a match. It is asked for only if the game uses time. */
  readonly fps?: () => number;
  /** Any tick may have to be run again from a copy, so no callback timer may be left pending. */
  readonly rollsBack?: boolean;
}

let terms: RunTerms | undefined;

export const currentTerms = (): RunTerms => terms ?? {};

/** Returns the terms that were in force, which the caller must put back. */
export function swapTerms(given: RunTerms | undefined): RunTerms | undefined {
  const outer = terms;
  terms = given;
  return outer;
}

/** Any deterministic world that `work` starts keeps these terms for life. */
export function underTerms<T>(given: RunTerms, work: () => T): T {
  const outer = swapTerms(given);
  try {
    return work();
  } finally {
    swapTerms(outer);
  }
}

/** A world cannot be copied, because a callback timer is pending. A `Replay` then does without the copy. */
export class PendingTimerError extends Error {
  override readonly name = 'PendingTimerError';
}
