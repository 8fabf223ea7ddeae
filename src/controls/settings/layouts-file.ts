import * as t from 'io-ts';
import { controlSpeller } from '../../core/controls/control-names.js';
import { checkLayoutSpec, type PadLayoutSpec } from '../../core/hardware/pad-layout.js';
import { convert, finiteNumber, wholeNumber } from '../../core/support/decode.js';
import { mergeEntries } from './merge-entries.js';
import { readSettings, recordOf, writeSettings } from './settings-json.js';
import type { SettingFormat } from './store.js';

const FORMAT = 'marblepad-layouts';
const VERSION = 1;

function readLayouts(text: string): PadLayoutSpec[] {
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
  const speller = controlSpeller();
  const controls = recordOf(source, (name) => speller.spell(name) ?? name);
  const fields = t.intersection([
    t.type({ vendor: index, controls }, 'a vendor and controls'),
    t.partial({ product: index, id: t.string, unmappedOnly: t.boolean, hat: index }),
  ]);
  const layout = convert(fields, ({ unmappedOnly, ...given }) => {
    const spec = { ...given, ...(!unmappedOnly && { overridesBrowser: true }) };
    checkLayoutSpec(spec);
    return spec;
  });
  const file = t.type({ layouts: t.array(layout, 'a list') });
  return readSettings(text, FORMAT, VERSION, file).layouts;
}

/** In the file, a layout overrides the browser's unless it says `unmappedOnly`. */
const storedLayout = ({ overridesBrowser, ...spec }: PadLayoutSpec): object =>
  overridesBrowser ? spec : { ...spec, unmappedOnly: true };

/** The layouts of the pads that the player has set up. */
export const layoutsFormat: SettingFormat<readonly PadLayoutSpec[], readonly PadLayoutSpec[]> = {
  key: FORMAT,
  empty: () => [],
  read: readLayouts,
  write: (layouts) => writeSettings(FORMAT, VERSION, { layouts: layouts.map(storedLayout) }),
  merge: (base, ours, stored) =>
    mergeEntries(base, ours, stored, ({ vendor, product, id }) => `${vendor} ${product} ${id}`),
};
