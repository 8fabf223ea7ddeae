export const HASH_SEED = 0x811c9dc5;

/** One step of 32-bit FNV-1a. Each step is reversible, so one changed unit always shows. */
export const mix = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193) >>> 0;

const MAX_DEPTH = 200;

function mixText(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  // Beyond any UTF-16 unit, so that it marks the end.
  return mix(hash, 0x10000);
}

function mixValue(hash: number, value: unknown, path: string[], parents: unknown[]): number {
  if (typeof value === 'function') return hash;
  if (typeof value !== 'object' || value === null) {
    return mixText(mixText(hash, typeof value), String(value));
  }
  // A reference back to a parent counts as how far up it points.
  if (parents.includes(value)) return mixText(hash, `^${parents.indexOf(value)}`);
  if (parents.length >= MAX_DEPTH) {
    throw new RangeError(
      `The state is nested over ${MAX_DEPTH} deep at ${path.slice(0, 8).join('.')}…`,
    );
  }
  const visit = (key: string, child: unknown): void => {
    path.push(key);
    hash = mixValue(hash, child, path, parents);
    path.pop();
  };
  const content =
    value instanceof ArrayBuffer ? new Uint8Array(value) : value instanceof Date ? [+value] : value;
  parents.push(value);
  if (Symbol.iterator in content) {
    hash = mixText(hash, '[');
    for (const item of content as Iterable<unknown>) visit('[]', item);
  } else {
    hash = mixText(hash, '{');
    for (const key of Object.keys(content).sort()) {
      const child = (content as Record<string, unknown>)[key];
      if (child === undefined || typeof child === 'function') continue;
      hash = mixText(hash, key);
      visit(key, child);
    }
  }
  parents.pop();
  return mixText(hash, ']');
}

/** A fingerprint of a game's state, the same in every engine and for any order of keys. */
export const hashState = (state: unknown): number => mixValue(HASH_SEED, state, [], []);
