// The parts of a double, and power series. Tapes depend on every bit that this folder gives.

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** 2 to a whole power from −1022 to 1023. */
export function twoTo(power: number): number {
  bits.setInt32(0, (power + 1023) << 20);
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

/** In two halves, so that the result may be subnormal or overflow. */
export const timesTwoTo = (x: number, power: number): number =>
  x * twoTo(power >> 1) * twoTo(power - (power >> 1));

/** The whole part of the base-2 logarithm of a finite number above 0. */
export function exponentOf(x: number): number {
  bits.setFloat64(0, x);
  const stored = bits.getInt32(0) >> 20;
  return stored ? stored - 1023 : exponentOf(x * twoTo(64)) - 64;
}

/** `terms[0] + terms[1] * x + …` */
export function polynomial(terms: readonly number[], x: number): number {
  let sum = 0;
  for (let index = terms.length - 1; index >= 0; index--) sum = sum * x + terms[index];
  return sum;
}

const factorial = (n: number): number => (n > 1 ? n * factorial(n - 1) : 1);

const steps = (from: number, to: number, by: number): number[] =>
  Array.from({ length: (to - from) / by + 1 }, (_, index) => from + index * by);

export const inverseFactorials = (from: number, to: number, by: number): number[] =>
  steps(from, to, by).map((n) => 1 / factorial(n));

export const inverseOdds = (from: number, to: number): number[] =>
  steps(from, to, 2).map((n) => 1 / n);

export const isNegative = (x: number): boolean => x < 0 || 1 / x < 0;

export const withSignOf = (x: number, size: number): number => (isNegative(x) ? -size : size);
