import { inverseFactorials, inverseOdds, isNegative, polynomial, withSignOf } from './floats.js';
import { HALF_PI_REST, quarterTurnsIn, remainder } from './quarter-turns.js';

const SINE_TERMS = /* @__PURE__ */ inverseFactorials(3, 17, 2);
const COSINE_TERMS = /* @__PURE__ */ inverseFactorials(4, 18, 2);
const ATAN_TERMS = /* @__PURE__ */ inverseOdds(3, 25);
/** The arc tangents of 0, ¼, ½, ¾ and 1. */
const ATANS = [0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, 0.7853981633974483];

/** The sine of `remainder` plus some quarter turns. */
function sineAfter(turns: number): number {
  const r = remainder[0];
  const square = r * r;
  const sign = turns & 2 ? -1 : 1;
  if (turns % 2 === 0)
    return (
      sign * (r + (remainder[1] * (1 - square / 2) - r * square * polynomial(SINE_TERMS, -square)))
    );
  const start = 1 - square / 2;
  return (
    sign *
    (start +
      (1 -
        start -
        square / 2 +
        square * square * polynomial(COSINE_TERMS, -square) -
        r * remainder[1]))
  );
}

export function sin(x: number): number {
  return Number.isFinite(+x) ? withSignOf(x, sineAfter(quarterTurnsIn(Math.abs(x)))) : NaN;
}

export function cos(x: number): number {
  return Number.isFinite(+x) ? sineAfter(quarterTurnsIn(Math.abs(x)) + 1) : NaN;
}

export function tan(x: number): number {
  if (!Number.isFinite(+x)) return NaN;
  const turns = quarterTurnsIn(Math.abs(x));
  return withSignOf(x, sineAfter(turns) / sineAfter(turns + 1));
}

/** From 0 to 1: the angle of the quarter below, plus the series of the way from there. */
function smallAtan(x: number): number {
  const quarters = Math.floor(x * 4 + 0.125);
  const t = (x - quarters / 4) / (1 + (x * quarters) / 4);
  return ATANS[quarters] + (t - t * t * t * polynomial(ATAN_TERMS, -t * t));
}

export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  if (Number.isNaN(across + up)) return NaN;
  const isLeft = isNegative(x);
  if (up > across) {
    const fromUp = smallAtan(across / up);
    return withSignOf(y, Math.PI / 2 + (HALF_PI_REST + (isLeft ? fromUp : -fromUp)));
  }
  const angle = smallAtan(up === 0 ? 0 : up === across ? 1 : up / across);
  return withSignOf(y, isLeft ? Math.PI - (angle - 2 * HALF_PI_REST) : angle);
}

export const atan = (x: number): number => atan2(x, 1);
export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + +x)));
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + +x)), x);
