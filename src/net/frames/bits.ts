import { DataError } from '../../core/support/result.js';

/** Writes numbers of any width up to 24 bits, with no gaps. */
export class BitWriter {
  readonly bytes: number[] = [];
  private buffer = 0;
  private bufferBits = 0;

  write(value: number, bits: number): void {
    this.buffer = (this.buffer << bits) | value;
    for (this.bufferBits += bits; this.bufferBits >= 8;)
      this.bytes.push((this.buffer >>> (this.bufferBits -= 8)) & 255);
  }

  /** Returns what it was given, so that a section can follow its flag. */
  flag(isSet: boolean): boolean {
    this.write(+isSet, 1);
    return isSet;
  }

  /** A whole number of any size, in groups of `bits` that each say whether another follows. */
  count(value: number, bits: number): void {
    const base = 1 << bits;
    for (; value >= base; value = Math.floor(value / base))
      this.write(base + (value % base), bits + 1);
    this.write(value, bits + 1);
  }

  signed(value: number): void {
    this.count(value < 0 ? -2 * value - 1 : 2 * value, 4);
  }

  word(value: number): void {
    this.write(value >>> 16, 16);
    this.write(value & 0xffff, 16);
  }

  /** ASCII takes a byte a character. */
  text(text: string): void {
    this.count(text.length, 7);
    for (let at = 0; at < text.length; at++) this.count(text.charCodeAt(at), 7);
  }

  /** Fills the last byte with zeros. */
  align(): number[] {
    this.write(0, -this.bufferBits & 7);
    return this.bytes;
  }
}

/** Has a class of its own, so that a `DataError` of the game is never taken for a bad packet. */
export class BadBytesError extends DataError {}

export function checkData(isValid: unknown): asserts isValid {
  if (!isValid)
    throw new BadBytesError(
      'invalid',
      'These bytes are cut short, or were not packed by this codec.',
    );
}

export class BitReader {
  private at = 0;
  private buffer = 0;
  private bufferBits = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly end = bytes.length,
  ) {}

  read(bits: number): number {
    for (; this.bufferBits < bits; this.bufferBits += 8) {
      checkData(this.at < this.end);
      this.buffer = (this.buffer << 8) | this.bytes[this.at++];
    }
    return (this.buffer >>> (this.bufferBits -= bits)) & ((1 << bits) - 1);
  }

  count(bits: number): number {
    const base = 1 << bits;
    for (let value = 0, weight = 1; ; weight *= base) {
      const group = this.read(bits + 1);
      checkData(weight < 1e12);
      value += (group % base) * weight;
      if (group < base) return value;
    }
  }

  signed(): number {
    const code = this.count(4);
    return code % 2 ? (-code - 1) / 2 : code / 2;
  }

  word(): number {
    return this.read(16) * 0x10000 + this.read(16);
  }

  text(maxLength: number): string {
    const length = this.count(7);
    checkData(length <= maxLength);
    return Array.from({ length }, () => String.fromCharCode(this.count(7))).join('');
  }

  /** The whole bytes that are left. */
  rest(): Uint8Array {
    return this.bytes.subarray(this.at, this.end);
  }

  /** Refuses whatever is left over. */
  finish(): void {
    checkData(this.at === this.end && !this.read(this.bufferBits));
  }
}
