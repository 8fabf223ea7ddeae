import { productError, sumError } from '../../core/support/exact-arithmetic.js';
import { twoTo } from './floats.js';

// Takes whole quarter turns off an angle, with so many digits of π that any double keeps its sine.

const HALF_PI = Math.PI / 2;
export const HALF_PI_REST = 6.123233995736766e-17;
const HALF_PI_LAST = -1.4973849048591698e-33;
const FRACTION_BITS = 1280n;

/** What the last call left over: an angle within ±π/4, and what rounding took from it. */
export const remainder = /* @__PURE__ */ new Float64Array(2);

let wideHalfPi: bigint | undefined;

/** The arc tangent of 1/n, times 2 to the `FRACTION_BITS`. */
function wideAtan(n: bigint): bigint {
  let sum = 0n;
  for (let odd = 1n, power = (1n << FRACTION_BITS) / n; power !== 0n; odd += 2n, power /= -n * n)
    sum += power / odd;
  return sum;
}

function reduceHuge(x: number): number {
  wideHalfPi ??= 8n * wideAtan(5n) - 2n * wideAtan(239n);
  // The last bit of such a number is worth at least 2 to the −32.
  const wide = Number.isInteger(x)
    ? BigInt(x) << FRACTION_BITS
    : BigInt(x * twoTo(32)) << (FRACTION_BITS - 32n);
  const turns = (wide + wideHalfPi / 2n) / wideHalfPi;
  const rest = (wide - turns * wideHalfPi) >> (FRACTION_BITS - 200n);
  remainder[0] = Number(rest) * twoTo(-200);
  remainder[1] = Number(rest - BigInt(Number(rest))) * twoTo(-200);
  return Number(turns % 4n);
}

/** For a finite angle from 0 on, the number of quarter turns, from 0 to 3. */
export function quarterTurnsIn(x: number): number {
  if (x > 1e9) return reduceHuge(x);
  const turns = Math.round(x / HALF_PI);
  const first = turns * HALF_PI;
  const second = turns * HALF_PI_REST;
  const near = x - first - productError(turns, HALF_PI, first);
  const nearer = near - second;
  const rest =
    sumError(near, -second, nearer) -
    productError(turns, HALF_PI_REST, second) -
    turns * HALF_PI_LAST;
  remainder[0] = nearer + rest;
  remainder[1] = nearer - remainder[0] + rest;
  return turns & 3;
}
