import * as t from 'io-ts';
import { bytesOf, type FileBytes } from './bytes.js';
import { attempt } from '../core/support/attempt.js';
import { controlSpeller, type ControlSpeller } from '../core/controls/control-names.js';
import {
  checkFormat,
  decodeOrThrow,
  parseJson,
  textOf,
  wholeNumber,
} from '../core/support/decode.js';
import type { ActionEvent, AnyEvent, RawInput } from '../core/events/events.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { didYouMean } from '../core/support/nearest.js';
import type { Checksum, Recording, RecordingHeader, TimedEvent } from '../core/events/recording.js';
import { DataError, placed, quote, type Result } from '../core/support/result.js';
import { checkChecksum, checkTime } from './event-checks.js';
import { decodeEvent, type DecodeOptions } from './event-codec.js';
import { headerFields } from './header-codec.js';
import { fromHex } from './hex.js';
import { BUILT_IN_DEVICE, JSON_LINES_FORMAT, JSON_LINES_VERSION } from './json-lines-encode.js';
import { checkLimit, MAX_EVENTS, MAX_RECORD_BYTES, MAX_TEXT_BYTES } from './limits.js';

const whole = wholeNumber();
const headerCodec = t.partial({
  startup: t.string,
  startupHex: t.string,
  customNames: t.array(t.string),
});
const timeCodec = t.type({ time: whole });
const checksumCodec = t.type({ time: whole, tick: whole, checksum: whole });
const endCodec = t.intersection([
  t.type({ duration: whole }),
  t.partial({ incomplete: t.boolean }),
]);

/** In pieces, because ten hours of play are longer than the longest string that engines make. */
function* linesOf(given: string | Uint8Array): Generator<string> {
  if (typeof given === 'string') return yield* textOf(given).split('\n');
  for (let start = 0; start <= given.length;) {
    const newline = given.indexOf(10, start + 2 ** 20);
    const end = newline < 0 ? given.length : newline;
    checkLimit('bytes in one line', end - start, 16 * MAX_RECORD_BYTES);
    yield* textOf(given.subarray(start, end)).split('\n');
    start = end + 1;
  }
}

class LineReader {
  private header: RecordingHeader | undefined;
  private end: { duration: number; incomplete?: boolean } | undefined;
  private readonly events: TimedEvent<AnyEvent>[] = [];
  private readonly checksums: Checksum[] = [];
  private time = 0;
  private customNames = new Set<string>();
  private speller: ControlSpeller | undefined;

  constructor(private readonly map: InputMap | undefined) {}

  get isInBody(): boolean {
    return !!this.header && !this.end;
  }

  read(line: string): void {
    checkLimit('characters in one line', line.length, 4 * MAX_RECORD_BYTES);
    checkLimit('events', this.events.length + this.checksums.length, MAX_EVENTS);
    const fields = decodeOrThrow(t.UnknownRecord, parseJson(line, {}));
    if (!this.header) return this.readHeader(fields);
    if (this.end) throw new DataError('invalid', 'The line with "duration" must be the last.');
    if (!('value' in fields) && 'duration' in fields) {
      this.end = decodeOrThrow(endCodec, fields);
      return checkTime(this.end.duration, this.time);
    }
    const { time, ...event } = decodeOrThrow(timeCodec, fields);
    checkTime(time, this.time);
    this.time = time;
    if (!('value' in fields) && 'checksum' in fields) {
      const { tick, checksum: hash } = decodeOrThrow(checksumCodec, fields);
      checkChecksum({ time, tick, hash });
      this.checksums.push({ time, tick, hash });
    } else {
      this.events.push({ time, event: decodeEvent(this.respell(event), this.map) });
    }
  }

  recording(): Recording<AnyEvent> {
    const { header, end, events, checksums } = this;
    if (!header) throw new DataError('truncated', 'The file is empty.', { line: 1 });
    const isWhole = end && !end.incomplete;
    return {
      ...header,
      duration: end?.duration ?? this.time,
      events,
      ...(checksums.length > 0 && { checksums }),
      ...(!isWhole && { incomplete: true }),
    };
  }

  private readHeader(fields: object): void {
    checkFormat(fields, JSON_LINES_FORMAT, JSON_LINES_VERSION);
    const { startup: text, startupHex, customNames } = decodeOrThrow(headerCodec, fields);
    if (text !== undefined && startupHex !== undefined)
      throw new DataError('invalid', 'Give startup or startupHex, not both.');
    const startup = startupHex === undefined ? new TextEncoder().encode(text) : fromHex(startupHex);
    if (!startup) throw new DataError('invalid', 'startupHex must be pairs of hexadecimal digits.');
    this.header = { startup, ...headerFields(fields) };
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

/** JSON's strings, of which the last may be cut short. */
const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)/g;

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
    checkLimit('bytes', text.length, MAX_TEXT_BYTES);
    const reader = new LineReader(map);
    let line = 0;
    let unfinished = '';
    try {
      for (const content of linesOf(text)) {
        if (unfinished.trim()) reader.read(unfinished);
        unfinished = content;
        line++;
      }
      // Only a last line with no line ending can be one that a crash cut short.
      const isTorn = reader.isInBody && /^\{[^}]*$/.test(unfinished.replace(STRINGS, ''));
      if (unfinished.trim() && !isTorn) reader.read(unfinished);
    } catch (error) {
      throw placed(error, { line: Math.max(line, 1) });
    }
    return reader.recording();
  });
}
