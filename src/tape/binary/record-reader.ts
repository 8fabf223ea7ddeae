import { parseJson } from '../../core/support/decode.js';
import { lengthOf, type AnyEvent } from '../../core/events/events.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import type { Checksum, TimedEvent } from '../../core/events/recording.js';
import { DataError } from '../../core/support/result.js';
import { decodeEvent } from '../event-codec.js';
import { checkLimit, MAX_EVENTS, MAX_KINDS, MAX_RECORD_BYTES } from '../limits.js';
import type { ByteReader } from './byte-reader.js';
import * as format from './format.js';
import { NumberReader } from './numbers.js';

interface Kind {
  readonly template: AnyEvent;
  /** The events of value 0 and 1 of a kind with no other numbers. Events are immutable, so they are shared. */
  readonly edges: AnyEvent[];
  readonly value: NumberReader;
  readonly others: [key: string, reader: NumberReader][];
}

export function readJson(reader: ByteReader): unknown {
  const bytes = reader.counted();
  checkLimit('bytes in one record', bytes.length, MAX_RECORD_BYTES);
  return parseJson(new TextDecoder().decode(bytes), {});
}

/** Reads a tape's records one by one. A record that fails leaves no trace. */
export class RecordReader {
  readonly events: TimedEvent<AnyEvent>[] = [];
  readonly checksums: Checksum[] = [];
  time = 0;
  hasEnded = false;
  private readonly kinds: Kind[] = [];
  private entries = 0;

  /** Without `keeps`, it only counts. */
  constructor(
    private readonly reader: ByteReader,
    private readonly map: InputMap | undefined,
    private readonly keeps: boolean,
  ) {}

  next(): void {
    const { reader } = this;
    const record = reader.varint();
    if (record === format.RECORD_KIND) return this.readKind();
    const time = this.time + reader.varint();
    if (!Number.isSafeInteger(time))
      throw new DataError('invalid', 'A time is too late to count in ms.');
    if (record >= format.RECORD_EVENT) {
      const event = this.readEvent(record - format.RECORD_EVENT);
      if (this.keeps) this.events.push({ time, event });
    } else if (record === format.RECORD_CHECKSUM) {
      const checksum = { time, tick: reader.varint(), hash: reader.uint32() };
      if (this.keeps) this.checksums.push(checksum);
    } else if (record === format.RECORD_END) {
      reader.skip(4 + format.END_MARK.length);
      this.hasEnded = true;
    } else if (record !== format.RECORD_TIME) {
      throw new DataError('invalid', `${record} is no type of record.`);
    }
    if (record !== format.RECORD_TIME && !this.hasEnded)
      checkLimit('events', ++this.entries, MAX_EVENTS);
    this.time = time;
  }

  private readKind(): void {
    checkLimit('kinds of event', this.kinds.length + 1, MAX_KINDS);
    const template = decodeEvent(readJson(this.reader), this.map);
    const numeric = Object.entries(template).filter(
      ([key, value]) => typeof value === 'number' && key !== 'value',
    );
    this.kinds.push({
      template,
      edges: numeric.length > 0 ? [] : [0, 1].map((value) => ({ ...template, value })),
      value: new NumberReader(),
      others: numeric.map(([key]) => [key, new NumberReader()]),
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
