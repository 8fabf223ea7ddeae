import type { AnyEvent } from '../core/events/events.js';
import type { Bytes, StreamedRecording } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import type { Result } from '../core/support/result.js';
import { TapeEncoder } from './binary/tape-encoder.js';
import { forEachEntry } from './event-checks.js';

/** Writes a recording of raw input or actions as a tape, without loss. */
export function encodeTape(recording: StreamedRecording<AnyEvent>): Result<Bytes> {
  return attempt(() => {
    const encoder = new TapeEncoder(recording);
    forEachEntry(recording, encoder);
    if (recording.incomplete) encoder.reach(recording.duration);
    else encoder.end(recording.duration);
    return encoder.take();
  });
}
