import { DataError } from '../../core/support/result.js';
import type { ByteWriter } from '../bytes.js';
import type { ByteReader } from './byte-reader.js';

// A number is a token: four times a payload, plus one of these tags.
const TAG_SPECIAL = 0;
const TAG_SEEN = 1;
const TAG_WHOLE = 2;
const TAG_GRID = 3;
const SAME = 0;
const FLOAT = 4;

/** Pad values lie on this grid. */
const GRID = 32768;
/** A pad's axis takes few distinct values, so an index is often shorter than a difference. */
const MAX_SEEN = 4096;
const MAX_STEPS = 2 ** 40;

/** Only numbers that took more than one byte are worth remembering. */
const isRemembered = (token: number): boolean =>
  token === FLOAT || (token >= 128 && token % 4 !== TAG_SEEN);

function differenceToken(value: number, previous: number, unit: number, tag: number): number {
  const [to, from] = [value * unit, Math.round(previous * unit)];
  if (!Number.isInteger(to) || Math.abs(to) > MAX_STEPS || Math.abs(from) > MAX_STEPS)
    return Infinity;
  const steps = to - from;
  return (steps < 0 ? -2 * steps - 1 : 2 * steps) * 4 + tag;
}

/** Writes the numbers of one field of one kind of event, each as shortly as it can without loss. */
export class NumberWriter {
  private previous = 0;
  private seenCount = 0;
  private readonly seen = new Map<number, number>();

  write(value: number, out: ByteWriter): void {
    const token = this.tokenOf(value);
    out.varint(token);
    if (token === FLOAT) out.float64(value);
    if (isRemembered(token) && this.seenCount < MAX_SEEN) {
      // A map takes -0 for 0.
      if (!Object.is(value, -0)) this.seen.set(value, this.seenCount);
      this.seenCount++;
    }
    this.previous = value;
  }

  private tokenOf(value: number): number {
    if (Object.is(value, this.previous)) return SAME;
    if (Object.is(value, -0)) return FLOAT;
    const difference = Math.min(
      differenceToken(value, this.previous, 1, TAG_WHOLE),
      differenceToken(value, this.previous, GRID, TAG_GRID),
    );
    const index = this.seen.get(value);
    if (index !== undefined && difference >= 128) return index * 4 + TAG_SEEN;
    return difference < Infinity ? difference : FLOAT;
  }
}

export class NumberReader {
  private previous = 0;
  private readonly seen: number[] = [];

  read(reader: ByteReader): number {
    const token = reader.varint();
    const value = this.valueOf(token, reader);
    if (!Number.isFinite(value))
      throw new DataError('invalid', 'A number is not finite, or was never given.');
    if (isRemembered(token) && this.seen.length < MAX_SEEN) this.seen.push(value);
    return (this.previous = value);
  }

  private valueOf(token: number, reader: ByteReader): number {
    const tag = token % 4;
    const payload = (token - tag) / 4;
    if (tag === TAG_SPECIAL)
      return token === SAME ? this.previous : token === FLOAT ? reader.float64() : NaN;
    if (tag === TAG_SEEN) return this.seen[payload];
    const unit = tag === TAG_GRID ? GRID : 1;
    const steps = payload % 2 ? -(payload + 1) / 2 : payload / 2;
    return (Math.round(this.previous * unit) + steps) / unit + 0;
  }
}
