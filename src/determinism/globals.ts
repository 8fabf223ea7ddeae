import { cbrt, exp, expm1, hypot, log, log10, log1p, log2, pow } from './math/exponential.js';
import { acosh, asinh, atanh, cosh, sinh, tanh } from './math/hyperbolic.js';
import { acos, asin, atan, atan2, cos, sin, tan } from './math/trigonometry.js';

// Swaps the functions that differ between runs or engines, for the length of a call.

// prettier-ignore
export const exactMath = {
  acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, hypot, log, log10, log1p, log2,
  pow, sin, sinh, tan, tanh,
};

/** Puts functions on their owner, and returns what puts the old ones back. */
export function swapAll(owner: object, functions: object): () => void {
  const old: Record<string, unknown> = { ...functions };
  for (const name in old) old[name] = owner[name as never];
  Object.assign(owner, functions);
  return () => void Object.assign(owner, old);
}

/** `Date`, except that without arguments it asks `now`. Dates of either kind are instances of both. */
export const dateOn = (real: DateConstructor, now: () => number): DateConstructor =>
  new Proxy(real, {
    construct: (target, args, kind) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], kind) as Date,
    apply: () => String(new real(now())),
  });
