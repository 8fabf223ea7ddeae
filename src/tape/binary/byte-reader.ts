import { DataError } from '../../core/support/result.js';
import { viewOf } from '../bytes.js';

/** Reads a tape's content. Its errors have no place: the caller knows which record it was in. */
export class ByteReader {
  at = 0;
  private readonly view: DataView;

  constructor(readonly content: Uint8Array) {
    this.view = viewOf(content);
  }

  varint(): number {
    let value = 0;
    for (let weight = 1; weight <= 2 ** 49; weight *= 128) {
      const byte = this.content[this.skip(1)];
      value += (byte % 128) * weight;
      if (byte < 128 && value <= Number.MAX_SAFE_INTEGER) return value;
    }
    throw new DataError('invalid', 'A number is too long.');
  }

  uint32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  float64(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  /** A length and that many bytes, as a view, so that a false length allocates nothing. */
  counted(): Uint8Array {
    const count = this.varint();
    return this.content.subarray(this.skip(count), this.at);
  }

  skip(count: number): number {
    if (this.at + count > this.content.length)
      throw new DataError('truncated', 'The tape ends early.');
    return (this.at += count) - count;
  }
}
