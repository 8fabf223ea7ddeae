/** Two neighbours that have swapped places count as one edit. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] + 1 : Infinity;
      next.push(Math.min(row[j] + (a[i] === b[j] ? 0 : 1), row[j + 1] + 1, next[j] + 1, swap));
    }
    [older, row] = [row, next];
  }
  return row[b.length];
}

/** Nobody typed a longer name, and comparing takes time by the square of the length. */
const LONGEST_NAME = 100;

/** ` Did you mean "Space"?`, or nothing when no candidate is within `maxEdits` edits. */
export function didYouMean(
  name: string,
  candidates: Iterable<string>,
  maxEdits = name.length < 3 ? 1 : Math.max(2, Math.ceil(name.length / 2) - 1),
): string {
  if (name.length > LONGEST_NAME) return '';
  let best: string | undefined;
  let bestDistance = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best === undefined ? '' : ` Did you mean ${JSON.stringify(best)}?`;
}
