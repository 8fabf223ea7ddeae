import * as t from 'io-ts';
import { controlSpeller } from '../../core/controls/control-names.js';
import { padLayout, type PadLayoutSpec } from '../../core/hardware/pad-layout.js';
import { decodeOrThrow, finiteNumber, wholeNumber } from '../../core/support/decode.js';
import { DataError, messageOf, printable } from '../../core/support/result.js';
import { mergeEntries } from './merge-entries.js';
import { readSettings } from './settings-json.js';
import type { SettingFormat } from './store.js';

const FORMAT = 'marblepad-layouts';
const VERSION = 1;

function loadLayouts(text: string): PadLayoutSpec[] {
  const [index, level] = [wholeNumber(), finiteNumber('a number')];
  const source = t.union(
    [
      t.intersection([
        t.type({ axis: index }),
        t.partial({ invert: t.boolean, rest: level, full: level }),
      ]),
      t.type({ button: index }),
      t.type({ trigger: index }),
    ],
    'a button, an axis or a trigger',
  );
  const layout = t.intersection([
    t.type({ vendor: index, controls: t.record(t.string, source) }),
    t.partial({ product: index, id: t.string, unmappedOnly: t.boolean, hat: index }),
  ]);
  const { layouts } = decodeOrThrow(
    t.type({ layouts: t.array(layout) }),
    readSettings(text, FORMAT, VERSION),
  );
  const speller = controlSpeller();
  return layouts.map(({ unmappedOnly, ...given }, at) => {
    const controls = Object.entries(given.controls).map(
      ([name, place]) => [speller.spell(name) ?? name, place] as const,
    );
    const spec = {
      ...given,
      ...(!unmappedOnly && { overridesBrowser: true }),
      controls: Object.fromEntries(controls),
    };
    try {
      padLayout(spec);
    } catch (error) {
      throw new DataError('invalid', `layouts[${at}]: ${printable(messageOf(error))}`);
    }
    return spec;
  });
}

/** In the file, a layout overrides the browser's unless it says `unmappedOnly`. */
const storedLayout = ({ overridesBrowser, ...spec }: PadLayoutSpec): object =>
  overridesBrowser ? spec : { ...spec, unmappedOnly: true };

/** The layouts that the player has taught. */
export const layoutsFormat: SettingFormat<readonly PadLayoutSpec[], readonly PadLayoutSpec[]> = {
  key: FORMAT,
  empty: () => [],
  read: loadLayouts,
  write: (layouts) =>
    `${JSON.stringify({ format: FORMAT, version: VERSION, layouts: layouts.map(storedLayout) }, null, 2)}\n`,
  merge: (base, ours, stored) =>
    mergeEntries(base, ours, stored, ({ vendor, product, id }) => `${vendor} ${product} ${id}`),
};
