// What of a game's state counts, for checksums and for naming the field that differs.

export const MAX_WORLD_DEPTH = 100_000;

/** An object's contents: a list, the result of `toJSON`, or values under keys. */
export interface Parts {
  readonly mark: '[' | '{' | '';
  readonly values: readonly unknown[];
  readonly shape: Shape | undefined;
}

/** An object's keys as it lists them, and their positions in alphabetical order. */
interface Shape {
  readonly keys: readonly string[];
  readonly order: readonly number[];
}

/** Entities have few shapes, so each is sorted once. */
export class Shapes {
  private readonly byFirstKey = new Map<string, Shape[]>();

  of(keys: readonly string[]): Shape {
    let alike = this.byFirstKey.get(keys[0]);
    if (!alike) this.byFirstKey.set(keys[0], (alike = []));
    for (const shape of alike) {
      let same = shape.keys.length === keys.length ? 0 : NaN;
      while (same < keys.length && shape.keys[same] === keys[same]) same++;
      if (same === keys.length) return shape;
    }
    const shape = { keys, order: [...keys.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : 1)) };
    if (alike.length < 16) alike.push(shape);
    return shape;
  }
}

export function partsIn(object: object, shapes: Shapes): Parts {
  if (Symbol.iterator in object) {
    return {
      mark: '[',
      values: Array.isArray(object) ? object : [...(object as Iterable<unknown>)],
      shape: undefined,
    };
  }
  if (object instanceof ArrayBuffer) return partsIn(new Uint8Array(object), shapes);
  if (object instanceof DataView)
    return partsIn(new Uint8Array(object.buffer, object.byteOffset, object.byteLength), shapes);
  const { toJSON } = object as { toJSON?: unknown };
  if (typeof toJSON === 'function')
    return { mark: '', values: [toJSON.call(object)], shape: undefined };
  return { mark: '{', values: Object.values(object), shape: shapes.of(Object.keys(object)) };
}

/** A field that holds one of these is as good as absent. */
export const isLeftOut = (value: unknown): boolean =>
  value === undefined || typeof value === 'function';
