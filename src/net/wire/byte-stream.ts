import { BitReader, BitWriter, checkData } from '../frames/bits.js';

// Records of any size as one stream of bytes, which travels in pages that may be lost, repeated or reordered.

export const PAGE_BYTES = 1024;
/** How far beyond the first missing byte pages are sent, and kept. */
export const WINDOW_BYTES = 64 * PAGE_BYTES;

/** Bytes that are numbered from 0, of which those before `start` have been dropped. */
export class ByteQueue {
  start = 0;
  end = 0;
  private buffer = new Uint8Array(PAGE_BYTES);
  private bufferStart = 0;

  get length(): number {
    return this.end - this.start;
  }

  append(bytes: ArrayLike<number>): void {
    if (this.end + bytes.length > this.bufferStart + this.buffer.length) {
      const kept = this.view(this.start, Infinity);
      this.buffer = new Uint8Array(Math.ceil(1.5 * (kept.length + bytes.length)) + PAGE_BYTES);
      this.buffer.set(kept);
      this.bufferStart = this.start;
    }
    this.buffer.set(bytes, this.end - this.bufferStart);
    this.end += bytes.length;
  }

  /** A record is its length and then its bytes. */
  appendRecord(bytes: ArrayLike<number>): void {
    const out = new BitWriter();
    out.count(bytes.length, 7);
    this.append(out.bytes);
    this.append(bytes);
  }

  /** Up to `length` bytes. They are never overwritten. */
  view(offset: number, length = PAGE_BYTES): Uint8Array {
    const { bufferStart } = this;
    const end = Math.min(offset + length, this.end);
    return this.buffer.subarray(offset - bufferStart, end - bufferStart);
  }
}

/** Puts pages in order, and gives the records. It holds at most one window and one record of the largest size. */
export class Inbox {
  readonly bytes = new ByteQueue();
  private readonly early = new Map<number, Uint8Array>();

  constructor(private readonly maxRecord: number) {}

  get isFull(): boolean {
    return this.bytes.length > this.maxRecord + PAGE_BYTES;
  }

  has(offset: number): boolean {
    return this.early.has(offset);
  }

  add(offset: number, page: Uint8Array): void {
    const { bytes, early } = this;
    checkData(page.length <= PAGE_BYTES);
    const hasRoom = offset < bytes.end + WINDOW_BYTES && early.size < WINDOW_BYTES / PAGE_BYTES;
    if (this.isFull || page.length === 0 || (offset > bytes.end && !hasRoom)) return;
    early.set(offset, new Uint8Array(page));
    for (const [at, each] of [...early].sort(([a], [b]) => a - b)) {
      if (at > bytes.end) break;
      bytes.append(each.subarray(bytes.end - at));
      early.delete(at);
    }
  }

  /** The next record, once all of it has come. One that is too long throws. */
  take(): Uint8Array | undefined {
    const { bytes } = this;
    const head = bytes.view(bytes.start, 5);
    const headLength = head.findIndex((byte) => byte < 128) + 1;
    checkData(headLength > 0 || head.length < 5);
    if (headLength === 0) return undefined;
    const length = new BitReader(head).count(7);
    checkData(length <= this.maxRecord);
    if (bytes.length < headLength + length) return undefined;
    const record = bytes.view(bytes.start + headLength, length);
    bytes.start += headLength + length;
    return record;
  }
}
