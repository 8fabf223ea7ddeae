import * as t from 'io-ts';
import type { InputMap } from '../core/bindings/input-map.js';
import { controlSpeller, type ControlSpeller } from '../core/controls/control-names.js';
import type { ActionEvent, AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording, RecordingHeader } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import { checkFormat, decodeOrThrow, parseJson, wholeNumber } from '../core/support/decode.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, placed, quote, type Result } from '../core/support/result.js';
import { bytesOf, type FileBytes } from './bytes.js';
import { checkChecksum, checkTime } from './event-checks.js';
import { decodeEvent, type DecodeOptions } from './event-codec.js';
import { respellHeader, respellLine } from './field-spelling.js';
import { headerFields } from './header-codec.js';
import { fromHex } from './hex.js';
import { BUILT_IN_DEVICE, JSON_LINES_FORMAT } from './json-lines-encode.js';
import { checkFirstTime, checkLimit, MAX_EVENTS, MAX_TEXT_BYTES } from './limits.js';
import {
  collected,
  PROGRESS_EVERY,
  streamed,
  type Entry,
  type Scan,
  type Summary,
} from './scan.js';
import { countFullLines, isUnclosed, TextLines, withoutTrailingZeros } from './text-lines.js';
import { Migration, RECORDING_VERSION } from './versions.js';

const whole = wholeNumber();
const headerCodec = t.partial({
  startup: t.string,
  startupHex: t.string,
  customNames: t.array(t.string),
});
const timeCodec = t.type({ time: whole });
const checksumCodec = t.intersection([
  t.type({ time: whole, tick: whole, checksum: whole }),
  t.partial({ hashVersion: whole, state: t.string }),
]);
const endCodec = t.intersection([
  t.type({ duration: whole }),
  t.partial({ incomplete: t.boolean }),
]);

