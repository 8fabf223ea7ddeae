import { isPlanar } from '../core/controls/control-kind.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';
import { COMMAND } from './commands.js';
import { cancelReason, phase } from './event-shapes.js';

// People edit JSON Lines. A field in another letter case is read as ours, so that nothing is dropped.

type Fields = Record<string, unknown>;

function rename(fields: Fields, from: string, to: string): void {
  fields[to] = fields[from];
  delete fields[from];
}

/** For a line that is no event, and so keeps only our fields. `onSkip` hears of the others. */
export function respellFields(
  fields: Fields,
  line: string,
  known: readonly string[],
  onSkip?: (part: string) => void,
): void {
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
  ['phase', (value): boolean => phase.is(String(value).toLowerCase())],
  ['cancelled', (value): boolean => cancelReason.is(String(value).toLowerCase())],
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
