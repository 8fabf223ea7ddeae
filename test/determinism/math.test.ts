import fc from 'fast-check';
import * as exact from 'marblepad/determinism';
import { describe, expect, it } from 'vitest';
import { forAll } from '../support/properties.js';

// prettier-ignore
const NAMES = [
  'acos', 'acosh', 'asin', 'asinh', 'atan', 'atan2', 'atanh', 'cbrt', 'cos', 'cosh', 'exp', 'expm1', 'hypot',
  'log', 'log10', 'log1p', 'log2', 'pow', 'sin', 'sinh', 'tan', 'tanh',
];
const SPECIAL = [
  NaN,
  undefined,
  '1',
  ...[0, 1, 0.5, 2, 3, 710, 1e300, 5e-324, Number.MAX_VALUE, Infinity].flatMap((x) => [x, -x]),
];

const placeOf = (x) => new BigInt64Array(Float64Array.of(Math.abs(x)).buffer)[0];

/** How many doubles apart two results are. Zeros, infinities, NaN and signs must be the same. */
function unitsApart(ours, theirs) {
  if (Object.is(ours, theirs)) return 0;
  if (!(ours * Math.sign(theirs) > 0) || !Number.isFinite(ours + theirs / -2)) return Infinity;
  return Math.abs(Number(placeOf(ours) - placeOf(theirs)));
}

describe.each(NAMES)('%s', (name) => {
  // V8's own results are within one unit of the true ones, or two for a few.
  const isWrong = ([x, y]) => {
    const args = Math[name].length > 1 ? [x, y] : [x];
    return unitsApart(exact[name](...args), Math[name](...args)) > 3;
  };

  it("has the standard's special cases", () => {
    expect(SPECIAL.flatMap((x) => SPECIAL.map((y) => [x, y])).filter(isWrong)).toEqual([]);
  });

  it("is within three units of the engine's, from tiny to huge", () => {
    const random = exact.seededRandom(name);
    const around = (centre, digits) =>
      centre + (random() - 0.5) * 4 * 10 ** ((random() - 0.5) * digits);
    const ranges = [
      [0, 0],
      [0, 4],
      [1, 20],
      [0, 30],
      [0, 600],
    ];
    const pairs = ranges.flatMap(([centre, digits]) =>
      Array.from({ length: 4000 }, () => [around(centre, digits), around(0, 3)]),
    );
    expect(pairs.filter(isWrong)).toEqual([]);
  });
});

it('keeps the sine of the doubles that are nearest to whole turns', () => {
  const hard = [
    6381956970095103 * 2 ** 797,
    1e22,
    ...Array.from({ length: 2000 }, (_, n) => (n ** 3 * Math.PI) / 2),
  ];
  for (const name of ['sin', 'cos'])
    expect(hard.filter((x) => unitsApart(exact[name](x), Math[name](x)) > 1)).toEqual([]);
});

it('is exact where the true result is a whole number', () =>
  forAll([fc.integer({ min: 2, max: 200 }), fc.integer({ min: 1, max: 6 })], (base, power) => {
    const whole = Number(BigInt(base) ** BigInt(power));
    expect([
      exact.pow(-base, power),
      exact.cbrt(base * base * base),
      exact.log2(Number(2n ** BigInt(base))),
      exact.log10(Number(`1e${base}`)),
      exact.hypot(3 * base, 4 * base),
    ]).toEqual([power % 2 ? -whole : whole, base, base, base, 5 * base]);
  }));

// Tapes depend on these. A change here would make every stored one differ.
it('gives the bits and the random numbers that it was released with', () => {
  const random = exact.seededRandom(Uint8Array.of(1, 2, 3));
  const bits = new Int32Array(
    Float64Array.from(
      NAMES.flatMap((name) =>
        Array.from(
          { length: 500 },
          (_, n) => exact[name]((random() - 0.3) * (n % 9), random() * 9) || 0,
        ),
      ),
    ).buffer,
  );
  expect([exact.seededRandom(7)(), bits.reduce((sum, word) => Math.imul(sum ^ word, 16777619), 1)])
    .toMatchInlineSnapshot(`
    [
      0.945920403922963,
      -11099977,
    ]
  `);
});

it('gives even random numbers, other ones for the next seed, and the same from a clone', () => {
  const firsts = Array.from({ length: 10_000 }, (_, seed) => exact.seededRandom(seed)());
  for (let tenth = 0; tenth < 10; tenth++)
    expect(firsts.filter((x) => Math.floor(x * 10) === tenth).length / 1000).toBeCloseTo(1, 0.6);
  const random = exact.seededRandom('a');
  random();
  const copy = random.clone();
  expect([copy(), copy()]).toEqual([random(), random()]);
});
