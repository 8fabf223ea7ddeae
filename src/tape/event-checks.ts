import type { TimedEvent } from '../core/recording.js';
import { DataError, quote } from '../core/result.js';

export function checkTime(time: number, previous: number): void {
  if (Number.isSafeInteger(time) && time >= previous) return;
  throw new DataError(
    'invalid',
    `The time must be whole ms from ${previous} on, but is ${quote(time)}.`,
  );
}

/** Visits each event, and names the one at fault in any refusal. */
export function forEachEvent<T>(
  events: readonly TimedEvent<T>[],
  visit: (timed: TimedEvent<T>) => void,
): void {
  let index = 0;
  try {
    for (; index < events.length; index++) visit(events[index]);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    throw new DataError(error.fault, `events[${index}]: ${error.message}`);
  }
}
