import type { RawInput } from '../core/events/events.js';
import type { Bytes } from '../core/events/recording.js';
import { orThrow } from '../core/support/result.js';
import { openRecording } from '../tape/decode-recording.js';
import { encodeTape } from '../tape/tape-encode.js';
import type { PageRun } from './page-run.js';

/** Gives the bytes of an unfinished tape an end. */
export const finishedTape = (bytes: Uint8Array): Bytes =>
  orThrow(encodeTape({ ...orThrow(openRecording<RawInput>(bytes)), incomplete: undefined }));

/** The run so far as a whole tape, checked to its end. Recording goes on. */
export function snapshotOf(page: PageRun): Bytes {
  page.check();
  const bytes = page.tape.bytes();
  if (page.tape.failure) throw page.tape.failure;
  return finishedTape(bytes);
}
