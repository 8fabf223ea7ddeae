import * as t from 'io-ts';
import { controlSpeller } from '../../core/controls/control-names.js';
import { hasRange, type Calibration } from '../../core/hardware/calibration.js';
import { attempt } from '../../core/support/attempt.js';
import { convert, finiteNumber } from '../../core/support/decode.js';
import type { Result } from '../../core/support/result.js';
import { mergeEntries } from './merge-entries.js';
import { readSettings, recordOf, refuse, writeSettings } from './settings-json.js';
import { createStore, type SettingFormat, type Store, type StoreOptions } from './store.js';

const FORMAT = 'marblepad-calibration';
const VERSION = 1;

/** Readable, versioned JSON. */
export function saveCalibration(calibration: Calibration): string {
  return writeSettings(FORMAT, VERSION, { pads: calibration });
}

function readCalibration(text: string | Uint8Array): Calibration {
  const speller = controlSpeller();
  const level = finiteNumber('a number from -1 to 1', (value) => Math.abs(value) <= 1);
  const levels = t.type({ min: level, centre: level, max: level }, 'min, centre and max');
  const range = convert(levels, ({ min, centre, max }) => {
    if (min <= centre && centre <= max && min < max) return { min, centre, max };
    return refuse('min, centre and max must be in rising order.');
  });
  const axes = recordOf(range, (name, earlier) => {
    const axis = speller.spell(name) ?? refuse(speller.complain(name));
    if (!hasRange(axis)) refuse(`${axis} is not an axis or a trigger.`);
    return earlier.has(axis) ? refuse(`${axis} is listed twice.`) : axis;
  });
  const pads = recordOf(axes, (model) =>
    /^[\da-f]{4}:[\da-f]{4}$/i.test(model) ? model.toLowerCase() : model,
  );
  return readSettings(text, FORMAT, VERSION, t.type({ pads })).pads;
}

export function loadCalibration(text: string | Uint8Array): Result<Calibration> {
  return attempt(() => readCalibration(text));
}

export const calibrationFormat: SettingFormat<Calibration, Calibration> = {
  key: FORMAT,
  empty: () => ({}),
  read: readCalibration,
  write: saveCalibration,
  merge(...versions) {
    const [base, ours, stored] = versions.map((version) => Object.entries(version));
    return Object.fromEntries(mergeEntries(base, ours, stored, ([model]) => model));
  },
};

/** Keeps a calibration under `key`, by default `'marblepad-calibration'`. It throws without a `game`. */
export function calibrationStore(options: StoreOptions = {}): Store<Calibration> {
  return createStore('calibrationStore', options, calibrationFormat);
}
