/** A three-way merge: our entries that changed since `base`, then the `stored` ones that we left alone. */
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
