// How `marbleTest` compares the values of RxJS's `expectObservable`.

type Content = Record<PropertyKey, unknown>;

const tagOf = (value: object): string => Object.prototype.toString.call(value).slice(8, -1);

/** Built-in objects that hide their whole content. */
const OPAQUE = /^(Promise|Weak|Generator|AsyncGenerator)|Iterator$/;

function prototypesOf(value: object): object[] {
  const prototype = Object.getPrototypeOf(value) as object | null;
  // The last is Object.prototype, of whichever realm the value is from.
  return prototype && Object.getPrototypeOf(prototype)
    ? [prototype, ...prototypesOf(prototype)]
    : [];
}

const hasPrivateFields = (value: object): boolean =>
  prototypesOf(value).some(({ constructor }) => /\bthis\.#/.test(String(constructor)));

/** What an object holds besides its own fields. */
function innerContentOf(value: object, path: string): Content {
  const tag = tagOf(value);
  if (value instanceof Error) return { name: value.name, message: value.message };
  if (['Date', 'Number', 'Boolean', 'BigInt'].includes(tag)) return { value: value.valueOf() };
  if (tag === 'RegExp') return { pattern: (value as RegExp).toString() };
  if (tag === 'ArrayBuffer') return { bytes: new Uint8Array(value as ArrayBuffer) };
  if (tag === 'DataView') {
    const { buffer, byteOffset, byteLength } = value as DataView;
    return { bytes: new Uint8Array(buffer, byteOffset, byteLength) };
  }
  // A Buffer has a toJSON, and is equal to other bytes all the same.
  if ('toJSON' in value && typeof value.toJSON === 'function' && !ArrayBuffer.isView(value))
    return { toJSON: (value.toJSON as () => unknown).call(value) };
  if (Symbol.iterator in value && !OPAQUE.test(tag)) {
    const items = [...(value as Iterable<unknown>)];
    return { ...items, length: items.length };
  }
  if (!OPAQUE.test(tag) && !hasPrivateFields(value)) return {};
  throw new TypeError(
    `${path} cannot be compared: this ${value.constructor.name || tag} hides what it holds. Map it to plain data, or give it a toJSON.`,
  );
}

/** The path of the first place where two values differ in content. Undefined fields do not count. */
export function firstDifference(a: unknown, b: unknown, path = 'value'): string | undefined {
  if (Object.is(a, b)) return undefined;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return path;
  if (tagOf(a) !== tagOf(b)) return path;
  const parts: [Content, Content][] = [
    [{ ...a }, { ...b }],
    [innerContentOf(a, path), innerContentOf(b, path)],
  ];
  for (const [left, right] of Array.isArray(a) ? parts.slice(0, 1) : parts) {
    for (const key of new Set([...Reflect.ownKeys(left), ...Reflect.ownKeys(right)])) {
      const step = /^\d+$/.test(String(key)) ? `[${String(key)}]` : `.${String(key)}`;
      const difference = firstDifference(left[key], right[key], path + step);
      if (difference !== undefined) return difference;
    }
  }
  return Array.isArray(a) && a.length !== (b as unknown[]).length ? `${path}.length` : undefined;
}

export const showContent = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) =>
    inner instanceof Error || typeof inner === 'bigint' ? String(inner) : inner,
  );
