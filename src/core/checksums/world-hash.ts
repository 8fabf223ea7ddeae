import { checkDepth, contentsReader, isObject, keyAt, type Contents } from './contents.js';
import { uncoverable } from './field-path.js';

// Tapes store this hash. Whatever changes its result needs a new HASH_VERSION.

// Each value starts with a mark of its type.
const WHOLE = 1;
const FLOAT = 2;
const TEXT = 3;
const OTHER = 4;
const INNER = 5;
const CYCLE = 6;

/** One round of MurmurHash3. It is reversible, so one changed word always shows. */
function mix(hash: number, word: number): number {
  const spread = Math.imul(word, 0xcc9e2d51);
  const mixed = hash ^ Math.imul((spread << 15) | (spread >>> 17), 0x1b873593);
  return (Math.imul((mixed << 13) | (mixed >>> 19), 5) + 0xe6546b64) | 0;
}

function mixText(start: number, text: string): number {
  let hash = mix(start, text.length);
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function mixPrimitive(hash: number, value: unknown): number {
  if (typeof value === 'string') return mixText(mix(hash, TEXT), value);
  // Engines differ in the bits of NaN, so it goes by its name.
  if (typeof value !== 'number' || Number.isNaN(value))
    return mixText(mix(hash, OTHER), String(value));
  if ((value | 0) === value) return mix(mix(hash, WHOLE), value);
  float.setFloat64(0, value);
  return mix(mix(mix(hash, FLOAT), float.getInt32(0)), float.getInt32(4));
}

/** One object on the way from the root. */
interface Visit {
  readonly object: object;
  readonly contents: Contents;
  /** Of the next value to mix in. */
  index: number;
  hash: number;
}

function visitOf(object: object, contents: Contents): Visit {
  let hash = mix(mixText(0, contents.tag), contents.values.length);
  for (const name of contents.names) hash = mixText(hash, name);
  return { object, contents, index: 0, hash };
}

/** Mixes in values up to the next object, which it returns. */
function advance(visit: Visit): object | undefined {
  const { values } = visit.contents;
  while (visit.index < values.length) {
    const value = values[visit.index++];
    if (isObject(value)) return value;
    visit.hash = mixPrimitive(visit.hash, value);
  }
  return undefined;
}

/**
 * A fingerprint of a game's world, the same in every engine and for any order of keys. It does not
 * recurse, and reads each object once, since a game's entities refer to each other.
 */
export function hashWorld(world: unknown): number {
  const contentsOf = contentsReader();
  /** A finished object's hash, or minus the depth of one that is still being visited. */
  const known = new Map<object, number>();
  const path = [visitOf([], { tag: '', values: [world], names: [] })];
  for (;;) {
    const visit = path[path.length - 1];
    const inner = advance(visit);
    const seen = inner && known.get(inner);
    if (!inner) {
      path.pop();
      if (path.length === 0) return visit.hash >>> 0;
      const parent = path[path.length - 1];
      known.set(visit.object, visit.hash >>> 0);
      parent.hash = mix(mix(parent.hash, INNER), visit.hash);
    } else if (seen !== undefined) {
      visit.hash = mix(mix(visit.hash, seen < 0 ? CYCLE : INNER), seen);
    } else {
      checkDepth(path.length);
      const contents = contentsOf(inner);
      if (typeof contents === 'string') {
        const keys = path.slice(1).map((outer) => keyAt(outer.contents, outer.index - 1));
        throw uncoverable(keys, contents);
      }
      known.set(inner, -path.length);
      path.push(visitOf(inner, contents));
    }
  }
}
