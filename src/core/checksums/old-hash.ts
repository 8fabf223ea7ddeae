// The hash of checksums that have no `hashVersion`. It only verifies them, and must never change.

import { HASH_SEED, mixText } from '../support/fnv.js';
import { checkDepth, keyAt, problemWith, type Contents } from './contents.js';

type AnyObject = Record<string, unknown>;

/**
 * Two releases wrote such checksums, and a tape does not say which. One called every `toJSON`. The
 * other called only that of a tick's state, so it took a `Date` for an empty object.
 */
const CALLS_EVERY_TO_JSON = [true, false];

/** Reads the objects of one world as one of those releases did. */
class OldReader {
  /** Whether the world has anything that the checksum did not cover. */
  hasGaps = false;

  /** `items` is shared between the releases, since an iterator gives its items only once. */
  constructor(
    private readonly callsEveryToJson: boolean,
    private readonly items: Map<object, unknown[]>,
  ) {}

  /** The tag of what `toJSON` stands for is empty. */
  readonly read = (object: object): Contents => {
    if (object instanceof ArrayBuffer) return this.read(new Uint8Array(object));
    if (object instanceof DataView)
      return this.read(new Uint8Array(object.buffer, object.byteOffset, object.byteLength));
    if (Symbol.iterator in object) return this.readList(object as Iterable<unknown>);
    const record = object as AnyObject;
    const { toJSON } = record;
    const keys = Object.keys(record).sort();
    const isTickState = typeof record.justCancelled === 'function';
    if (typeof toJSON === 'function' && (this.callsEveryToJson || isTickState)) {
      this.hasGaps ||= !isTickState && keys.length > 0;
      return { tag: '', values: [toJSON.call(object)], names: [] };
    }
    // Playback adds `rules` to an old tape's raw input, which a world may keep.
    const isAdded = (key: string): boolean =>
      key === 'rules' && 'device' in record && 'control' in record;
    const fields = keys.filter((key) => !isAdded(key)).map((key) => [key, record[key]] as const);
    const kept = fields.filter(([, value]) => value !== undefined && typeof value !== 'function');
    this.hasGaps ||=
      !!toJSON || !!problemWith(object) || fields.some(([, value]) => typeof value === 'function');
    return {
      tag: 'Object',
      values: kept.map(([, value]) => value),
      names: kept.map(([key]) => key),
    };
  };

  private readList(list: Iterable<unknown>): Contents {
    if (Array.isArray(list)) {
      this.hasGaps ||= Object.values(list).length > list.length;
      return { tag: 'Array', values: list, names: [] };
    }
    if (!this.items.has(list)) this.items.set(list, [...list]);
    this.hasGaps ||=
      !ArrayBuffer.isView(list) && (Object.keys(list).length > 0 || !!problemWith(list));
    return { tag: 'Array', values: this.items.get(list)!, names: [] };
  }
}

const mixPrimitive = (hash: number, value: unknown): number =>
  typeof value === 'function' ? hash : mixText(mixText(hash, typeof value), String(value));

function hashWith({ read }: OldReader, world: unknown): number {
  /** A finished object's hash, or minus the depth of one that is still being visited. */
  const known = new Map<object, number>();
  const root: Contents = { tag: '', values: [world], names: [] };
  const path = [{ object: {}, contents: root, index: 0, hash: HASH_SEED }];
  for (;;) {
    const visit = path[path.length - 1];
    if (visit.index === visit.contents.values.length) {
      path.pop();
      const [parent, hash] = [path.at(-1), visit.hash >>> 0];
      if (!parent) return hash;
      known.set(visit.object, hash);
      parent.hash = mixText(parent.hash, `#${hash}`);
      continue;
    }
    const key = keyAt(visit.contents, visit.index);
    const value = visit.contents.values[visit.index++];
    if (typeof key === 'string') visit.hash = mixPrimitive(visit.hash, key);
    if (typeof value !== 'object' || value === null) visit.hash = mixPrimitive(visit.hash, value);
    else if (known.has(value)) visit.hash = mixText(visit.hash, `#${known.get(value)}`);
    else {
      checkDepth(path.length);
      const contents = read(value);
      const mark = contents.tag === 'Array' ? '[' : '{';
      const hash = contents.tag ? mixPrimitive(HASH_SEED, mark) : HASH_SEED;
      known.set(value, -path.length);
      path.push({ object: value, contents, index: 0, hash });
    }
  }
}

/** Returns undefined if the checksum is not one of this world, and otherwise whether it covers all of it. */
export function matchOldHash(world: unknown, hash: number): 'whole' | 'partial' | undefined {
  const items = new Map<object, unknown[]>();
  for (const callsEveryToJson of CALLS_EVERY_TO_JSON) {
    const reader = new OldReader(callsEveryToJson, items);
    if (hashWith(reader, world) === hash) return reader.hasGaps ? 'partial' : 'whole';
  }
  return undefined;
}

/** Reads a world as the release that had `keptState` did, to compare it with a state that it kept. */
export const oldContentsReader = (): ((object: object) => Contents) =>
  new OldReader(false, new Map()).read;
