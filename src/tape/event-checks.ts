import {
  Cursor,
  type Checksum,
  type StreamedRecording,
  type TimedEvent,
} from '../core/events/recording.js';
import { checkHashVersion } from '../core/checksums/hash-version.js';
import { DataError, quote, reworded } from '../core/support/result.js';
import { checkLimit, MAX_EVENTS, MAX_FIELDS, MAX_RECORD_BYTES } from './limits.js';

export function checkTime(time: number, previous: number): void {
  if (Number.isSafeInteger(time) && time >= previous) return;
  throw new DataError(
    'invalid',
    `The time must be whole ms from ${previous} on, but is ${quote(time)}.`,
  );
}

/** Visits each event, and adds its index to any `DataError`. */
export function forEachEvent<T>(
  events: Iterable<TimedEvent<T>>,
  visit: (timed: TimedEvent<T>) => void,
): void {
  let index = 0;
  try {
    for (const timed of events) {
      visit(timed);
      index++;
    }
  } catch (error) {
    throw reworded(error, (cause) => `events[${index}]: ${cause}`);
  }
}

/** Events are flat: each field is text, a boolean or a finite number. */
export function checkFields(event: Record<string, unknown>): void {
  let count = 0;
  for (const key in event) {
    const value = event[key];
    if (value === undefined) continue;
    checkLimit('fields in one event', ++count, MAX_FIELDS);
    if (key === 'time' || key === '__proto__') {
      throw new DataError('invalid', `An event cannot have a field ${quote(key)}.`);
    }
    if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value)) {
      throw new DataError(
        'invalid',
        `${quote(key)} must be text, true, false or a finite number, but is ${quote(value)}.`,
      );
    }
  }
}

export function checkChecksum({ tick, hash, hashVersion, state = '' }: Checksum): void {
  checkHashVersion(hashVersion);
  checkLimit('characters in a kept state', state.length, MAX_RECORD_BYTES);
  if (Number.isSafeInteger(tick) && tick >= 0 && hash === hash >>> 0) return;
  throw new DataError(
    'invalid',
    `A checksum needs a whole tick and a 32-bit hash, not ${quote(tick)} and ${quote(hash)}.`,
  );
}

/** Visits the events and the checksums in the order of time. A checksum is a tick's, so it is first. */
export function forEachEntry<T>(
  { events, checksums = [] }: StreamedRecording<T>,
  visitor: { event(time: number, event: T): void; checksum(checksum: Checksum): void },
): void {
  checkLimit('events', events.length + checksums.length, MAX_EVENTS);
  const next = new Cursor(checksums);
  const checksumsUpTo = (time: number): void => {
    while (next.coming && next.coming.time <= time) visitor.checksum(next.take());
  };
  forEachEvent(events, ({ time, event }) => {
    checksumsUpTo(time);
    visitor.event(time, event);
  });
  while (next.coming) visitor.checksum(next.take());
}
