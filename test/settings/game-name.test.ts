import * as pad from 'marblepad';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { memoryStorage } from '../support/memory-storage.js';
import { standInTab } from '../support/tab.js';

const { bindingsStore, calibrationStore, createController, orThrow, padSettings } = pad;
const map = pad.inputMap({ jump: 'Space' });
const calibration = { odd: { PadAxis0: { min: -0.5, centre: 0, max: 0.5 } } };

let origin;
beforeEach(() => {
  standInTab();
  vi.stubGlobal('localStorage', (origin = memoryStorage()));
});
const keys = () => [...origin.texts.keys()].sort();

describe.each([
  ['bindingsStore', (place) => bindingsStore(map, place)],
  ['bindingsStore', (place) => createController(map, { ...place, store: bindingsStore })],
  ['calibrationStore', (place) => calibrationStore(place)],
  ['padSettings', (place) => padSettings(place).setCalibration(calibration)],
  ['padSettings', (place) => padSettings(place).gamepads()],
  ['padSettings', (place) => createController(map, { ...place, pads: padSettings() })],
  ['TapeLibrary', (place) => new pad.TapeLibrary(place)],
  ['TapeLibrary', (place) => new pad.TapeLibrary(createController(map, place))],
])('%s (%#)', (name, open) => {
  it.each([undefined, { adopt: true }])('says how to name the game and to adopt: %j', (place) => {
    expect(() => open(place)).toThrow(
      RegExp(`^${name} needs the game's name.*\\{ game: 'my-game' \\}.*adopt: true`),
    );
    expect(keys()).toEqual([]);
  });

  it.each(['', ' ', null, 7, {}, 'a:marblepad-bindings-b'])('refuses the name %j', (game) => {
    expect(() => open({ game })).toThrow(`${name}: game must be a name`);
  });
});

describe("a game's name", () => {
  it('is given once, to the controller', () => {
    const pads = padSettings();
    const controller = createController(map, { game: 'orbs: II', store: bindingsStore, pads });
    orThrow(controller.setMap('game', { jump: ['KeyJ'] }));
    orThrow(pads.setCalibration(calibration));
    expect(keys()).toEqual(['orbs: II:marblepad-bindings-game', 'orbs: II:marblepad-calibration']);
    expect(orThrow(calibrationStore(controller).load())).toEqual(calibration);
  });

  it("brings the controller's adopt and onWarning to its pads", () => {
    origin.setItem('marblepad-calibration', pad.saveCalibration(calibration));
    origin.setItem('orbs:marblepad-layouts', '{');
    const [pads, onWarning] = [padSettings(), vi.fn()];
    createController(map, { game: 'orbs', adopt: true, onWarning, pads });
    expect([pads.calibration, onWarning.mock.calls]).toEqual([
      calibration,
      [[expect.stringContaining('orbs:marblepad-layouts')]],
    ]);
  });

  it('does not move pads that have a name or a storage of their own', () => {
    const storage = memoryStorage();
    for (const pads of [padSettings({ game: 'studio' }), padSettings({ storage })]) {
      createController(map, { game: 'orbs', pads });
      orThrow(pads.setCalibration(calibration));
    }
    expect([...keys(), ...storage.texts.keys()]).toEqual([
      'studio:marblepad-calibration',
      'marblepad-calibration',
    ]);
  });

  it('cannot be taken from two controllers that disagree', () => {
    const pads = padSettings();
    createController(map, { game: 'orbs', pads });
    createController(map, { game: 'orbs', pads });
    expect(() => createController(map, { game: 'gems', pads })).toThrow('game must be "orbs"');
  });

  it("is not needed beside a key that the game chose, but is beside a controller's", () => {
    orThrow(bindingsStore(map, { key: 'orb-keys' }).save(map));
    expect(keys()).toEqual(['orb-keys']);
    const store = (defaults, { key }) => bindingsStore(defaults, { key });
    expect(() => createController(map, { game: 'orbs', store })).toThrow("needs the game's name");
  });
});

describe('adopting', () => {
  const saveUnnamed = (key) =>
    origin.setItem('marblepad-bindings', pad.saveBindings({ jump: [key] }, map));
  const open = () => bindingsStore(map, { game: 'orbs', adopt: true });
  const jump = () => orThrow(open().load()).map.jump;

  it('copies at the first visit, and follows no later change of the original', () => {
    saveUnnamed('KeyJ');
    expect(jump()).toEqual(['KeyJ']);
    saveUnnamed('KeyK');
    expect(jump()).toEqual(['KeyJ']);
  });

  it('takes nothing that another game saves after the first visit', () => {
    expect(jump()).toEqual(['Space']);
    saveUnnamed('KeyK');
    expect(jump()).toEqual(['Space']);
  });

  it('leaves the original alone, and does not bring it back after a reset', () => {
    saveUnnamed('KeyJ');
    const original = origin.getItem('marblepad-bindings');
    const store = open();
    store.load();
    orThrow(store.save(map));
    expect([jump(), origin.getItem('marblepad-bindings')]).toEqual([['Space'], original]);
  });

  it('reads the original while storage is too full for a copy', () => {
    saveUnnamed('KeyJ');
    origin.isFull = true;
    expect([jump(), keys()]).toEqual([['KeyJ'], ['marblepad-bindings']]);
  });

  it('names an original that cannot be read, and still saves', () => {
    origin.setItem('marblepad-bindings', '{');
    const store = open();
    expect(store.load().left.message).toMatch(/^marblepad-bindings: line 1/);
    orThrow(store.save({ jump: ['KeyJ'] }));
    expect([jump(), origin.getItem('marblepad-bindings')]).toEqual([['KeyJ'], '{']);
  });
});
