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

/** Fixes the letter case of the `known` fields in a line that is not an event. The others go to `onSkip`. */
export function normaliseFields(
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
const hasPlanarControl = (_: unknown, { control }: Fields): boolean =>
  typeof control === 'string' && isPlanar(control);

/** Events may have fields of their own, so each of ours is recognised only where it makes sense. */
const BUILT_IN_FIELDS = /* @__PURE__ */ new Map<
  string,
  (value: unknown, fields: Fields) => boolean
>([
  ['time', always],
  ['value', always],
  ['device', hasNo('action')],
  ['control', hasNo('action')],
  ['action', hasNo('control')],
  ['duration', hasNo('time')],
  ['checksum', hasNo('value')],
  ['phase', (value): boolean => phase.is(String(value).toLowerCase())],
  ['cancelled', (value): boolean => cancelReason.is(String(value).toLowerCase())],
  ['delta', hasPlanarControl],
  ['x', hasPlanarControl],
  ['y', hasPlanarControl],
  ['id', (_, { control }): boolean => control === 'PadConnected' || control === COMMAND],
]);

/** The built-in field that `given` is read as, if it is another spelling of one. */
export function builtInFieldFor(given: string, fields: Fields): string | undefined {
  if (BUILT_IN_FIELDS.has(given)) return undefined;
  // These two take few values, so a value tells that a near miss, such as "canceled", is ours.
  const isMeant = (name: string): boolean =>
    BUILT_IN_FIELDS.get(name)!(fields[given], fields) && !!didYouMean(given, [name], 1);
  const name = ['phase', 'cancelled'].find(isMeant) ?? given.toLowerCase();
  return !(name in fields) && BUILT_IN_FIELDS.get(name)?.(fields[given], fields) ? name : undefined;
}

export function normaliseEventFields(fields: Fields, customNames: ReadonlySet<string>): void {
  for (const given in fields) {
    const name = builtInFieldFor(given, fields);
    if (name && !customNames.has(given)) rename(fields, given, name);
  }
}
