import * as t from 'io-ts';
import { controlSpeller, type ControlSpeller } from '../../core/controls/control-names.js';
import { hasRange, type AxisRange, type Calibration } from '../../core/hardware/calibration.js';
import { attempt } from '../../core/support/attempt.js';
import { decodeOrThrow, finiteNumber } from '../../core/support/decode.js';
import { DataError, orThrow, quote, type Result } from '../../core/support/result.js';
import { mergeEntries } from './merge-entries.js';
import { readSettings } from './settings-json.js';
import { createStore, type SettingFormat, type Store, type StoreOptions } from './store.js';

const FORMAT = 'marblepad-calibration';
const VERSION = 1;

/** Readable, versioned JSON. */
export function saveCalibration(calibration: Calibration): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, pads: calibration }, null, 2)}\n`;
}

function readAxes(data: unknown, path: string, speller: ControlSpeller): Calibration[string] {
  const level = finiteNumber('a number from -1 to 1', (value) => Math.abs(value) <= 1);
  const codec = t.type({ min: level, centre: level, max: level }, 'min, centre and max');
  const axes: Record<string, AxisRange> = {};
  for (const [name, given] of Object.entries(decodeOrThrow(t.UnknownRecord, data, path))) {
    const axis = speller.spell(name);
    if (!axis) throw new DataError('invalid', `${path}: ${speller.complain(name)}`);
    if (!hasRange(axis)) {
      throw new DataError('invalid', `${path}: ${axis} is not an axis or a trigger.`);
    }
    if (axis in axes) throw new DataError('invalid', `${path}: ${axis} is listed twice.`);
    const { min, centre, max } = decodeOrThrow(codec, given, `${path}.${axis}`);
    if (min > centre || centre > max || min === max) {
      throw new DataError(
        'invalid',
        `${path}.${axis}: min, centre and max must be in rising order.`,
      );
    }
    axes[axis] = { min, centre, max };
  }
  return axes;
}

export function loadCalibration(text: string | Uint8Array): Result<Calibration> {
  return attempt(() => {
    const { pads } = decodeOrThrow(
      t.type({ pads: t.UnknownRecord }),
      readSettings(text, FORMAT, VERSION),
    );
    const speller = controlSpeller();
    return Object.fromEntries(
      Object.entries(pads).map(([model, axes]) => [
        /^[\da-f]{4}:[\da-f]{4}$/i.test(model) ? model.toLowerCase() : model,
        readAxes(axes, `pads[${quote(model)}]`, speller),
      ]),
    );
  });
}

export const calibrationFormat: SettingFormat<Calibration, Calibration> = {
  key: FORMAT,
  empty: () => ({}),
  read: (text) => orThrow(loadCalibration(text)),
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
