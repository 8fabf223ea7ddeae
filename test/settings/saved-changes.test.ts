import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { memoryStorage } from '../support/memory-storage.js';
import { changedBindings, defaultBindings, frozen } from '../support/samples.js';

const { bindingsStore, inputMap, loadBindings, orThrow, saveBindings, stick, vector } = pad;
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };
const first = inputMap({
  jump: 'Space',
  move: [vector(wasd), stick('PadLeftStick', { deadzone: 0.1 })],
});
const played = inputMap({ jump: 'KeyJ', move: [vector({ ...wasd, up: 'KeyE' }), first.move[1]] });
const options = { move: { sensitivity: 2, invertY: true }, jump: { toggle: true } };

describe('saved bindings, after an update of the game', () => {
  it('take the new dead zone, and warn of the clash with a new default', () => {
    const widened = stick('PadLeftStick', { deadzone: 0.25 });
    const updated = inputMap({ ...first, move: [first.move[0], widened], use: 'KeyE' });
    expect(orThrow(loadBindings(saveBindings(played, first), updated))).toEqual({
      map: { jump: ['KeyJ'], move: [played.move[0], widened], use: ['KeyE'] },
      warnings: ['E is the player\'s choice for "move", and the default of "use" too.'],
    });
  });

  it('keep the entry of an action that is gone, which a rename carries over', () => {
    const storage = memoryStorage();
    bindingsStore(first, { storage }).save(played, { options });
    const updated = inputMap({ leap: 'Space', move: first.move });
    const unaware = bindingsStore(updated, { storage });
    orThrow(unaware.save({ ...orThrow(unaware.load()).map, move: first.move }));
    expect(orThrow(bindingsStore(updated, { storage, renamed: { jump: 'leap' } }).load())).toEqual({
      map: { leap: ['KeyJ'], move: first.move },
      options: { leap: options.jump, move: options.move },
      warnings: [],
    });
  });

  it('do not bring back what was saved under an old name, after a reset', () => {
    const storage = memoryStorage();
    const updated = inputMap({ leap: 'Space', move: first.move });
    bindingsStore(first, { storage }).save(played);
    bindingsStore(updated, { storage }).save({ ...updated, leap: ['KeyL'] });
    const store = bindingsStore(updated, { storage, renamed: { jump: 'leap' } });
    expect(orThrow(store.load()).map.leap).toEqual(['KeyL']);
    orThrow(store.save(updated));
    expect(orThrow(store.load()).map.leap).toEqual(['Space']);
  });

  it('move from version 1 to version 2 whole', () => {
    const storage = memoryStorage();
    storage.setItem('marblepad-bindings', new TextDecoder().decode(frozen('bindings-v1.json')));
    const store = bindingsStore(defaultBindings, { storage });
    orThrow(store.save(orThrow(store.load()).map));
    expect(JSON.parse(storage.getItem('marblepad-bindings')).version).toBe(2);
    expect(orThrow(store.load())).toEqual({ map: changedBindings, warnings: [] });
  });

  it('open the frozen sample of version 2', () => {
    expect(orThrow(loadBindings(frozen('bindings-v2.json'), first))).toEqual({
      map: played,
      options,
      warnings: [],
    });
  });
});

describe('one storage', () => {
  it('keeps two games apart, and lets one adopt what was saved before it had a name', () => {
    const storage = memoryStorage();
    const mapOf = (place) => orThrow(bindingsStore(first, { storage, ...place }).load()).map;
    bindingsStore(first, { storage }).save(played);
    bindingsStore(first, { storage, game: 'a' }).save({ ...first, jump: ['KeyK'] });
    expect(
      [{}, { game: 'a', adopt: true }, { game: 'b' }, { game: 'c', adopt: true }].map(
        (place) => mapOf(place).jump[0],
      ),
    ).toEqual(['KeyJ', 'KeyK', 'Space', 'KeyJ']);
  });

  it('loses nothing of two tabs that both save', () => {
    const storage = memoryStorage();
    const tabs = [0, 1].map(() => bindingsStore(first, { storage }));
    tabs.forEach((tab) => tab.load());
    tabs[0].save(played, { options: { move: { invertY: true } } });
    tabs[1].save(
      { ...first, move: [vector({ ...wasd, left: 'KeyQ' }), first.move[1]] },
      { options: { move: { sensitivity: 2 } } },
    );
    expect(orThrow(tabs[0].load())).toMatchObject({
      map: { jump: ['KeyJ'], move: [{ up: 'KeyE', left: 'KeyQ' }, first.move[1]] },
      options: { move: options.move },
    });
  });
});

it('opens the frozen sample of pad layouts, and names the fault in a bad one', () => {
  const [storage, warnings] = [memoryStorage(), []];
  const text = new TextDecoder().decode(frozen('layouts-v1.json'));
  const open = (saved) => {
    storage.setItem('marblepad-layouts', saved);
    return pad.padSettings({ storage, onWarning: (warning) => warnings.push(warning) }).layouts;
  };
  const controls = { PadSouth: { button: 2 }, PadRightTrigger: { axis: 5, rest: -1, full: 1 } };
  expect(open(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual([
    { vendor: 121, product: 6, controls, hat: 9 },
  ]);
  expect([open(text.replace('"full": 1', '"full": -1')), warnings]).toEqual([
    [],
    [expect.stringMatching(/^marblepad-layouts: layouts\[0\]: .*PadRightTrigger/)],
  ]);
});
