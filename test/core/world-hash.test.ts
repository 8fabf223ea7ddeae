import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mixText } from '../../src/core/support/fnv.js';
import { mixNumber } from '../../src/core/support/mix-number.js';
import { hashWorld } from '../../src/core/support/world-hash.js';
import { forAll } from '../support/properties.js';

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ a: inner }), 0);
function ring(up) {
  const outer = { inner: {} };
  outer.inner.back = up ? outer : outer.inner;
  return outer;
}

describe("a state's hash", () => {
  // Tapes store these, so they can never change.
  it('is frozen', () => {
    const states = [
      null,
      'ab',
      1.5,
      [1, [2]],
      { b: 1, a: {} },
      new Map([[1, 2]]),
      new Date(5),
      ring(true),
    ];
    expect(states.map(hashWorld)).toMatchInlineSnapshot(`
      [
        915150269,
        1655488817,
        1837180082,
        3982018951,
        273327492,
        666945449,
        471149373,
        976093879,
      ]
    `);
  });

  it.each([
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    [{ a: 1, draw() {}, b: undefined }, { a: 1 }],
    [[() => 1], [() => 2]],
    [Uint8Array.of(1, 2).buffer, [1, 2]],
    [new Set([1]), [1]],
  ])('is the same for %o and %o', (a, b) => expect(hashWorld(a)).toBe(hashWorld(b)));

  it.each([
    [1, '1'],
    [['a', 'b'], ['ab']],
    [[], {}],
    [new Map([[1, 2]]), new Map([[1, 3]])],
    [new Date(1), new Date(2)],
    [ring(true), ring(false)],
  ])('differs for %o and %o', (a, b) => expect(hashWorld(a)).not.toBe(hashWorld(b)));

  it('sees into a DataView, and into a class by its toJSON', () => {
    const view = (byte) => new DataView(Uint8Array.of(9, byte).buffer, 1);
    const secret = (value) => ({ toJSON: () => value });
    expect(hashWorld(view(1))).toBe(hashWorld([1]));
    expect(hashWorld(secret(1))).not.toBe(hashWorld(secret(2)));
  });

  it('is the same for a shared object and for a copy', () => {
    const place = { x: 1 };
    expect(hashWorld([place, place])).toBe(hashWorld([place, { x: 1 }]));
  });

  it('reads each of many entities that know each other once', () => {
    let reads = 0;
    const units = Array.from({ length: 30 }, () => ({
      get others() {
        return (reads++, units);
      },
    }));
    hashWorld(units.map((unit) => Object.assign(unit, { friends: [...units] })));
    expect(reads).toBe(30);
  });

  it('takes a long chain, and refuses one past the limit', () => {
    expect(hashWorld(nested(100_000))).not.toBe(hashWorld(nested(9)));
    expect(() => hashWorld(nested(100_001))).toThrow('nested over 100000 deep');
  });
});

it('mixes in a number just as it would the text of that number', () => {
  const near = fc.double({ min: -1e10, max: 1e10 });
  const rounded = fc.tuple(fc.integer(), fc.nat(14)).map(([whole, places]) => whole / 10 ** places);
  const edges = fc
    .tuple(
      fc.constantFrom(2, 10),
      fc.integer({ min: -20, max: 32 }),
      fc.integer({ min: -3, max: 3 }),
    )
    .map(([base, power, off]) => base ** power * (1 + off * 2 ** -53));
  const full = fc.tuple(fc.nat(), fc.integer({ min: 1 })).map(([a, b]) => a / b);
  forAll(
    [fc.array(fc.oneof(fc.double(), near, rounded, edges, full), { minLength: 300 })],
    (numbers) => {
      expect(
        numbers.filter((number) => mixNumber(5, number) !== mixText(5, String(number))),
      ).toEqual([]);
    },
  );
});
