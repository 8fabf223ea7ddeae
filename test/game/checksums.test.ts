import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { controllerPipeline, keptState, memoryTape, verifyReplay } from 'marblepad';
import { seededRandom } from 'marblepad/determinism';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { forAll } from '../support/properties.js';

function tapeOf(world, kept?) {
  const tape = memoryTape();
  tape.checksum(0, world, kept);
  return tape.recording();
}
const hashOf = (world) => tapeOf(world).checksums[0].hash;
const verify = (recording, world) =>
  verifyReplay(recording, { input: controllerPipeline({}), start: () => world, step() {} });

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ a: inner }), 0);
function ring(up) {
  const outer = { inner: {} };
  outer.inner.back = up ? outer : outer.inner;
  return outer;
}

class Secretive {
  #hp;
  constructor(hp) {
    this.#hp = hp;
  }
  get hp() {
    return this.#hp;
  }
}
class Hero {
  #hp;
  constructor(hp, gold = 0) {
    this.#hp = hp;
    this.gold = gold;
  }
  toJSON() {
    return { hp: this.#hp };
  }
}
class Knight extends Hero {
  #armour = 3;
  hit() {
    return this.#armour--;
  }
}
class Guard {
  constructor(isBrave) {
    this.state = isBrave ? this.chase : this.flee.bind(this);
  }
  chase() {}
  flee() {}
}
class Bag {
  items = ['rope'];
  constructor(gold) {
    this.gold = gold;
  }
  *[Symbol.iterator]() {
    while (this.items.length > 0) yield this.items.pop();
  }
}
class Purse extends Map {
  constructor(gold) {
    super([['key', 1]]);
    this.gold = gold;
  }
}
function generatorAfter(draws) {
  const random = seededRandom(1);
  while (draws-- > 0) random();
  return random;
}
const GOLD = Symbol('gold');

describe('a replay that differs', () => {
  it.each([
    ['born.valueOf() was 95, and is 0', (n) => ({ born: new Date(n) })],
    ['hero.toJSON().hp was 95, and is 0', (n) => ({ hero: new Hero(n) })],
    ['hero.gold was 95, and is 0', (n) => ({ hero: new Hero(1, n) })],
    ['bag.gold was 95, and is 0', (n) => ({ bag: new Bag(n) })],
    ['purse.gold was 95, and is 0', (n) => ({ purse: new Purse(n) })],
    ['random.toJSON()[0] was', (n) => ({ random: generatorAfter(n) })],
    ['list.gold was 95, and is 0', (gold) => ({ list: Object.assign([1, 2], { gold }) })],
    ['holed.gold was 95', (gold) => ({ holed: Object.assign(new Array(1), { gold }) })],
    ['tiles.width was 95', (width) => ({ tiles: Object.assign(new Uint8Array(4), { width }) })],
    ['["Symbol(gold)"] was 95, and is 0', (n) => ({ [GOLD]: n })],
    ['gold was 95, and is 0', (value) => Object.defineProperty({}, 'gold', { value })],
    ['pattern.lastIndex was 95', (lastIndex) => ({ pattern: Object.assign(/a/g, { lastIndex }) })],
    ['pattern.toString() was "/95/"', (n) => ({ pattern: new RegExp(n) })],
    ['error.toString() was "Error: 95"', (n) => ({ error: new Error(n) })],
    ['boxed.valueOf() was 95', (n) => ({ boxed: Object(n) })],
    ['view[0] was 95, and is 0', (n) => ({ view: new DataView(Uint8Array.of(9, n).buffer, 1) })],
    [
      'shared[0] was 95',
      (n) => ({ shared: new Uint8Array(new SharedArrayBuffer(1)).fill(n).buffer }),
    ],
    ['hero.hp was 95', (hp) => ({ hero: Object.create({ hp }) })],
    [
      'guard.state was "the method chase", and is "the method flee"',
      (n) => ({ guard: new Guard(n) }),
    ],
    ['keys was a Set, and is a list', (n) => ({ keys: n ? new Set([1]) : [1] })],
    ['hero.toJSON() was 95', (n) => ({ hero: { hit: () => n--, toJSON: () => n } })],
  ])('is caught, and named: %s', (message, worldWith) => {
    const world = worldWith(95);
    const recording = tapeOf(world, keptState(world));
    expect(verify(recording, worldWith(95)).message).toBe('All 1 checksums agree.');
    expect(verify(recording, worldWith(0))).toMatchObject({
      ok: false,
      message: expect.stringContaining(message),
    });
  });
});

describe('a checksum', () => {
  function* script() {
    yield 'open the door';
    yield 'roar';
  }
  class Listed {
    [Symbol.iterator]() {
      return script();
    }
  }

  it.each([
    [script(), 'is of the type Generator'],
    [[1].values(), 'is of the type Array Iterator'],
    [new WeakMap(), 'is of the type WeakMap'],
    [Promise.resolve(), 'is of the type Promise'],
    [Math, 'is of the type Math'],
    [new WebAssembly.Memory({ initial: 1 }), 'is of the type WebAssembly.Memory'],
    [() => 1, 'is a function'],
    [new Secretive(1), 'has #private fields'],
    [new Knight(1), 'has #private fields'],
    [new Listed(), 'is iterable, but keeps its items out of sight'],
  ])('refuses what it cannot cover, with its path: %#', (ai, problem) => {
    const world = { enemies: [{}, { ai }] };
    const message = `enemies[1].ai ${problem}, which a checksum cannot cover.`;
    expect(() => tapeOf(world)).toThrow(message);
    expect(() => keptState(world)).toThrow(message);
  });

  it('leaves a coroutine, an iterable and a getter untouched', () => {
    let ids = 0;
    const [cutscene, bag] = [script(), new Bag(5)];
    const counter = {
      get next() {
        return ++ids;
      },
    };
    expect(() => tapeOf({ cutscene })).toThrow('cutscene is of the type Generator');
    expect(() => tapeOf({ counter })).toThrow('counter.next is a getter');
    tapeOf({ bag }, keptState({ bag }));
    expect([cutscene.next().value, bag.items, ids]).toEqual(['open the door', ['rope'], 0]);
  });

  it("takes a class's arrow-function fields, bound methods, private methods and statics for code", () => {
    class Enemy {
      static #made = 0;
      hp = 3;
      colour = '#fff';
      hit = () => this.#lose();
      constructor() {
        Enemy.#made++;
        this.heal = this.heal.bind(this);
      }
      heal() {
        return this.hp++ + Enemy.#made;
      }
      #lose() {
        this.hp--;
      }
    }
    expect(hashOf(new Enemy())).toBe(hashOf({ hp: 3, colour: '#fff' }));
    expect(() => hashOf(Object.assign(new Enemy(), { hit: () => 0 }))).toThrow('hit is a function');
  });

  it("does not let an owner's toJSON hide a field that it omits", () => {
    expect(() => hashOf(new Hero(1, new Secretive(1)))).toThrow('gold has #private fields');
    expect(() => hashOf(new Hero(1, () => 1))).toThrow('gold is a function');
  });

  describe.each([
    { target: 'es2022' },
    { target: 'es2022', minify: true, keepNames: true },
    { target: 'es2020', keepNames: true },
    { target: 'es2020', minify: true },
    { target: 'es2020', tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } } },
  ])('of a class compiled with %j', (options) => {
    const made = (body) =>
      new Function(`${transformSync(`globalThis.Made = class { ${body} }`, { loader: 'ts', ...options }).code}
        const made = new Made(); delete globalThis.Made; return made;`)();

    it('takes its arrow functions for code', () => {
      const hero =
        made(`hp = 3; hit = (times) => { for (let left = times, all = 0; left > 0; left--) all += this.hp--; };
        onHeal = this.heal.bind(this); constructor() { this.shout = () => this.hp++; } heal() {}`);
      expect(hashOf(hero)).toBe(hashOf({ hp: 3, onHeal: 'the method heal' }));
    });

    it.each([
      'constructor() { let count = 0; this.next = () => count++; }',
      'constructor(seed = 1) { this.next = () => (seed += 7) / 9; }',
      'constructor(seed = 1) { this.next = () => (seed = (seed * 7) % 11); }',
      'idle = () => 1; flee = () => 2; next = Date.now() ? this.idle : this.flee;',
      'next = ((list) => () => list.pop())([1]);',
      'next = () => 1; anger() { this.next = () => 2; }',
    ])('refuses one that holds state: %s', (body) => {
      expect(() => hashOf(made(body))).toThrow('next is a function');
    });
  });

  // Tapes store these, so they can never change.
  it('is frozen, and says which hash it is', () => {
    const worlds = [
      null,
      'ab',
      [1.5, -7, NaN, 2 ** 40, true, 5n],
      { b: 1, a: {} },
      new Map([[1, new Set([2])]]),
      new Date(5),
      new Hero(1, 2),
      Float32Array.of(0.5),
      ring(true),
    ];
    expect(worlds.map(hashOf)).toMatchInlineSnapshot(`
      [
        3454527114,
        16231845,
        2514389831,
        3374484654,
        38442235,
        265294422,
        597618344,
        4178313365,
        1585909844,
      ]
    `);
    expect(tapeOf(1).checksums[0].hashVersion).toBe(2);
  });

  it('of a hash that this release does not have is refused', () => {
    const recording = tapeOf(1);
    const checksums = [{ ...recording.checksums[0], hashVersion: 3 }];
    expect(() => verify({ ...recording, checksums }, 1)).toThrow('Update marblepad');
  });

  it.each([
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    [{ a: 0, b: undefined }, { a: -0 }],
    [Buffer.of(1, 2), Uint8Array.of(1, 2)],
    [Object.assign(Object.create(null), { a: 1 }), { a: 1 }],
    [runInNewContext('[new Map([[1, {}]]), new Date(1)]'), [new Map([[1, {}]]), new Date(1)]],
  ])('is the same for %o and %o', (a, b) => expect(hashOf(a)).toBe(hashOf(b)));

  it.each([
    [1, '1'],
    [['a', 'b'], ['ab']],
    [[], {}],
    [
      [0.5, 1.5],
      [-0.5, -1.5],
    ],
    [new Map([[1, 2]]), [[1, 2]]],
    [ring(true), ring(false)],
  ])('differs for %o and %o', (a, b) => expect(hashOf(a)).not.toBe(hashOf(b)));

  it('is the same for two worlds just when their kept states are, and for a structured clone', () => {
    const world = fc.anything({
      withMap: true,
      withSet: true,
      withDate: true,
      withTypedArray: true,
    });
    forAll([world, world], (a, b) => {
      expect(hashOf(structuredClone(a))).toBe(hashOf(a));
      expect(hashOf(a) === hashOf(b)).toBe(keptState(a) === keptState(b));
    });
  });

  it('is the same for a shared object and for a copy', () => {
    const place = { x: 1 };
    expect(hashOf([place, place])).toBe(hashOf([place, { x: 1 }]));
  });

  it('reads each of many entities that know each other once', () => {
    let reads = 0;
    const units = Array.from({ length: 30 }, () => ({ toJSON: () => (reads++, units) }));
    hashOf(units.map((unit) => Object.assign(unit, { friends: [...units] })));
    expect(reads).toBe(30);
  });

  it('takes a long chain, and refuses one past the limit', () => {
    expect(hashOf(nested(100_000))).not.toBe(hashOf(nested(9)));
    expect(() => hashOf(nested(100_001))).toThrow('nested over 100000 deep');
  });
});
