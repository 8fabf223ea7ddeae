import { cbrt, exp, expm1, hypot, log, log10, log1p, log2, pow } from './exponential.js';
import { acosh, asinh, atanh, cosh, sinh, tanh } from './hyperbolic.js';
import { acos, asin, atan, atan2, cos, sin, tan } from './trigonometry.js';

/** Every function of `Math` whose result differs between engines. */
// prettier-ignore
export const exactMath = {
  acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, hypot, log, log10, log1p, log2,
  pow, sin, sinh, tan, tanh,
};
