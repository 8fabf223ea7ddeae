import * as pad from 'marblepad';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { memoryStorage } from '../support/memory-storage.js';
import { standInTab } from '../support/tab.js';

const ID = '1234-abcd-Odd pad';
const layoutWith = (control) => ({
  vendor: 0x1234,
  product: 0xabcd,
  controls: { [control]: { button: 0 } },
});
const range = { min: -0.5, centre: 0, max: 0.5 };

function open(options?) {
  const [tab, storage, poll] = [standInTab(), memoryStorage(), new Subject()];
  const odd = { id: ID, mapping: '', axes: [0], buttons: [{ value: 0 }] };
  tab.showWindow();
  tab.pads.push(odd);
  const settings = pad.padSettings({ storage });
  const events = collect(settings.gamepads({ poll, ...options }));
  const read = () => {
    poll.next();
    return events.splice(0).filter(({ control, value }) => value && control !== 'PadConnected');
  };
  /** What the pad's one button is called. */
  const button = () => {
    odd.buttons[0].value = 1;
    const [{ control }] = read();
    odd.buttons[0].value = 0;
    read();
    return control;
  };
  return { tab, storage, settings, odd, read, button };
}

describe('padSettings', () => {
  it("applies, saves and forgets a model's layout, and keeps those of other models", () => {
    const { settings, storage, button } = open();
    const other = { ...layoutWith('PadNorth'), product: 1 };
    settings.setLayout('1234-0001-Other', other);
    expect([button(), settings.needsLayout('pad0')]).toEqual(['PadButton0', true]);
    settings.setLayout(ID, layoutWith('PadEast'));
    expect([button(), settings.needsLayout('pad0')]).toEqual(['PadEast', false]);
    expect(pad.padSettings({ storage }).layouts).toEqual([layoutWith('PadEast'), other]);
    settings.setLayout(ID, undefined);
    expect([button(), settings.layouts]).toEqual(['PadButton0', [other]]);
  });

  it.each([(list) => list, (list) => () => list])(
    "puts the player's layout before the game's",
    (give) => {
      const { settings, button } = open({ layouts: give([pad.padLayout(layoutWith('PadWest'))]) });
      expect(button()).toBe('PadWest');
      settings.setLayout(ID, layoutWith('PadEast'));
      expect(button()).toBe('PadEast');
    },
  );

  it('asks for no layout for a standard pad or an empty slot', () => {
    const { settings, odd } = open();
    odd.mapping = 'standard';
    expect(['pad0', 'pad1'].map(settings.needsLayout)).toEqual([false, false]);
  });

  it('calibrates what the game gets and not what is measured, until it is reset', () => {
    const { settings, odd, read } = open();
    const measured = collect(settings.uncalibrated$);
    settings.setCalibration({ '1234:abcd': { PadAxis0: range } });
    settings.setCalibration({ '1234:0001': { PadAxis0: range } });
    odd.axes[0] = 0.25;
    expect([read().at(-1).value, measured.at(-1).value]).toEqual([0.5, 0.25]);
    settings.setCalibration();
    odd.axes[0] = 0.125;
    expect([read().at(-1).value, settings.calibration]).toEqual([0.125, {}]);
  });

  it('follows another tab', () => {
    const { settings, storage, tab, button } = open();
    const other = pad.padSettings({ storage });
    other.setLayout(ID, layoutWith('PadEast'));
    other.setCalibration({ '1234:abcd': { PadAxis0: range } });
    for (const key of storage.texts.keys()) tab.send('storage', { key });
    expect([button(), settings.calibration]).toEqual(['PadEast', other.calibration]);
  });

  it('keeps the pads of a tab that it has not heard from, and reads them when it starts', () => {
    const { storage } = open();
    const [first, second, idle] = [0, 1, 2].map(() => pad.padSettings({ storage }));
    const other = { ...layoutWith('PadNorth'), product: 1 };
    first.setLayout('1234-0001-Other', other);
    first.setCalibration({ '1234:0001': { PadAxis0: range } });
    second.setLayout(ID, layoutWith('PadEast'));
    second.setCalibration({ '1234:abcd': { PadAxis0: range } });
    idle.gamepads({ poll: new Subject() }).subscribe().unsubscribe();
    expect([idle.layouts, Object.keys(idle.calibration).sort()]).toEqual([
      [layoutWith('PadEast'), other],
      ['1234:0001', '1234:abcd'],
    ]);
  });

  it("keeps a newer release's calibration at a reset", () => {
    const [storage, newer] = [memoryStorage(), '{"format":"marblepad-calibration","version":2}'];
    storage.setItem('marblepad-calibration', newer);
    const settings = pad.padSettings({ storage, onWarning() {} });
    expect(settings.setCalibration().left?.fault).toBe('too-new');
    expect(storage.getItem('marblepad-calibration')).toBe(newer);
  });

  it('warns of a calibration that it cannot read, and replaces that only at a reset', () => {
    const [storage, warnings] = [memoryStorage(), []];
    storage.setItem('marblepad-calibration', '{');
    const settings = pad.padSettings({ storage, onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining('marblepad-calibration')]);
    expect([settings.setCalibration({})._tag, settings.setCalibration()._tag]).toEqual([
      'Left',
      'Right',
    ]);
  });
});
