import * as t from 'io-ts';
import type { InputMapLike } from '../core/bindings/input-map.js';
import { controlSpeller, type ControlSpeller } from '../core/controls/control-names.js';
import type { RecordingHeader } from '../core/events/recording.js';
import { checkFormat, decodeOrThrow, wholeNumber } from '../core/support/decode.js';
import { parseJsonLine } from '../core/support/json-syntax.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';
import { checkChecksum, checkTime } from './event-checks.js';
import { decodeEvent } from './event-codec.js';
import { normaliseFields, normaliseEventFields } from './field-spelling.js';
import { HEADER_FIELDS, headerFields } from './header-codec.js';
import { fromHex } from './hex.js';
import { BUILT_IN_DEVICE, JSON_LINES_FORMAT } from './json-lines-encode.js';
import { checkFirstTime, checkStartupLimit } from './limits.js';
import { headerBytes, kindBytes, mayBeTooLarge, stateBytes } from './record-sizes.js';
import type { Entry, ScanListener, Summary } from './scan.js';
import { migratedHeader, RECORDING_VERSION } from './versions.js';

const SOME_DEVICES = ['keyboard', 'mouse', 'touch', 'game', 'pad0'];

const whole = wholeNumber();
const timeCodec = t.type({ time: whole });
const HEADER = { startup: t.string, startupHex: t.string, customNames: t.array(t.string) };
const HEADER_NAMES = ['format', 'version', ...Object.keys({ ...HEADER, ...HEADER_FIELDS })];
const checksumCodec = t.intersection([
  t.type({ tick: whole, checksum: whole }),
  t.partial({ hashVersion: whole, state: t.string }),
]);
const CHECKSUM_NAMES = ['time', 'tick', 'checksum', 'hashVersion', 'state'];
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
  if (/^\{[^\r]*\}\r\s*\{/.test(line))
    throw new DataError('invalid', 'The lines end with CR alone. Save the file with LF or CRLF.');
  // Lines that were cut from a JSON array keep their commas.
  return decodeOrThrow(
    t.UnknownRecord,
    parseJsonLine(line.endsWith('},') ? line.slice(0, -1) : line),
  );
}

const isEnd = (fields: object): boolean => !('value' in fields) && 'duration' in fields;

export function isEndLine(line: string): boolean {
  const fields = fieldsIn(line);
  normaliseEventFields(fields, new Set());
  return isEnd(fields);
}

/** Reads the lines of one file in order: the header, the events and checksums, and the duration. */
export class LineReader {
  private header: RecordingHeader | undefined;
  private end: { duration: number; incomplete?: boolean } | undefined;
  private entries = 0;
  private time = 0;
  private customNames = new Set<string>();
  private speller: ControlSpeller | undefined;
  /** The writers of versions 1 and 2 limited only the startup data and the line, and their files must open. */
  private isFromOldWriter = false;

  constructor(
    private readonly map: InputMapLike | undefined,
    private readonly onSkip: ScanListener['onSkip'],
  ) {}

  get isInBody(): boolean {
    return !!this.header && !this.end;
  }

  read(line: string): Entry | undefined {
    const fields = fieldsIn(line);
    if (!this.header) return this.readHeader(fields);
    if (this.end) throw new DataError('invalid', 'The line with "duration" must be the last.');
    normaliseEventFields(fields, this.customNames);
    if (isEnd(fields)) {
      normaliseFields(fields, 'last line', ['duration', 'incomplete'], this.onSkip);
      this.end = decodeOrThrow(endCodec, fields);
      checkTime(this.end.duration, this.time);
      return undefined;
    }
    const { time, ...event } = decodeOrThrow(timeCodec, fields);
    checkTime(time, this.time);
    if (++this.entries === 1) checkFirstTime(time);
    this.time = time;
    const needsMeasuring = mayBeTooLarge(line) && !this.isFromOldWriter;
    if ('value' in fields || !('checksum' in fields)) {
      const entry = { time, event: decodeEvent(this.normaliseValues(event), this.map) };
      if (needsMeasuring) kindBytes(entry.event);
      return entry;
    }
    normaliseFields(fields, 'checksum', CHECKSUM_NAMES, this.onSkip);
    const { tick, checksum: hash, hashVersion, state } = decodeOrThrow(checksumCodec, fields);
    const checksum = {
      time,
      tick,
      hash,
      ...(hashVersion !== undefined && { hashVersion }),
      ...(state !== undefined && { state }),
    };
    checkChecksum(checksum);
    if (needsMeasuring && state) stateBytes(state);
    return checksum;
  }

  summary(): Summary {
    const { header, end } = this;
    if (!header) throw new DataError('truncated', 'The file is empty.', { line: 1 });
    const isWhole = end && !end.incomplete;
    return {
      ...header,
      duration: end?.duration ?? this.time,
      ...(!isWhole && { incomplete: true }),
    };
  }

  private readHeader(fields: Record<string, unknown>): undefined {
    normaliseFields(fields, 'header', HEADER_NAMES, this.onSkip);
    checkFormat(fields, JSON_LINES_FORMAT, RECORDING_VERSION);
    const { startup: text, startupHex, customNames } = decodeOrThrow(t.partial(HEADER), fields);
    if (text !== undefined && startupHex !== undefined)
      throw new DataError('invalid', 'Give startup or startupHex, not both.');
    const startup = startupHex === undefined ? new TextEncoder().encode(text) : fromHex(startupHex);
    if (!startup) throw new DataError('invalid', 'startupHex must be pairs of hexadecimal digits.');
    checkStartupLimit(startup);
    const header = headerFields(fields);
    const version = fields.version as number;
    // Those writers always gave the startup data, even where it was empty.
    this.isFromOldWriter = version < 3 && (text ?? startupHex) !== undefined;
    if (!this.isFromOldWriter) headerBytes(header);
    this.header = migratedHeader({ startup, ...header }, version);
    this.customNames = new Set(customNames);
    this.speller = controlSpeller(customNames);
  }

  /** People edit these files, so our own names may come in any letter case. */
  private normaliseValues(event: Record<string, unknown>): object {
    const { control, device, phase, cancelled } = event;
    if (typeof phase === 'string' && 'action' in event) event.phase = phase.toLowerCase();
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
    const hint = didYouMean(device, [...SOME_DEVICES, ...this.customNames]);
    throw new DataError('invalid', `${quote(device)} is not a device.${hint}${advice}`);
  }
}
