import { DataError } from '../core/support/result.js';

/** Ten hours of two players on analog pads are about 4 million events, or 20 MB as a tape. */
export const MAX_EVENTS = 20_000_000;
/** The longest recording that is replayed, in ms: 31 years, which is less than any `Date.now()`. */
export const MAX_DURATION = 1e12;
export const MAX_BINARY_BYTES = 2 ** 28;
export const MAX_TEXT_BYTES = 2 ** 31 - 1;
/** For each of the startup data, the rest of the header, an event's text and a kept state. */
export const MAX_RECORD_BYTES = 2 ** 24;
/** In characters. A first line has room for the startup data in hexadecimal, the header and names. */
export const MAX_LINE_LENGTH = 4 * MAX_RECORD_BYTES;
/** Distinct kinds of event: one for each control of each device, or each phase of each action. */
export const MAX_KINDS = 65_536;
export const MAX_FIELDS = 16;

export function checkLimit(what: string, count: number, limit: number): void {
  if (count <= limit) return;
  throw new DataError('too-large', `The recording has more than ${limit} ${what}, the limit.`);
}

export const checkStartupLimit = (startup: Uint8Array): void =>
  checkLimit('bytes of startup data', startup.length, MAX_RECORD_BYTES);

export function checkDurationLimit(time: number): void {
  if (!(time > MAX_DURATION)) return;
  const cause = 'Times count ms from the start of the recording, and are not Date.now() values.';
  throw new DataError(
    'too-large',
    `The time ${time} is past the limit of ${MAX_DURATION} ms. ${cause}`,
  );
}

/** People make JSON Lines with their own code, and one whose first time is a date holds no play. */
export function checkFirstTime(time: number): void {
  if (time < 10 * MAX_DURATION) checkDurationLimit(time);
}
