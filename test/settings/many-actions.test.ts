import fc from 'fast-check';
import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { bindingsOverlap } from '../../src/core/bindings/overlap.js';
import { memoryStorage } from '../support/memory-storage.js';
import { forAll } from '../support/properties.js';

/** How often `work` calls the array methods with which bindings are compared. */
function workOf(work) {
  const originals = ['some', 'flatMap', 'filter'].map((name) => [name, Array.prototype[name]]);
  let count = 0;
  for (const [name, original] of originals) {
    Array.prototype[name] = function (callback) {
      count += this.length;
      return original.call(this, callback);
    };
  }
  try {
    work();
  } finally {
    for (const [name, original] of originals) Array.prototype[name] = original;
  }
  return count;
}

const mapOf = (count, bindingOf) =>
  pad.inputMap(
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`a${n}`, bindingOf(n)])),
  );

describe.each([
  ['keys of their own', (n) => `Old${n}`, (n) => `New${n}`],
  ["each other's keys", (n) => `Old${n}`, (n) => `Old${n ^ 1}`],
  ['chords', (n) => pad.chord('Control', `Old${n}`), (n) => pad.chord('Control', `New${n}`)],
])('actions that are rebound to %s', (_, usual, chosen) => {
  it.each([
    ['saved', (map, defaults) => pad.saveBindings(map, defaults)],
    [
      'loaded',
      (map, defaults, text) => expect(pad.loadBindings(text, defaults).right.map).toEqual(map),
    ],
    [
      'loaded and saved by a store',
      (map, defaults, text) => {
        const storage = memoryStorage();
        storage.setItem('marblepad-bindings', text);
        const store = pad.bindingsStore(defaults, { storage });
        pad.orThrow(store.save(pad.orThrow(store.load()).map));
        expect(pad.orThrow(store.load()).map).toEqual(map);
      },
    ],
    [
      'checked for conflicts',
      (map) => {
        for (const { action, keyboard } of pad.controlRows(map)) {
          pad.slotConflicts(map, keyboard[0], keyboard[0].binding);
          pad.findConflicts({ game: { map } }, 'game', action, keyboard[0].binding);
        }
      },
    ],
  ])('are %s with linear work', (_, work) => {
    const [few, ...more] = [50, 500, 1000].map((count) => {
      const [map, defaults] = [chosen, usual].map((bindingOf) => mapOf(count, bindingOf));
      const text = pad.saveBindings(map, defaults);
      return workOf(() => work(map, defaults, text)) / count;
    });
    expect(Math.max(...more)).toBeLessThan(1.2 * few);
  });
});

it('finds the conflicts that comparing every pair finds', () => {
  const key = fc.constantFrom('KeyA', 'KeyB', 'Shift', 'ShiftLeft', 'ShiftRight', 'Unbound');
  const half = fc
    .tuple(fc.constantFrom('PadLeftX', 'PadLeftY'), fc.constantFrom('negative', 'positive'))
    .map(([axis, side]) => pad.halfAxis(axis, side));
  const part = fc.oneof(key, half);
  const binding = fc.oneof(
    part,
    fc.constantFrom('PadLeftStick', 'PadLeftX', pad.stick('PadLeftStick'), 'MouseMove'),
    fc.record({ type: fc.constant('axis'), negative: part, positive: part }),
    fc.record({
      type: fc.constant('chord'),
      controls: fc.tuple(
        fc.constantFrom('Shift', 'ShiftLeft', 'Alt'),
        fc.constantFrom('KeyA', 'KeyB'),
      ),
    }),
  );
  const lists = fc.array(fc.array(binding, { maxLength: 2 }), { maxLength: 6 });
  forAll([lists, binding], (all, asked) => {
    const map = pad.inputMap({ ...mapOf(all.length, (n) => all[n]), own: [] });
    expect(
      pad.findConflicts({ game: { map } }, 'game', 'own', asked).map(({ action }) => action),
    ).toEqual(
      Object.keys(map).filter((action) => map[action].some((each) => bindingsOverlap(each, asked))),
    );
  });
});

it('sees a change to a map that is not frozen', () => {
  const map = { jump: ['Space'], fire: ['KeyF'] };
  const conflicts = () => pad.findConflicts({ game: { map } }, 'game', 'jump', 'KeyJ').length;
  expect(conflicts()).toBe(0);
  map.fire.push('KeyJ');
  expect(conflicts()).toBe(1);
});
