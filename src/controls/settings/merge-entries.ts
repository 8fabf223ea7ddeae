/** The entries that are `stored` now, less those changed or removed since `base`, after the changed ones. */
export function mergeEntries<T>(
  base: readonly T[],
  ours: readonly T[],
  stored: readonly T[],
  keyOf: (entry: T) => string,
): T[] {
  const [before, now] = [base, ours].map(
    (entries) => new Map(entries.map((entry) => [keyOf(entry), JSON.stringify(entry)])),
  );
  const isChanged = (entry: T): boolean => before.get(keyOf(entry)) !== now.get(keyOf(entry));
  return [...ours.filter(isChanged), ...stored.filter((entry) => !isChanged(entry))];
}
