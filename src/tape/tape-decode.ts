import type { InputMapLike } from '../core/bindings/input-map.js';
import type { ActionEvent, AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording, RecordingHeader } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import { DataError, placed, type Result } from '../core/support/result.js';
import { fileOffsetOf, readBlocks, type Content } from './binary/blocks.js';
import { ByteReader } from './binary/byte-reader.js';
import { BLOCK_SIZE, hasSignatureLetters, SIGNATURE, VERSION_AT } from './binary/format.js';
import { readJson, RecordReader } from './binary/record-reader.js';
import { bytesOf, type FileBytes } from './bytes.js';
import type { DecodeOptions } from './event-codec.js';
import { headerFields } from './header-codec.js';
import { checkLimit, MAX_BINARY_BYTES, MAX_EVENTS } from './limits.js';
import { collected, PROGRESS_EVERY, streamed, type Scan, type ScanListener } from './scan.js';
import { migratedHeader, RECORDING_VERSION } from './versions.js';

function checkSignature(file: Uint8Array): void {
  const byte = SIGNATURE.findIndex(
    (expected, index) => index < file.length && file[index] !== expected,
  );
  if (byte >= 0) {
    const hint = hasSignatureLetters(file) ? ' It may have been handled as text.' : '';
    throw new DataError('invalid', `This is not a marblepad tape.${hint}`, { byte });
  }
  const version = file.at(VERSION_AT) ?? RECORDING_VERSION;
  const place = { byte: VERSION_AT };
  if (version === 0) throw new DataError('invalid', 'There is no tape format version 0.', place);
  if (version <= RECORDING_VERSION) return;
  const message = `The tape has format version ${version}, newer than ${RECORDING_VERSION}. Update marblepad to open it.`;
  throw new DataError('too-new', message, place);
}

function readHeader(reader: ByteReader, { isDamaged, verified }: Content): RecordingHeader {
  try {
    reader.skip(SIGNATURE.length + 1);
    const fields = headerFields(readJson(reader));
    return { startup: reader.counted().slice(), ...fields };
  } catch (error) {
    const byte = fileOffsetOf(isDamaged ? verified : reader.at);
    if (isDamaged) {
      const message = `The tape is damaged within ${BLOCK_SIZE} bytes from here, where its header is.`;
      throw new DataError('damaged', message, { byte });
    }
    const isCut = error instanceof DataError && error.fault === 'truncated';
    throw placed(isCut ? new DataError('truncated', 'The tape ends inside its header.') : error, {
      byte,
    });
  }
}

function* read(
  content: Content,
  map: InputMapLike | undefined,
  { onProgress, onSkip }: ScanListener,
): ReturnType<Scan> {
  const reader = new ByteReader(content.bytes);
  const header = migratedHeader(readHeader(reader, content), content.bytes[VERSION_AT]);
  const records = new RecordReader(reader, map);
  let start = reader.at;
  try {
    for (let count = 1; start < content.bytes.length && !records.hasEnded; start = reader.at) {
      const entry = records.next();
      if (entry) yield entry;
      if (count++ % PROGRESS_EVERY === 0) onProgress?.(start / content.bytes.length);
    }
  } catch (error) {
    // Bytes that no hash covers may be anything that a crash left there.
    const fault = error instanceof DataError ? error.fault : undefined;
    const isTorn =
      fault === 'truncated' || (fault && reader.at > content.verified && !records.isOverLimit);
    if (!isTorn) throw placed(error, { byte: fileOffsetOf(start) });
  }

  if (content.isDamaged || start < content.bytes.length) onSkip?.('what follows the good part');
  const isWhole = content.isWhole && records.hasEnded && reader.at === content.bytes.length;
  return { ...header, duration: records.time, ...(!isWhole && { incomplete: true }) };
}

export function scanTape(bytes: Uint8Array, map: InputMapLike | undefined): Scan {
  checkSignature(bytes);
  checkLimit('bytes', bytes.length, MAX_BINARY_BYTES);
  const content = readBlocks(bytes);
  return (listener) => read(content, map, listener);
}

export function readTape(bytes: Uint8Array, map?: InputMapLike): Recording<AnyEvent> {
  const scan = scanTape(bytes, map);
  // An event takes two bytes at least. Counting first refuses a huge tape without filling memory.
  if (bytes.length > 2 * MAX_EVENTS) streamed(scan);
  return collected(scan);
}

/**
 * Reads a tape. One that is cut short or damaged opens with its good part, marked `incomplete`.
 * Given a map, it checks that the events are that map's actions; otherwise their type is not checked.
 */
export function decodeTape<A extends string>(
  file: FileBytes,
  options: DecodeOptions<A>,
): Result<Recording<ActionEvent<A>>>;
export function decodeTape<T extends AnyEvent = RawInput>(file: FileBytes): Result<Recording<T>>;
export function decodeTape(
  file: FileBytes,
  { map }: Partial<DecodeOptions<string>> = {},
): Result<Recording<AnyEvent>> {
  return attempt(() => readTape(bytesOf(file), map));
}
