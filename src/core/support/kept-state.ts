import { DataError, printable, quote } from './result.js';
import { isLeftOut, MAX_WORLD_DEPTH, partsIn, Shapes } from './world-parts.js';

/** One field of a state: how deep it is, its key or index, and its value in words. */
type Field = readonly [depth: number, key: string | number, text: string];

/** An object that an earlier field holds too. */
const AGAIN = 'an object seen before';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'function'
    ? 'a function'
    : typeof value === 'bigint'
      ? `${value}n`
      : String(value);
}

/** Every field that a checksum covers, each object before its contents. */
function fieldsOf(state: unknown): Field[] {
  const [fields, seen, shapes] = [[] as Field[], new Set<object>(), new Shapes()];
  const pending: [number, string | number, unknown][] = [[0, '', state]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [depth, key, value] = next;
    const isObject = typeof value === 'object' && value !== null;
    if (!isObject || seen.has(value)) {
      fields.push([depth, key, isObject ? AGAIN : describe(value)]);
      continue;
    }
    seen.add(value);
    const { mark, values, shape } = partsIn(value, shapes);
    if (mark) fields.push([depth, key, shape ? 'an object' : 'a list']);
    for (let index = values.length - 1; index >= 0; index--) {
      const at = shape ? shape.order[index] : index;
      if (!mark) pending.push([depth, key, values[at]]);
      else if (!shape || !isLeftOut(values[at]))
        pending.push([depth + 1, shape ? shape.keys[at] : at, values[at]]);
    }
  }
  return fields;
}

/**
 * A state as text, for `tape.checksum(tick, world, keptState(world))`. With it, a replay that
 * differs can name the field. It is about as large as the state's JSON, so keep few.
 */
export const keptState = (state: unknown): string => JSON.stringify(fieldsOf(state));

const isField = (field: unknown): field is Field =>
  Array.isArray(field) &&
  Number.isInteger(field[0]) &&
  field[0] >= 0 &&
  field[0] <= MAX_WORLD_DEPTH &&
  typeof field[2] === 'string';

function parseFields(kept: string): Field[] {
  try {
    const fields: unknown = JSON.parse(kept);
    if (Array.isArray(fields) && fields.every(isField)) return fields;
  } catch {
    // It is refused below.
  }
  throw new DataError('invalid', 'The state beside a checksum was not made by keptState.');
}

const stepOf = (key: Field[1]): string =>
  typeof key === 'number' ? `[${key}]` : /^[\w$]{1,80}$/.test(key) ? `.${key}` : `[${quote(key)}]`;

const short = (text: string): string =>
  printable(text.length > 80 ? `${text.slice(0, 79)}…` : text);

/** "entities[12].vx was 1.5, and is 1.25", for the first field in which two kept states differ. */
export function differingField(before: string, after: string): string | undefined {
  const [old, now] = [parseFields(before), parseFields(after)];
  const path: Field[1][] = [];
  const tell = ([depth, key]: Field, was = 'missing', is = 'missing'): string => {
    const name = depth
      ? [...path.slice(1, depth), key].map(stepOf).join('').replace(/^\./, '')
      : 'The state';
    return `${name} was ${short(was)}, and is ${short(is)}`;
  };
  const pastContents = (fields: Field[], at: number): number => {
    const [depth] = fields[at];
    while (fields.at(++at) && fields[at][0] > depth);
    return at;
  };
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    const [a, b] = [old.at(i), now.at(j)];
    if (!a || !b || a[0] !== b[0] || a[1] !== b[1]) {
      const isGone = a && (!b || a[0] > b[0] || (a[0] === b[0] && a[1] < b[1]));
      return isGone ? tell(a, a[2]) : tell(b!, undefined, b![2]);
    }
    path[a[0]] = a[1];
    // A checksum does not tell a shared object from an equal copy.
    if (a[2] === AGAIN || b[2] === AGAIN) [i, j] = [pastContents(old, i), pastContents(now, j)];
    else if (a[2] === b[2]) [i, j] = [i + 1, j + 1];
    else return tell(a, a[2], b[2]);
  }
  return undefined;
}
