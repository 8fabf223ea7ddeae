import type { Bytes } from '../core/events/recording.js';
import { DataError } from '../core/support/result.js';

/** A growing buffer. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(256);
  private view = new DataView(this.buffer.buffer);

  byte(value: number): void {
    const at = this.reserve(1);
    this.buffer[at] = value;
  }

  uint16(value: number): void {
    const at = this.reserve(2);
    this.view.setUint16(at, value, true);
  }

  uint32(value: number): void {
    const at = this.reserve(4);
    this.view.setUint32(at, value, true);
  }

  float64(value: number): void {
    const at = this.reserve(8);
    this.view.setFloat64(at, value, true);
  }

  /** Seven bits a byte, lowest first. Arithmetic, since shifts stop at 32 bits. */
  varint(value: number): void {
    for (; value >= 128; value = Math.floor(value / 128)) this.byte((value % 128) + 128);
    this.byte(value);
  }

  bytes(bytes: Uint8Array): void {
    const at = this.reserve(bytes.length);
    this.buffer.set(bytes, at);
  }

  /** Gives what was written since the last time. */
  copyFrom(start: number): Bytes {
    return this.buffer.slice(start, this.length);
  }

  take(): Bytes {
    const bytes = this.copyFrom(0);
    this.length = 0;
    return bytes;
  }

  private reserve(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      const grown = new Uint8Array(this.length * 2);
      grown.set(this.buffer);
      this.buffer = grown;
      this.view = new DataView(grown.buffer);
    }
    return at;
  }
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Decodes text that the game gave, such as a name. Unlike a file's text, it may have a zero or start with U+FEFF. */
export function exactTextOf(bytes: Uint8Array, what: string, place?: { byte: number }): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new DataError('invalid', `${what} is not UTF-8.`, place);
  }
}

/** A file's content, as `fetch` or `readFileSync` gives it. */
export type FileBytes = Uint8Array | ArrayBuffer;

export const bytesOf = (file: FileBytes): Uint8Array =>
  ArrayBuffer.isView(file) ? file : new Uint8Array(file);
