import { BitWriter } from '../frames/bits.js';
import { ByteQueue, PAGE_BYTES } from '../wire/byte-stream.js';
import type { FeedEntry, FeedState } from './feed-format.js';

/** Beyond this, the oldest input is dropped. It is about ten hours of two players on analog pads. */
const MAX_ARCHIVE_BYTES = 8 * 1024 * 1024;
/** A record is ended at this size if no reader has asked for it sooner. Progress is shown by records. */
const RECORD_BYTES = PAGE_BYTES / 8;

/** A match's confirmed ticks, kept for whoever has to catch up. */
export class Archive {
  readonly bytes = new ByteQueue();
  /** False on a machine that itself joined from a saved world. */
  isFromStart = true;
  hasEnded = false;
  private record = new BitWriter();
  private isEmpty = true;

  constructor(readonly state: FeedState) {}

  get hasStart(): boolean {
    return this.isFromStart && this.bytes.start === 0;
  }

  add(entry: FeedEntry): void {
    this.state.writeEntry(this.record, entry);
    this.isEmpty = false;
    this.hasEnded ||= entry.type === 'end';
    if (this.record.bytes.length >= RECORD_BYTES) this.flush();
  }

  /** Makes all that has been added readable. */
  flush(): void {
    const { bytes, record } = this;
    if (this.isEmpty) return;
    this.state.writeEntry(record, undefined);
    bytes.appendRecord(record.align());
    bytes.start = Math.max(bytes.start, bytes.end - MAX_ARCHIVE_BYTES);
    this.record = new BitWriter();
    this.isEmpty = true;
  }
}
