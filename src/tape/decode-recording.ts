import type { AnyEvent, RawInput } from '../core/events.js';
import type { Recording } from '../core/recording.js';
import type { Result } from '../core/result.js';
import { decodeJsonLines } from './json-lines-decode.js';
import { decodeStem } from './stem-decode.js';
import { decodeTape } from './tape-decode.js';

export type RecordingFormat = 'tape' | 'jsonl' | 'stem';

/** Stem has no signature, but starts with its version, 0, and no text or tape starts so. */
export function formatOf(bytes: Uint8Array): RecordingFormat {
  if (bytes[0] === 0) return 'stem';
  return /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 4096))) || bytes[0] >= 0xfe
    ? 'jsonl'
    : 'tape';
}

/** Reads a tape, JSON Lines or a Stem file, whichever the bytes are. `fps` is for Stem's (60). */
export function decodeRecording<T extends AnyEvent = RawInput>(
  bytes: Uint8Array,
  options: { readonly fps?: number } = {},
): Result<Recording<T>> {
  const format = formatOf(bytes);
  if (format === 'stem') return decodeStem(bytes, options) as Result<Recording<T>>;
  return format === 'tape' ? decodeTape<T>(bytes) : decodeJsonLines<T>(bytes);
}
