// What a checksum covers of one object. It runs none of the game's code but `toJSON`.

import { coveredFunction } from './methods.js';
import { typeOf, type ObjectType } from './object-type.js';

export const MAX_WORLD_DEPTH = 100_000;

/** `depth` counts the objects on the way to one, itself included. */
export function checkDepth(depth: number): void {
  if (depth > MAX_WORLD_DEPTH)
    throw new RangeError(`The state is nested over ${MAX_WORLD_DEPTH} deep.`);
}

export interface Contents {
  /** The built-in type, such as `Object` or `Map`. */
  readonly tag: string;
  /** The items of a list, a set or a map, followed by the value of each field. */
  readonly values: ArrayLike<unknown>;
  /** The names of the fields, sorted. A result such as that of `toJSON()` counts as a field. */
  readonly names: readonly string[];
}

/** A placeholder for a value that no checksum can cover. The walk refuses it, with its path. */
class Unreadable {
  constructor(readonly problem: string) {}
}

type Field = [name: string, value: unknown];
type AnyObject = Record<string | symbol, unknown>;

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' ? value !== null : typeof value === 'function';

const hasToJson = (object: object): object is { toJSON(): unknown } =>
  typeof (object as AnyObject).toJSON === 'function';

/** Why the object's state cannot be read, if it cannot. */
export function problemWith(object: object, type?: ObjectType): string | undefined {
  if (object instanceof Unreadable) return object.problem;
  if (typeof object === 'function') return hasToJson(object) ? undefined : 'is a function';
  const { problem } = type ?? typeOf(object);
  return problem && !Object.hasOwn(object, 'toJSON') ? problem : undefined;
}

/** The hidden keys of an error or a function, such as `stack`, differ between engines. */
function keysOf(object: object, tag: string): (string | symbol)[] {
  if (tag === 'Error' || typeof object === 'function') return Object.keys(object);
  const symbols = Object.getOwnPropertySymbols(object);
  if (!tag.endsWith('Array')) return [...Object.getOwnPropertyNames(object), ...symbols];
  // Listing the keys of a long array is slow, and few arrays have any but their indexes.
  const list = object as unknown[];
  const mayHaveHoles = tag === 'Array' && list.includes(undefined);
  if (Object.values(list).length === list.length && !mayHaveHoles) return symbols;
  return [...Object.keys(list).filter((key) => String(Number(key) >>> 0) !== key), ...symbols];
}

function inheritedFields(object: object): Field[] {
  const fields: Field[] = [];
  for (const key in object) {
    const value = Object.hasOwn(object, key) ? undefined : (object as AnyObject)[key];
    if (value !== undefined && typeof value !== 'function') fields.push([key, value]);
  }
  return fields;
}

function fieldsOf(object: object, type: ObjectType): Field[] {
  // An object that was made with its own toJSON shares its variables with its other functions.
  const hasOwnToJson = Object.hasOwn(object, 'toJSON');
  const fields: Field[] = [];
  for (const key of keysOf(object, type.tag)) {
    const name = String(key);
    const property = Object.getOwnPropertyDescriptor(object, key)!;
    let value: unknown = property.value;
    if (property.get) value = hasOwnToJson ? undefined : new Unreadable('is a getter');
    else if (typeof value === 'function' && !hasToJson(value))
      value = hasOwnToJson ? undefined : coveredFunction(value as () => void, name, object, type);
    if (value !== undefined) fields.push([name, value]);
  }
  if (type.inheritsData) fields.push(...inheritedFields(object));
  return fields;
}

/** What a built-in object keeps outside its fields. A subclass's own iterator is never run. */
function innerState(object: object, tag: string, fields: Field[]): ArrayLike<unknown> {
  if (tag === 'Object') return [];
  if (tag.endsWith('Array')) return object as unknown[];
  if (tag.endsWith('Buffer')) return new Uint8Array(object as ArrayBuffer);
  if (ArrayBuffer.isView(object))
    return new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
  if (tag === 'Map' || tag === 'Set') {
    const { prototype } = tag === 'Map' ? Map : Set;
    const iterate: (this: object) => Iterable<unknown> = prototype[Symbol.iterator];
    // A reactive proxy of a map is no map to that function.
    const isSubclass = Object.getPrototypeOf(object) !== prototype;
    return [...(isSubclass ? iterate.call(object) : (object as Iterable<unknown>))];
  }
  const isText = tag === 'RegExp' || tag === 'Error';
  fields.push(
    isText ? ['toString()', (object as Error).toString()] : ['valueOf()', object.valueOf()],
  );
  return [];
}

/** Entities have few sets of keys, so each set is sorted once. */
class FieldOrders {
  private readonly byFirstName = new Map<
    string,
    { given: string[]; names: string[]; order: number[] }[]
  >();

  of(fields: readonly Field[]): { readonly names: string[]; readonly order: number[] } {
    const first = fields[0][0];
    let alike = this.byFirstName.get(first);
    if (!alike) this.byFirstName.set(first, (alike = []));
    for (const known of alike) {
      const { given } = known;
      if (given.length === fields.length && given.every((name, at) => name === fields[at][0]))
        return known;
    }
    const given = fields.map(([name]) => name);
    const order = [...given.keys()].sort((a, b) => +(given[a] > given[b]) - +(given[a] < given[b]));
    const made = { given, order, names: order.map((at) => given[at]) };
    if (alike.length < 16) alike.push(made);
    return made;
  }
}

/** Gives an object's contents, or why they cannot be read. */
export type ContentsReader = (object: object) => Contents | string;

/** Makes a reader for one walk through a world. */
export function contentsReader(): ContentsReader {
  const orders = new FieldOrders();
  return (object) => {
    const type = typeOf(object);
    const problem = problemWith(object, type);
    if (problem) return problem;
    const { tag } = type;
    // Node's Buffer and Date have a toJSON that adds nothing to what is read anyway.
    const callsToJson = hasToJson(object) && tag !== 'Date' && !ArrayBuffer.isView(object);
    const fields = fieldsOf(object, type);
    if (callsToJson) fields.push(['toJSON()', object.toJSON()]);
    else if (tag === 'Object' && fields.length === 0 && Symbol.iterator in object)
      return 'is iterable, but keeps its items out of sight';
    const items = innerState(object, tag, fields);
    if (fields.length === 0) return { tag, values: items, names: [] };
    const { names, order } = orders.of(fields);
    const values = order.map((at) => fields[at][1]);
    return { tag, values: items.length > 0 ? [...Array.from(items), ...values] : values, names };
  };
}

/** The index or the name of one of the values. */
export const keyAt = ({ values, names }: Contents, index: number): number | string =>
  names[index - (values.length - names.length)] ?? index;
