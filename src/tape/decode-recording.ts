import type { ActionEvent, AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording, StreamedRecording } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import { DataError, type Result } from '../core/support/result.js';
import { hasAt, hasSignatureLetters, SIGNATURE } from './binary/format.js';
import { bytesOf, type FileBytes } from './bytes.js';
import type { DecodeOptions } from './event-codec.js';
import { scanJsonLines } from './json-lines-decode.js';
import { collected, streamed, type Scan } from './scan.js';
import { scanStem, type StemOptions } from './stem-decode.js';
import { readTape, scanTape } from './tape-decode.js';

export type RecordingFormat = 'tape' | 'jsonl' | 'stem';

/** Stem has no signature, but starts with its version, 0, and no text or tape starts so. */
export function formatOf(bytes: Uint8Array): RecordingFormat | undefined {
  if (bytes[0] === 0) return 'stem';
  // A tape that was handled as text, and text in UTF-16, each get their own format's message.
  if (
    hasSignatureLetters(bytes) ||
    hasAt(bytes, 0, SIGNATURE.slice(0, Math.min(bytes.length || 1, 2)))
  )
    return 'tape';
  const start = String.fromCharCode(...bytes.subarray(0, 4096).filter(Boolean));
  return /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*\{/.test(start) ? 'jsonl' : undefined;
}

function knownFormatOf(bytes: Uint8Array): RecordingFormat {
  if (bytes.length === 0) throw new DataError('truncated', 'The file is empty.', { byte: 0 });
  const format = formatOf(bytes);
  if (format) return format;
  throw new DataError(
    'invalid',
    'This is not a tape, a Stem file, or JSON Lines, which start with "{".',
    { byte: 0 },
  );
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
  { fps, map }: StemOptions = {},
): Result<Recording<AnyEvent>> {
  const bytes = bytesOf(file);
  return attempt(() =>
    formatOf(bytes) === 'tape' ? readTape(bytes, map) : collected(scanRecording(bytes, fps, map)),
  );
}

export function scanRecording(bytes: Uint8Array, fps?: number, map?: StemOptions['map']): Scan {
  const format = knownFormatOf(bytes);
  if (format === 'stem') return scanStem(bytes, { fps, map });
  return (format === 'tape' ? scanTape : scanJsonLines)(bytes, map);
}

export interface OpenOptions extends Pick<StemOptions, 'fps'> {
  /** Called with the share of the file that has been read, from 0 to 1, in each pass through its events. */
  readonly onProgress?: (share: number) => void;
}

/**
 * `decodeRecording` for long recordings. It checks the whole file but keeps only its bytes, and
 * the events are decoded as they are played. Leave the bytes unchanged meanwhile.
 */
export function openRecording<T extends AnyEvent = RawInput>(
  file: FileBytes,
  { fps, onProgress }: OpenOptions = {},
): Result<StreamedRecording<T>> {
  const bytes = bytesOf(file);
  return attempt(() => streamed(scanRecording(bytes, fps), { onProgress }) as StreamedRecording<T>);
}
