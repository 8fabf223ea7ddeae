import { isPlanar } from '../core/controls/control-kind.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';
import { COMMAND } from './commands.js';

// People edit JSON Lines. A field in another letter case is read as ours, so that nothing is dropped.

type Fields = Record<string, unknown>;

const HEADER = [
  'format',
  'version',
  'startup',
  'startupHex',
  'customNames',
  'fps',
  'notes',
  'actions',
  'rules',
];

function rename(fields: Fields, from: string, to: string): void {
  fields[to] = fields[from];
  delete fields[from];
}

export function respellHeader(fields: Fields): void {
  for (const given of Object.keys(fields).filter((key) => !HEADER.includes(key))) {
    const absent = HEADER.filter((name) => !(name in fields));
    const name = absent.find((each) => each.toLowerCase() === given.toLowerCase());
    const hint = didYouMean(given, absent, given.length > 5 ? 2 : 1);
    if (name) rename(fields, given, name);
    else if (hint)
      throw new DataError('invalid', `${quote(given)} is not a field of the header.${hint}`);
  }
}

const isOneOf =
  (...names: string[]) =>
  (value: unknown): boolean =>
    names.includes(String(value).toLowerCase());
const always = (): boolean => true;
const hasNo =
  (name: string) =>
  (_: unknown, fields: Fields): boolean =>
    !(name in fields);
const hasPlane = (_: unknown, { control }: Fields): boolean =>
  typeof control === 'string' && isPlanar(control);

/** Events may have fields of their own, so each of ours is recognised only where it makes sense. */
const RECOGNISED = /* @__PURE__ */ new Map<string, (value: unknown, fields: Fields) => boolean>([
  ['time', always],
  ['value', always],
  ['device', hasNo('action')],
  ['control', hasNo('action')],
  ['action', hasNo('control')],
  ['duration', hasNo('time')],
  ['incomplete', hasNo('time')],
  ['tick', hasNo('value')],
  ['checksum', hasNo('value')],
  ['hashVersion', hasNo('value')],
  ['state', hasNo('value')],
  ['phase', isOneOf('press', 'release', 'change', 'hold')],
  ['cancelled', isOneOf('blur', 'unplug', 'rebind', 'layer', 'chord', 'playback')],
  ['delta', hasPlane],
  ['x', hasPlane],
  ['y', hasPlane],
  ['id', (_, { control }): boolean => control === 'PadConnected' || control === COMMAND],
]);

export function respellLine(fields: Fields): void {
  for (const given in fields) {
    if (RECOGNISED.has(given)) continue;
    const name = given
      .toLowerCase()
      .replace(/^canceled$/, 'cancelled')
      .replace(/^hashversion$/, 'hashVersion');
    if (!(name in fields) && RECOGNISED.get(name)?.(fields[given], fields))
      rename(fields, given, name);
  }
}