function fieldsIn(line: string): Record<string, unknown> {
  if (/^\{\s*$/.test(line)) {
    throw new DataError(
      'invalid',
      'This looks pretty-printed. In JSON Lines each object is on one line, as `jq -c .` writes it.',
    );
  }
  // Lines that were cut from a JSON array keep their commas.
  return decodeOrThrow(
    t.UnknownRecord,
    parseJson(line.endsWith('},') ? line.slice(0, -1) : line, {}),
  );
}

class LineReader {
  private header: RecordingHeader | undefined;
  private end: { duration: number; incomplete?: boolean } | undefined;
  private migration = new Migration(RECORDING_VERSION);
  private entries = 0;
  private time = 0;
  private customNames = new Set<string>();
  private speller: ControlSpeller | undefined;

  constructor(private readonly map: InputMap | undefined) {}

  get isInBody(): boolean {
    return !!this.header && !this.end;
  }

  read(line: string): Entry | undefined {
    const fields = fieldsIn(line);
    if (!this.header) return void this.readHeader(fields);
    if (this.end) throw new DataError('invalid', 'The line with "duration" must be the last.');
    respellLine(fields);
    if (!('value' in fields) && 'duration' in fields) {
      this.end = decodeOrThrow(endCodec, fields);
      return void checkTime(this.end.duration, this.time);
    }
    checkLimit('events', ++this.entries, MAX_EVENTS);
    const { time, ...event } = decodeOrThrow(timeCodec, fields);
    checkTime(time, this.time);
    if (this.entries === 1) checkFirstTime(time);
    this.time = time;
    if ('value' in fields || !('checksum' in fields)) {
      const entry = { time, event: decodeEvent(this.respell(event), this.map) };
      this.migration.see(entry);
      return entry;
    }
    const { tick, checksum: hash, hashVersion, state } = decodeOrThrow(checksumCodec, fields);
    const checksum = {
      time,
      tick,
      hash,
      ...(hashVersion !== undefined && { hashVersion }),
      ...(state !== undefined && { state }),
    };
    checkChecksum(checksum);
    return checksum;
  }

  summary(): Summary {
    const { header, end } = this;
    if (!header) throw new DataError('truncated', 'The file is empty.', { line: 1 });
    const isWhole = end && !end.incomplete;
    return this.migration.migrated({
      ...header,
      duration: end?.duration ?? this.time,
      ...(!isWhole && { incomplete: true }),
    });
  }

  private readHeader(fields: Record<string, unknown>): void {
    respellHeader(fields);
    checkFormat(fields, JSON_LINES_FORMAT, RECORDING_VERSION);
    const { startup: text, startupHex, customNames } = decodeOrThrow(headerCodec, fields);
    if (text !== undefined && startupHex !== undefined)
      throw new DataError('invalid', 'Give startup or startupHex, not both.');
    const startup = startupHex === undefined ? new TextEncoder().encode(text) : fromHex(startupHex);
    if (!startup) throw new DataError('invalid', 'startupHex must be pairs of hexadecimal digits.');
    this.header = { startup, ...headerFields(fields) };
    this.migration = new Migration(fields.version as number);
    this.customNames = new Set(customNames);
    this.speller = controlSpeller(customNames);
  }

  /** People edit these files, so our own names may come in any letter case. */
  private respell(event: Record<string, unknown>): object {
    const { control, device, phase, cancelled } = event;
    if (typeof phase === 'string') event.phase = phase.toLowerCase();
    if (typeof cancelled === 'string') event.cancelled = cancelled.toLowerCase();
    if ('action' in event || typeof control !== 'string' || typeof device !== 'string')
      return event;
    const advice = ' If it is your own, add it to "customNames" on the first line.';
    event.control = this.speller?.spell(control);
    if (event.control === undefined)
      throw new DataError('invalid', `${this.speller?.complain(control)}${advice}`);
    if (this.customNames.has(device)) return event;
    event.device = device.toLowerCase();
    if (BUILT_IN_DEVICE.test(device.toLowerCase())) return event;
    const hint = didYouMean(device, [
      'keyboard',
      'mouse',
      'touch',
      'game',
      'pad0',
      ...this.customNames,
    ]);
    throw new DataError('invalid', `${quote(device)} is not a device.${hint}${advice}`);
  }
}

export function scanJsonLines(file: string | Uint8Array, map: InputMap | undefined): Scan {
  checkLimit('bytes', file.length, MAX_TEXT_BYTES);
  const text = withoutTrailingZeros(file);
  // Counting is far quicker than reading. The first and the last line are no events.
  if (text.length > 9 * MAX_EVENTS)
    checkLimit('events', countFullLines(text, MAX_EVENTS + 2) - 2, MAX_EVENTS);
  return function* (onProgress) {
    const [reader, lines] = [new LineReader(map), new TextLines(text)];
    try {
      while (!lines.isOver) {
        const line = lines.take().trim();
        // Only a last line with no line ending can be one that a crash cut short.
        const isTorn = lines.isOver && reader.isInBody && isUnclosed(line);
        const entry = line && !isTorn && reader.read(line);
        if (entry) yield entry;
        if (lines.number % PROGRESS_EVERY === 0) onProgress?.(lines.at / text.length);
      }
    } catch (error) {
      throw placed(error, { line: lines.number });
    }
    return reader.summary();
  };
}

/**
 * Reads a recording from JSON Lines. Errors give the line. A file without its last line, which has
 * the duration, opens as `incomplete`.
 */
export function decodeJsonLines<A extends string>(
  file: string | FileBytes,
  options: DecodeOptions<A>,
): Result<Recording<ActionEvent<A>>>;
export function decodeJsonLines<T extends AnyEvent = RawInput>(
  file: string | FileBytes,
): Result<Recording<T>>;
export function decodeJsonLines(
  file: string | FileBytes,
  { map }: Partial<DecodeOptions<string>> = {},
): Result<Recording<AnyEvent>> {
  const text = typeof file === 'string' ? file : bytesOf(file);
  return attempt(() => {
    const scan = scanJsonLines(text, map);
    // Nearly at the limit, a file without its last line can pass the count and still be too large.
    if (text.length > 9 * MAX_EVENTS && countFullLines(text, MAX_EVENTS + 1) > MAX_EVENTS + 1)
      streamed(scan);
    return collected(scan);
  });
}
