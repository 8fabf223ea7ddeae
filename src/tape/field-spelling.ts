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

const FIELDS = {
  header: HEADER,
  checksum: ['time', 'tick', 'checksum', 'hashVersion', 'state'],
  'last line': ['duration', 'incomplete'],
};

function rename(fields: Fields, from: string, to: string): void {
  fields[to] = fields[from];
  delete fields[from];
}

/** For a line that is no event, and so keeps only our fields. `onSkip` hears of the others. */
export function respellFields(
  fields: Fields,
  line: keyof typeof FIELDS,
  onSkip?: (part: string) => void,
): void {
  const known = FIELDS[line];
  for (const given in fields) {
    if (known.includes(given)) continue;
    const absent = known.filter((name) => !(name in fields));
    const name = absent.find((each) => each.toLowerCase() === given.toLowerCase());
    const hint = didYouMean(given, absent, given.length > 5 ? 2 : 1);
    if (name) rename(fields, given, name);
    else if (hint)
      throw new DataError('invalid', `${quote(given)} is not a field of the ${line}.${hint}`);
    else onSkip?.(`the field ${quote(given)} of the ${line}`);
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
  ['checksum', hasNo('value')],
  ['phase', isOneOf('press', 'release', 'change', 'hold')],
  ['cancelled', isOneOf('blur', 'unplug', 'rebind', 'layer', 'chord', 'playback')],
  ['delta', hasPlane],
  ['x', hasPlane],
  ['y', hasPlane],
  ['id', (_, { control }): boolean => control === 'PadConnected' || control === COMMAND],
]);

/** The field of ours that `given` is read as, if it is another spelling of one. */
export function ourSpellingOf(given: string, fields: Fields): string | undefined {
  if (RECOGNISED.has(given)) return undefined;
  // These two take few values, so a value tells that a near miss, such as "canceled", is ours.
  const isMeant = (name: string): boolean =>
    RECOGNISED.get(name)!(fields[given], fields) && !!didYouMean(given, [name], 1);
  const name = ['phase', 'cancelled'].find(isMeant) ?? given.toLowerCase();
  return !(name in fields) && RECOGNISED.get(name)?.(fields[given], fields) ? name : undefined;
}

export function respellLine(fields: Fields, customNames: ReadonlySet<string>): void {
  for (const given in fields) {
    const name = ourSpellingOf(given, fields);
    if (name && !customNames.has(given)) rename(fields, given, name);
  }
}
