// The parts of a recording that have a size limit. Each is measured as a tape stores it, in any
// format, so that escapes and hexadecimal digits never decide whether a recording can be converted.

import type { RecordingHeader } from '../core/events/recording.js';
import { DataError } from '../core/support/result.js';
import { checkLimit, MAX_RECORD_BYTES } from './limits.js';

function bytesWithinLimit(what: string, text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  checkLimit(`bytes ${what}`, bytes.length, MAX_RECORD_BYTES);
  return bytes;
}

/** The result of `headerFields`, as JSON. */
export const headerBytes = (fields: Omit<RecordingHeader, 'startup'>): Uint8Array =>
  bytesWithinLimit('in its header', JSON.stringify(fields));

/** An event as JSON, with 0 for each number. */
export const kindBytes = (event: object): Uint8Array =>
  bytesWithinLimit(
    "in one event's text",
    JSON.stringify(event, (_, value: unknown) => (typeof value === 'number' ? 0 : value)),
  );

export function stateBytes(state: string): Uint8Array {
  if (/\p{Cs}/u.test(state)) {
    const message = 'A kept state has half a character, which UTF-8 cannot store. Use keptState.';
    throw new DataError('invalid', message);
  }
  return bytesWithinLimit('in one kept state', state);
}

/** Whether a line of JSON is long enough to pass a limit. No character takes more than 6 bytes. */
export const mayBeTooLarge = (line: string): boolean => 6 * line.length > MAX_RECORD_BYTES;
