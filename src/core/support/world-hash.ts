export const HASH_SEED = 0x811c9dc5;

/** One step of 32-bit FNV-1a. Each step is reversible, so one changed unit always shows. */
export const mix = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193) >>> 0;

const MAX_DEPTH = 100_000;

function mixText(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  // Beyond any UTF-16 unit, so that it marks the end.
  return mix(hash, 0x10000);
}

const mixPrimitive = (hash: number, value: unknown): number =>
  typeof value === 'function' ? hash : mixText(mixText(hash, typeof value), String(value));

/** A mark for the kind of object, and then its items, or its keys and values. */
function* partsOf(object: object): Generator<unknown> {
  const { toJSON } = object as { toJSON?: unknown };
  if (object instanceof ArrayBuffer) yield* partsOf(new Uint8Array(object));
  else if (object instanceof DataView) {
    yield* partsOf(new Uint8Array(object.buffer, object.byteOffset, object.byteLength));
  } else if (Symbol.iterator in object) {
    yield '[';
    yield* object as Iterable<unknown>;
  } else if (typeof toJSON === 'function') yield toJSON.call(object);
  else {
    yield '{';
    for (const key of Object.keys(object).sort()) {
      const value = (object as Record<string, unknown>)[key];
      if (value !== undefined && typeof value !== 'function') yield* [key, value];
    }
  }
}

interface Visit {
  readonly object?: object;
  readonly parts: Iterator<unknown>;
  hash: number;
}

/**
 * A fingerprint of a game's state, the same in every engine and for any order of keys. It visits
 * each object once and does not recurse, since a game's entities refer to each other.
 */
export function hashWorld(state: unknown): number {
  /** A finished object's hash, or minus the depth of one that is still being visited. */
  const known = new Map<object | undefined, number>();
  const visits: Visit[] = [{ parts: [state].values(), hash: HASH_SEED }];
  for (;;) {
    const visit = visits[visits.length - 1];
    const part = visit.parts.next();
    const value: unknown = part.value;
    if (part.done) {
      visits.pop();
      const parent = visits.at(-1);
      if (!parent) return visit.hash;
      known.set(visit.object, visit.hash);
      parent.hash = mixText(parent.hash, `#${visit.hash}`);
    } else if (typeof value !== 'object' || value === null) {
      visit.hash = mixPrimitive(visit.hash, value);
    } else if (known.has(value)) {
      visit.hash = mixText(visit.hash, `#${known.get(value)}`);
    } else {
      if (visits.length > MAX_DEPTH)
        throw new RangeError(`The state is nested over ${MAX_DEPTH} deep.`);
      known.set(value, -visits.length);
      visits.push({ object: value, parts: partsOf(value), hash: HASH_SEED });
    }
  }
}
