import { describe, expect, it } from 'vitest';
import { hashState } from '../../src/core/state-hash.js';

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
    expect(states.map(hashState)).toMatchInlineSnapshot(`
      [
        915150269,
        1655488817,
        1837180082,
        2600902956,
        1188687362,
        1337798014,
        3508871921,
        667176684,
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
  ])('is the same for %o and %o', (a, b) => expect(hashState(a)).toBe(hashState(b)));

  it.each([
    [1, '1'],
    [['a', 'b'], ['ab']],
    [[], {}],
    [new Map([[1, 2]]), new Map([[1, 3]])],
    [new Date(1), new Date(2)],
    [ring(true), ring(false)],
  ])('differs for %o and %o', (a, b) => expect(hashState(a)).not.toBe(hashState(b)));

  it('refuses a state that is nested too deep, and says where', () => {
    expect(hashState(nested(200))).not.toBe(hashState(nested(199)));
    expect(() => hashState([nested(200)])).toThrow('nested over 200 deep at [].a.a.a.a.a.a.a…');
  });
});
