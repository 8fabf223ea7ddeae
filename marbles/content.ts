/** Maps, sets, typed arrays and errors as plain data. Fields that are undefined do not count. */
function plain(value: object): Record<string, unknown> {
  if (value instanceof Error) return { name: value.name, message: value.message };
  if (value instanceof Date) return { time: +value };
  if (!(Symbol.iterator in value)) return value as Record<string, unknown>;
  const items = [...(value as Iterable<unknown>)];
  return { ...items, length: items.length };
}

/** The path of the first place where two values differ in content, if there is one. */
export function firstDifference(a: unknown, b: unknown, path = 'value'): string | undefined {
  if (Object.is(a, b)) return undefined;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return path;
  const [left, right] = [plain(a), plain(b)];
  for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
    const step = /^\d+$/.test(key) ? `[${key}]` : `.${key}`;
    const difference = firstDifference(left[key], right[key], path + step);
    if (difference !== undefined) return difference;
  }
  return undefined;
}

export const showContent = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) => (inner instanceof Error ? String(inner) : inner));
