import { DataError, printable } from '../support/result.js';
import {
  checkDepth,
  contentsReader,
  isObject,
  keyAt,
  MAX_WORLD_DEPTH,
  type ContentsReader,
} from './contents.js';
import { fieldPath, uncoverable, type Key } from './field-path.js';

/** One field of a state: how deep it is, its key or index, and its value in words. */
type Field = readonly [depth: number, key: Key, text: string];

/** An object that an earlier field holds too. */
const SEEN_BEFORE = 'an object seen before';

const TAG_WORDS: Partial<Record<string, string>> = { Object: 'an object', Array: 'a list' };

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'bigint' ? `${value}n` : String(value);
}

/** Every field that a checksum covers, each object before its contents, as text. */
export function keptWith(contentsOf: ContentsReader, state: unknown): string {
  const fields: Field[] = [];
  const seen = new Set<object>();
  const path: Key[] = [];
  const pending: [depth: number, key: Key, value: unknown][] = [[0, '', state]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [depth, key, value] = next;
    if (!isObject(value) || seen.has(value)) {
      fields.push([depth, key, isObject(value) ? SEEN_BEFORE : describe(value)]);
      continue;
    }
    checkDepth(depth + 1);
    seen.add(value);
    path[depth] = key;
    const contents = contentsOf(value);
    if (typeof contents === 'string') throw uncoverable(path.slice(1, depth + 1), contents);
    const { tag, values } = contents;
    // Without a tag, the one value takes the object's place.
    if (!tag) pending.push([depth, key, values[0]]);
    else {
      fields.push([depth, key, TAG_WORDS[tag] ?? `${/^[AEI]/.test(tag) ? 'an' : 'a'} ${tag}`]);
      for (let index = values.length - 1; index >= 0; index--)
        pending.push([depth + 1, keyAt(contents, index), values[index]]);
    }
  }
  return JSON.stringify(fields);
}

/**
 * A state as text, for `tape.checksum(tick, world, keptState(world))`. With it, a replay that
 * differs can name the field. It is about as large as the state's JSON, so keep few.
 */
export const keptState = (state: unknown): string => keptWith(contentsReader(), state);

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

/** Items come before fields. */
const comesBefore = (a: Key, b: Key): boolean =>
  typeof a === typeof b ? a < b : typeof a === 'number';

const truncate = (text: string): string =>
  printable(text.length > 80 ? `${text.slice(0, 79)}…` : text);

/** "entities[12].vx was 1.5, and is 1.25", for each field in which two kept states differ. */
export function* differingFields(before: string, after: string): Generator<string, undefined> {
  const [old, now] = [parseFields(before), parseFields(after)];
  const path: Key[] = [];
  const describeChange = ([depth, key]: Field, was = 'missing', is = 'missing'): string => {
    const name = fieldPath(depth ? [...path.slice(1, depth), key] : []);
    return `${name} was ${truncate(was)}, and is ${truncate(is)}`;
  };
  const pastContents = (fields: Field[], at: number): number => {
    const [depth] = fields[at];
    while (fields.at(++at) && fields[at][0] > depth);
    return at;
  };
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    const [a, b] = [old.at(i), now.at(j)];
    if (!a || !b || a[0] !== b[0] || a[1] !== b[1]) {
      const isGone = a && (!b || a[0] > b[0] || (a[0] === b[0] && comesBefore(a[1], b[1])));
      yield isGone ? describeChange(a, a[2]) : describeChange(b!, undefined, b![2]);
      if (isGone) i = pastContents(old, i);
      else j = pastContents(now, j);
    } else if (a[2] === b[2] && a[2] !== SEEN_BEFORE) {
      path[a[0]] = a[1];
      [i, j] = [i + 1, j + 1];
    } else {
      // A checksum does not tell a shared object from an equal copy.
      if (a[2] !== SEEN_BEFORE && b[2] !== SEEN_BEFORE) yield describeChange(a, a[2], b[2]);
      [i, j] = [pastContents(old, i), pastContents(now, j)];
    }
  }
}

export const differingField = (before: string, after: string): string | undefined =>
  differingFields(before, after).next().value;
