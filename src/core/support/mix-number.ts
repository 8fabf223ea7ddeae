import { productError } from './exact-arithmetic.js';
import { END, mixSigned, mixText } from './fnv.js';

// Mixes in the characters of `String(number)` without making the string, which is most of the cost
// of a checksum. Checksums are stored, so the characters must stay exactly those.

const ZERO_CHARACTER = 48;
const MINUS_SIGN = 45;
const POINT = 46;
/** Written out, since engines differ in `10 ** n`. All are exact. */
// prettier-ignore
const TENS = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
  1e19, 1e20, 1e21, 1e22,
];
const digits = /* @__PURE__ */ new Int32Array(17);

function putDigits(whole: number, from: number, to: number): void {
  for (let at = to - 1; at >= from; at--) {
    const rest = (whole / 10) | 0;
    digits[at] = whole - rest * 10;
    whole = rest;
  }
}

/** A whole number from 0 to below 2 ** 32. */
function mixWhole(hash: number, whole: number): number {
  let at = 17;
  for (let rest = whole >>> 0; at === 17 || rest > 0;) {
    const next = (rest / 10) >>> 0;
    digits[--at] = rest - next * 10;
    rest = next;
  }
  while (at < 17) hash = mixSigned(hash, ZERO_CHARACTER + digits[at++]);
  return mixSigned(hash, END);
}

/**
 * Finds the fewest digits that lie within half a unit of the last place, and puts them in `digits`.
 * `scale` brings the number to 17 digits. It gives up where a choice is too close to call.
 */
function findDigits(size: number, scale: number): boolean {
  const scaled = size * scale;
  // Adding a little over half a unit in the last place rounds up to a whole one.
  const unit = size + size * 1.1102230246251568e-16 - size;
  const reach = (unit * scale) / 2;
  const high = Math.floor(scaled / 1e8);
  const low = scaled - high * 1e8 + productError(size, scale, scaled);
  let chosen = 0;
  for (let step = 100; step >= 1; step /= 10) {
    chosen = Math.floor(low / step + 0.5) * step;
    const gap = Math.abs(chosen - low);
    if (Math.abs(gap - reach) < 1e-6 || Math.abs(gap - step / 2) < 1e-6) return false;
    if (gap < reach) break;
  }
  const carry = chosen < 0 ? -1 : chosen >= 1e8 ? 1 : 0;
  // A power of two has a nearer neighbour below, and 17 nines may round up to 18 digits.
  if (size === unit * 2 ** 52 || high + carry >= 1e9 || high + carry < 1e8) return false;
  putDigits((high + carry) | 0, 0, 9);
  putDigits((chosen - carry * 1e8) | 0, 9, 17);
  return true;
}

export function mixNumber(start: number, value: number): number {
  const size = Math.abs(value);
  let hash = value < 0 ? mixSigned(start, MINUS_SIGN) : start;
  if (size >>> 0 === size) return mixWhole(hash, size);
  if (!(size >= 1e-5 && size < 1e9)) return mixText(start, String(value));
  /** How many digits come before the point, or minus how many zeros come after it. */
  let point = 0;
  while (size >= TENS[point]) point++;
  if (point === 0) while (size * TENS[1 - point] < 1) point--;
  if (!findDigits(size, TENS[17 - point])) return mixText(start, String(value));
  let end = 17;
  while (digits[end - 1] === 0) end--;
  if (point <= 0) hash = mixSigned(hash, ZERO_CHARACTER);
  let at = 0;
  while (at < point) hash = mixSigned(hash, ZERO_CHARACTER + digits[at++]);
  hash = mixSigned(hash, POINT);
  for (let zeros = point; zeros < 0; zeros++) hash = mixSigned(hash, ZERO_CHARACTER);
  while (at < end) hash = mixSigned(hash, ZERO_CHARACTER + digits[at++]);
  return mixSigned(hash, END);
}
