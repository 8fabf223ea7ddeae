import { either } from 'fp-ts';
import type { ActionEvent, AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording } from '../core/events/recording.js';
import { DataError, type Result } from '../core/support/result.js';
import { hasSignatureLetters, SIGNATURE } from './binary/format.js';
import { bytesOf, type FileBytes } from './bytes.js';
import type { DecodeOptions } from './event-codec.js';
import { decodeJsonLines } from './json-lines-decode.js';
import { decodeStem, type StemOptions } from './stem-decode.js';
import { decodeTape } from './tape-decode.js';

export type RecordingFormat = 'tape' | 'jsonl' | 'stem';

const NO_RECORDING = 'This is not a tape, a Stem file, or JSON Lines, which start with "{".';

/** Stem has no signature, but starts with its version, 0, and no text or tape starts so. */
export function formatOf(bytes: Uint8Array): RecordingFormat {
  if (bytes[0] === 0) return 'stem';
  return /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 4096))) || bytes[0] >= 0xfe
    ? 'jsonl'
    : 'tape';
}

/** Reads a tape, JSON Lines or a Stem file, whichever the bytes are. `fps` is for Stem's (60). */
export function decodeRecording<A extends string>(
  file: FileBytes,
  options: StemOptions<A> & DecodeOptions<A>,
): Result<Recording<ActionEvent<A>>>;
export function decodeRecording<T extends AnyEvent = RawInput>(
  file: FileBytes,
  options?: Pick<StemOptions, 'fps'>,
): Result<Recording<T>>;
export function decodeRecording(
  file: FileBytes,
  options: StemOptions = {},
): Result<Recording<AnyEvent>> {
  const bytes = bytesOf(file);
  const format = formatOf(bytes);
  // A tape that was handled as text gets its own message.
  if (format === 'tape' && bytes[0] !== SIGNATURE[0] && !hasSignatureLetters(bytes)) {
    const message = bytes.length === 0 ? 'The file is empty.' : NO_RECORDING;
    return either.left(
      new DataError(bytes.length === 0 ? 'truncated' : 'invalid', message, { byte: 0 }),
    );
  }
  if (format === 'stem') return decodeStem(bytes, options);
  return (format === 'tape' ? decodeTape : decodeJsonLines)(
    bytes,
    options as DecodeOptions<string>,
  );
}
