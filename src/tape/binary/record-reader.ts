import * as format from './format.js';
import type { InputMapLike } from '../../core/bindings/input-map.js';
import { lengthOf, type AnyEvent } from '../../core/events/events.js';
import type { Checksum } from '../../core/events/recording.js';
import { parseJson, textOf } from '../../core/support/decode.js';
import { DataError } from '../../core/support/result.js';
import { exactTextOf } from '../bytes.js';
import { checkChecksum } from '../event-checks.js';
import { decodeEvent } from '../event-codec.js';
import { checkLimit, MAX_EVENTS, MAX_KINDS, MAX_RECORD_BYTES } from '../limits.js';
import type { Entry } from '../scan.js';
import type { ByteReader } from './byte-reader.js';
import { NumberReader } from './numbers.js';

interface Kind {
  readonly template: AnyEvent;
  /** The events of value 0 and 1 of a kind with no other numbers. Events are immutable, so they are shared. */
  readonly edges: AnyEvent[];
  readonly value: NumberReader;
  readonly others: [key: string, reader: NumberReader][];
}

const CHECKSUM_RECORDS = [
  format.RECORD_OLD_CHECKSUM,
  format.RECORD_OLD_STATE,
  format.RECORD_CHECKSUM,
  format.RECORD_STATE,
];

function readRecordBytes(reader: ByteReader): Uint8Array {
  const bytes = reader.counted();
  checkLimit('bytes in one record', bytes.length, MAX_RECORD_BYTES);
  return bytes;
}

export const readJson = (reader: ByteReader): unknown =>
  parseJson(textOf(readRecordBytes(reader)), {});

/** Reads a tape's records one by one. A record that fails leaves no trace. */
export class RecordReader {
  time = 0;
  hasEnded = false;
  private readonly kinds: Kind[] = [];
  private entries = 0;

  constructor(
    private readonly reader: ByteReader,
    private readonly map: InputMapLike | undefined,
  ) {}

  get isOverLimit(): boolean {
    return this.entries > MAX_EVENTS || this.kinds.length >= MAX_KINDS;
  }

  /** Returns the record if it is an event or a checksum. */
  next(): Entry | undefined {
    const { reader } = this;
    const record = reader.varint();
    if (record === format.RECORD_KIND) return this.readKind();
    const time = this.time + reader.varint();
    if (!Number.isSafeInteger(time))
      throw new DataError('invalid', 'A time is too late to count in ms.');
    let entry: Entry | undefined;
    if (record >= format.RECORD_EVENT) {
      entry = { time, event: this.readEvent(record - format.RECORD_EVENT) };
    } else if (CHECKSUM_RECORDS.includes(record)) {
      entry = this.readChecksum(record, time);
    } else if (record === format.RECORD_END) {
      reader.skip(4 + format.END_MARK.length);
      this.hasEnded = true;
    } else if (record !== format.RECORD_TIME) {
      throw new DataError('invalid', `${record} is no type of record.`);
    }
    if (entry) checkLimit('events', ++this.entries, MAX_EVENTS);
    this.time = time;
    return entry;
  }

  private readChecksum(record: number, time: number): Checksum {
    const { reader } = this;
    const hashVersion = record >= format.RECORD_CHECKSUM ? reader.varint() : undefined;
    const hasState = record === format.RECORD_STATE || record === format.RECORD_OLD_STATE;
    const checksum = {
      time,
      tick: reader.varint(),
      hash: reader.uint32(),
      ...(hashVersion !== undefined && { hashVersion }),
      ...(hasState && { state: exactTextOf(readRecordBytes(reader), 'A kept state') }),
    };
    checkChecksum(checksum);
    return checksum;
  }

  private readKind(): undefined {
    checkLimit('kinds of event', this.kinds.length + 1, MAX_KINDS);
    const template = decodeEvent(readJson(this.reader), this.map);
    const numeric = format.numberFieldsOf(template);
    this.kinds.push({
      template,
      edges: numeric.length > 0 ? [] : [0, 1].map((value) => ({ ...template, value })),
      value: new NumberReader(),
      others: numeric.map((key) => [key, new NumberReader()]),
    });
  }

  private readEvent(code: number): AnyEvent {
    const mode = code % 4;
    const kind = this.kinds[(code - mode) / 4] as Kind | undefined;
    if (!kind)
      throw new DataError('invalid', 'An event is of a kind that the tape has not defined.');
    if (mode < kind.edges.length) return kind.edges[mode];
    const event: Record<string, number> = { ...(kind.template as object) };
    for (const [key, numbers] of kind.others) event[key] = numbers.read(this.reader);
    if (mode === format.VALUE_FOLLOWS) event.value = kind.value.read(this.reader);
    else event.value = mode === format.VALUE_IS_LENGTH ? lengthOf(event.x, event.y) : mode;
    if (!Number.isFinite(event.value))
      throw new DataError('invalid', 'An event has no finite length.');
    return event as unknown as AnyEvent;
  }
}
