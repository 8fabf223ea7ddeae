import { lengthOf, type AnyEvent } from '../../core/events/events.js';
import type { Bytes, Checksum, RecordingHeader } from '../../core/events/recording.js';
import { ByteWriter } from '../bytes.js';
import { checkChecksum, checkFields, checkTime } from '../event-checks.js';
import { decodeEvent } from '../event-codec.js';
import { headerFields } from '../header-codec.js';
import {
  checkLimit,
  checkStartupLimit,
  MAX_BINARY_BYTES,
  MAX_EVENTS,
  MAX_KINDS,
} from '../limits.js';
import { headerBytes, kindBytes, stateBytes } from '../record-sizes.js';
import { RECORDING_VERSION } from '../versions.js';
import { BlockWriter } from './blocks.js';
import * as format from './format.js';
import { NumberWriter } from './numbers.js';

/** Events that differ only in their numbers. */
interface Kind {
  readonly index: number;
  readonly value: NumberWriter;
  readonly others: [key: string, writer: NumberWriter][];
}

type Fields = Record<string, unknown>;

/** Room for block hashes and for the end of a tape that is near the limit. */
const MAX_CONTENT = (MAX_BINARY_BYTES / format.BLOCK_SIZE) * format.BLOCK_CONTENT - 1024;

function valueModeOf({ value, x, y }: AnyEvent): number {
  if (Object.is(value, 0)) return format.VALUE_ZERO;
  if (value === 1) return format.VALUE_ONE;
  const isLength = x !== undefined && y !== undefined && Object.is(value, lengthOf(x, y));
  return isLength ? format.VALUE_IS_LENGTH : format.VALUE_FOLLOWS;
}

/** Writes a tape piece by piece. What `take` has given never changes. */
export class TapeEncoder {
  private readonly content = new ByteWriter();
  private readonly blocks = new BlockWriter();
  private readonly kinds = new Map<string, Kind>();
  private time = 0;
  private entries = 0;
  private flushed = 0;

  constructor(header: RecordingHeader) {
    this.content.bytes(Uint8Array.of(...format.SIGNATURE, RECORDING_VERSION));
    checkStartupLimit(header.startup);
    this.counted(headerBytes(headerFields(header)));
    this.counted(header.startup);
  }

  event(time: number, event: AnyEvent): void {
    const fields = event as unknown as Fields;
    const { content } = this;
    checkFields(fields);
    this.countEntry(time);
    const kind = this.kindOf(fields);
    const mode = valueModeOf(event);
    this.begin(format.RECORD_EVENT + kind.index * 4 + mode, time);
    for (const [key, writer] of kind.others) writer.write(fields[key] as number, content);
    if (mode === format.VALUE_FOLLOWS) kind.value.write(event.value, content);
  }

  checksum(checksum: Checksum): void {
    checkChecksum(checksum);
    this.countEntry(checksum.time);
    const state = checksum.state === undefined ? undefined : stateBytes(checksum.state);
    if (state) this.checkRoomFor(state.length);
    const { time, tick, hash, hashVersion } = checksum;
    if (hashVersion === undefined) {
      this.begin(state ? format.RECORD_OLD_STATE : format.RECORD_OLD_CHECKSUM, time);
    } else {
      this.begin(state ? format.RECORD_STATE : format.RECORD_CHECKSUM, time);
      this.content.varint(hashVersion);
    }
    this.content.varint(tick);
    this.content.uint32(hash);
    if (state) this.counted(state);
  }

  /** Notes that the run has lasted this long, in case it never ends. */
  reach(time: number): void {
    checkTime(time, this.time);
    if (time > this.time) this.begin(format.RECORD_TIME, time);
  }

  end(duration: number): void {
    checkTime(duration, this.time);
    this.begin(format.RECORD_END, duration);
    this.flush();
    this.content.uint32(this.blocks.hash);
    this.content.bytes(Uint8Array.from(format.END_MARK));
  }

  take(): Bytes {
    this.flush();
    return this.blocks.take();
  }

  private flush(): void {
    this.flushed += this.content.length;
    this.blocks.add(this.content.take());
  }

  /** Refuses before writing, so that what is on the tape can always be opened. */
  private countEntry(time: number): void {
    checkTime(time, this.time);
    checkLimit('events', ++this.entries, MAX_EVENTS);
    this.checkRoomFor(0);
  }

  private begin(record: number, time: number): void {
    this.content.varint(record);
    this.content.varint(time - this.time);
    this.time = time;
  }

  private kindOf(event: Fields): Kind {
    let name = '';
    for (const key in event) {
      const value = event[key];
      const text =
        typeof value === 'string'
          ? `${value.length}:${value}`
          : typeof value === 'boolean'
            ? value
            : '#';
      if (value !== undefined) name += `${key.length}:${key}${text}`;
    }
    let kind = this.kinds.get(name);
    if (kind) return kind;
    checkLimit('kinds of event', this.kinds.size + 1, MAX_KINDS);
    const template = decodeEvent(event);
    this.content.varint(format.RECORD_KIND);
    this.counted(kindBytes(template));
    kind = {
      index: this.kinds.size,
      value: new NumberWriter(),
      others: format.numberFieldsOf(template).map((key) => [key, new NumberWriter()]),
    };
    this.kinds.set(name, kind);
    return kind;
  }

  private checkRoomFor(bytes: number): void {
    checkLimit('bytes', this.flushed + this.content.length + bytes, MAX_CONTENT);
  }

  private counted(bytes: Uint8Array): void {
    this.checkRoomFor(bytes.length);
    this.content.varint(bytes.length);
    this.content.bytes(bytes);
  }
}
