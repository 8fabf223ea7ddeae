import * as pad from 'marblepad';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { FROZEN_SAVES } from '../support/frozen-saves.js';
import { memoryStorage } from '../support/memory-storage.js';
import { standInTab } from '../support/tab.js';

const { bindingsStore, inputMap, orThrow, stick, vector } = pad;
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };
const defaults = inputMap({
  jump: ['Space', 'PadSouth'],
  fire: 'KeyF',
  crouch: 'KeyC',
  use: 'KeyE',
  move: [vector(wasd), stick('PadLeftStick', { deadzone: 0.1 })],
});
const changed = inputMap({
  jump: ['KeyJ', 'PadSouth', pad.chord('Shift', 'Space')],
  fire: ['KeyE', 'ShowAllWindows'],
  crouch: [],
  use: 'KeyE',
  move: [vector({ ...wasd, up: 'ArrowUp' }), stick('PadRightStick', { deadzone: 0.1 })],
});
const calibration = {
  '054c:09cc': { PadLeftX: { min: -0.8, centre: 0.1, max: 0.9 } },
  'Odd pad': { PadAxis2: { min: -1, centre: 0, max: 0.5 } },
};
const controls = {
  PadSouth: { button: 2 },
  PadLeftX: { axis: 1, invert: true },
  PadRightTrigger: { axis: 5, rest: -1, full: 1 },
};

describe.each(FROZEN_SAVES)('the settings of $title', ({ title, localStorage: saved, place }) => {
  /** It had no players, options or layouts, and did not note which actions share a key. */
  const isFirst = title.startsWith('18703b7');
  let origin;
  beforeEach(() => {
    standInTab();
    vi.stubGlobal('localStorage', (origin = memoryStorage()));
    for (const [key, text] of Object.entries(saved)) origin.setItem(key, text);
  });

  function open() {
    const [pads, warnings] = [pad.padSettings(), []];
    const controller = pad.createController(defaults, {
      ...place,
      store: bindingsStore,
      pads,
      players: pad.localPlayers(),
      states: { menu: { map: inputMap({ accept: 'Enter', jump: 'Space' }) } },
      onWarning: (warning) => warnings.push(warning),
    });
    const shown = (options?) => pad.playerControls(controller, options).getSnapshot();
    const settings = {
      maps: [shown(), shown({ state: 'menu' }), shown({ player: 2 })].map(({ map }) => map),
      options: [shown().options, shown({ player: 2 }).options],
      calibration: pads.calibration,
      layouts: pads.layouts,
    };
    return { controller, pads, warnings, settings };
  }
  const whole = {
    maps: [
      changed,
      { accept: ['NumpadEnter'], jump: ['Space'] },
      isFirst ? changed : { ...changed, jump: ['KeyK', 'PadEast', changed.jump[2]] },
    ],
    options: isFirst
      ? [{}, {}]
      : [
          { fire: { toggle: true }, move: { sensitivity: 2, invertY: true } },
          { move: { deadzone: 0.3 } },
        ],
    calibration,
    layouts: isFirst ? [] : [{ vendor: 0x79, product: 6, hat: 9, controls }],
  };

  it('open whole, and again once they are saved anew', () => {
    const { controller, pads, warnings, settings } = open();
    expect(settings).toEqual(whole);
    expect(warnings).toEqual(isFirst ? [expect.stringContaining('the default of "use"')] : []);
    orThrow(controller.setMap('game', changed));
    orThrow(pads.setCalibration(calibration));
    expect(open()).toMatchObject({ settings: whole, warnings: [] });
  });

  it('open in a plain pipe, under the default key and under one that the game chose', () => {
    const mapIn = (options) => orThrow(bindingsStore(defaults, options).load()).map;
    expect(mapIn(place)).toEqual(changed);
    for (const options of [place, place.adopt ? {} : place])
      expect(mapIn({ ...options, key: 'gem-keys' })).toEqual({ ...defaults, crouch: [] });
    expect(orThrow(pad.calibrationStore(place).load())).toEqual(calibration);
  });

  it('stay reset, while what has no name stays as it was', () => {
    const { controller, pads } = open();
    for (const player of [undefined, 2]) pad.playerControls(controller, { player }).reset();
    orThrow(pads.setCalibration());
    const { maps, options, calibration: ranges } = open().settings;
    expect([maps[0], options, ranges]).toEqual([defaults, [{}, {}], {}]);
    const unnamed = (entries) => entries.filter(([key]) => !key.startsWith('gem-run:'));
    expect(unnamed([...origin.texts])).toEqual(unnamed(Object.entries(saved)));
  });
});
