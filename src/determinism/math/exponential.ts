import { productError, sumError } from '../../core/support/exact-arithmetic.js';
import {
  exponentOf,
  inverseFactorials,
  inverseOdds,
  isNegative,
  polynomial,
  timesTwoTo,
  twoTo,
  withSignOf,
} from './floats.js';

const LN2_REST = 2.3190468138462996e-17;
const LOG2E_REST = 2.0355273740931033e-17;
const LOG10E_REST = 1.098319650216765e-17;
const TWO_THIRDS_REST = 3.700743415417188e-17;
const EXP_TERMS = /* @__PURE__ */ inverseFactorials(2, 15, 1);
const LOG_TERMS = /* @__PURE__ */ inverseOdds(5, 27);

/** What rounding took from the last result of `wideLog`. */
const logRest = /* @__PURE__ */ new Float64Array(1);

/** e to the power of `high + low`. It is a power of two times the series of a small remainder. */
function wideExp(high: number, low: number): number {
  if (!(Math.abs(high) < 750)) return high < 0 ? 0 : high * Infinity;
  const twos = Math.round(high * Math.LOG2E);
  const whole = twos * Math.LN2;
  const rest = low - productError(twos, Math.LN2, whole) - twos * LN2_REST;
  const r = high - whole + rest;
  const rRest = sumError(high - whole, rest, r);
  const sum = 1 + r;
  return timesTwoTo(sum + (1 - sum + r + rRest * sum + r * r * polynomial(EXP_TERMS, r)), twos);
}

/** Of a finite number above 0. With s = (m − 1) / (m + 1), log m is 2s + 2s³/3 + 2s⁵/5 + … */
function wideLog(x: number): number {
  let twos = exponentOf(x);
  let m = timesTwoTo(x, -twos);
  if (m > Math.SQRT2) {
    m /= 2;
    twos++;
  }
  const divisor = m + 1;
  const s = (m - 1) / divisor;
  const back = s * divisor;
  const sRest =
    (m - 1 - back - productError(s, divisor, back) - s * sumError(m, 1, divisor)) / divisor;
  const square = s * s;
  const cube = square * s;
  const cubeRest = productError(square, s, cube) + productError(s, s, square) * s;
  const second = cube * (2 / 3);
  const secondRest =
    productError(cube, 2 / 3, second) + cubeRest * (2 / 3) + cube * TWO_THIRDS_REST;
  const series = 2 * s + second;
  const whole = twos * Math.LN2;
  const sum = whole + series;
  const rest =
    2 * cube * square * polynomial(LOG_TERMS, square) +
    ((2 * sRest) / (1 - square) + secondRest + sumError(2 * s, second, series)) +
    (sumError(whole, series, sum) + productError(twos, Math.LN2, whole) + twos * LN2_REST);
  const result = sum + rest;
  logRest[0] = sum - result + rest;
  return result;
}

function scaledLog(x: number, scale: number, scaleRest: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x < 0 ? NaN : x;
  const natural = wideLog(x);
  const product = natural * scale;
  return (
    product + (productError(natural, scale, product) + natural * scaleRest + logRest[0] * scale)
  );
}

export const exp = (x: number): number => wideExp(+x, 0);
export const log = (x: number): number => scaledLog(+x, 1, 0);
export const log2 = (x: number): number => scaledLog(+x, Math.LOG2E, LOG2E_REST);
export const log10 = (x: number): number => scaledLog(+x, Math.LOG10E, LOG10E_REST);

export function expm1(x: number): number {
  x = +x;
  if (x === 0) return x;
  return Math.abs(x) < 0.5 ? x + x * x * polynomial(EXP_TERMS, x) : exp(x) - 1;
}

export function log1p(x: number): number {
  x = +x;
  const sum = 1 + x;
  if (Math.abs(x) < 1e-16) return x;
  if (!(sum > 0 && sum < Infinity)) return log(sum);
  return wideLog(sum) + (logRest[0] + sumError(1, x, sum) / sum);
}

export function pow(x: number, y: number): number {
  x = +x;
  y = +y;
  if (y === 0) return 1;
  if (y === 2) return x * x;
  if (y === 0.5 && x > 0) return Math.sqrt(x);
  const size = Math.abs(x);
  if (Number.isNaN(size + y * y) || (size === 1 && !Number.isFinite(y))) return NaN;
  const sign = isNegative(x) && Math.abs(y % 2) === 1 ? -1 : 1;
  if (size === 0 || size === Infinity || !Number.isFinite(y))
    return sign * (size > 1 === y > 0 ? Infinity : 0);
  if (x < 0 && !Number.isInteger(y)) return NaN;
  if (size === 1) return sign;
  const natural = wideLog(size);
  const power = natural * y;
  return sign * wideExp(power, productError(natural, y, power) + logRest[0] * y);
}

export function cbrt(x: number): number {
  x = +x;
  if (x === 0 || !Number.isFinite(x)) return x;
  const natural = wideLog(Math.abs(x));
  const third = natural / 3;
  return withSignOf(x, wideExp(third, (natural - 2 * third - third + logRest[0]) / 3));
}

export function hypot(...values: number[]): number {
  let largest = 0;
  for (const value of values) if (Math.abs(value) > largest) largest = Math.abs(value);
  if (largest === Infinity) return largest;
  // Squares of numbers this far from 1 would overflow or vanish.
  const scale = largest > 1e140 ? twoTo(-600) : largest < 1e-140 ? twoTo(600) : 1;
  let sum = 0;
  for (const value of values) sum += value * scale * (value * scale);
  return Math.sqrt(sum) / scale;
}
