import { END, HASH_SEED, mixSigned, mixText } from './fnv.js';
import { mixNumber } from './mix-number.js';
import { isLeftOut, MAX_WORLD_DEPTH, partsIn, Shapes, type Parts } from './world-parts.js';

const NUMBER_SIGN = 35;

const mixThree = (hash: number, a: number, b: number, c: number): number =>
  mixSigned(mixSigned(mixSigned(hash, a), b), c);

// Each value is preceded by the name of its type. These two spell "string" and "number".
const mixString = (hash: number, text: string): number =>
  mixText(mixSigned(mixThree(mixThree(hash, 115, 116, 114), 105, 110, 103), END), text);
const mixNumberType = (hash: number): number =>
  mixSigned(mixThree(mixThree(hash, 110, 117, 109), 98, 101, 114), END);

function mixPrimitive(hash: number, value: unknown): number {
  if (typeof value === 'number') return mixNumber(mixNumberType(hash), value);
  if (typeof value === 'string') return mixString(hash, value);
  return typeof value === 'function' ? hash : mixText(mixText(hash, typeof value), String(value));
}

/** One object on the way from the root. */
interface Visit {
  readonly object: object;
  readonly parts: Parts;
  index: number;
  hash: number;
}

/** Mixes in parts up to the next object, which it returns. */
function advance(visit: Visit): object | undefined {
  const { shape, values } = visit.parts;
  let { hash, index } = visit;
  let inner: object | undefined;
  for (; index < values.length && !inner; index++) {
    const at = shape ? shape.order[index] : index;
    const value = values[at];
    if (shape && isLeftOut(value)) continue;
    if (shape) hash = mixString(hash, shape.keys[at]);
    if (typeof value === 'object' && value) inner = value;
    else hash = mixPrimitive(hash, value);
  }
  visit.hash = hash;
  visit.index = index;
  return inner;
}

/**
 * A fingerprint of a game's state, the same in every engine and for any order of keys. It does not
 * recurse or go round in circles, since a game's entities refer to each other.
 */
export function hashWorld(state: unknown): number {
  /** A finished object's hash, or minus the depth of one that is still being visited. */
  const known = new Map<object, number>();
  const shapes = new Shapes();
  const path: Visit[] = [];
  let visit: Visit = {
    object: path,
    parts: { mark: '', values: [state], shape: undefined },
    index: 0,
    hash: HASH_SEED | 0,
  };
  let inner = advance(visit);
  for (;;) {
    let result = inner && known.get(inner);
    if (!inner) {
      if (path.length === 0) return visit.hash >>> 0;
      known.set(visit.object, (result = visit.hash >>> 0));
      visit = path.pop()!;
    } else if (result === undefined) {
      if (path.length >= MAX_WORLD_DEPTH)
        throw new RangeError(`The state is nested over ${MAX_WORLD_DEPTH} deep.`);
      const parts = partsIn(inner, shapes);
      const next = {
        object: inner,
        parts,
        index: 0,
        hash: parts.mark ? mixString(HASH_SEED | 0, parts.mark) : HASH_SEED | 0,
      };
      inner = advance(next);
      // A small object with none inside is quicker to hash again than to remember.
      if (inner || parts.values.length > 32) {
        known.set(next.object, -path.push(visit));
        visit = next;
        continue;
      }
      result = next.hash >>> 0;
    }
    visit.hash = mixNumber(mixSigned(visit.hash, NUMBER_SIGN), result);
    inner = advance(visit);
  }
}
