import { exp, expm1, log, log1p } from './exponential.js';
import { withSignOf } from './floats.js';

/** Past this, e to the minus x is lost beside e to the x. */
const FAR = 20;

/** Half of e to the x, which may be finite where the whole is not. */
const halfExp = (x: number): number => (x < 709 ? exp(x) / 2 : (exp(x / 2) / 2) * exp(x / 2));

export function sinh(x: number): number {
  const size = Math.abs(x);
  if (size > FAR) return withSignOf(x, halfExp(size));
  const grown = expm1(size);
  return withSignOf(x, (grown + grown / (grown + 1)) / 2);
}

export function cosh(x: number): number {
  const size = Math.abs(x);
  if (size > FAR) return halfExp(size);
  const grown = expm1(size);
  return 1 + (grown * grown) / (2 * (grown + 1));
}

export function tanh(x: number): number {
  const grown = expm1(2 * Math.min(Math.abs(x), FAR));
  return withSignOf(x, grown / (grown + 2));
}

export function asinh(x: number): number {
  const size = Math.abs(x);
  if (size > 1e9) return withSignOf(x, log(size) + Math.LN2);
  return withSignOf(x, log1p(size + (size * size) / (1 + Math.sqrt(1 + size * size))));
}

export function acosh(x: number): number {
  if (x > 1e9) return log(x) + Math.LN2;
  return x < 1 ? NaN : log1p(x - 1 + Math.sqrt((x - 1) * (+x + 1)));
}

export function atanh(x: number): number {
  const size = Math.abs(x);
  return size > 1 ? NaN : withSignOf(x, log1p((2 * size) / (1 - size)) / 2);
}
