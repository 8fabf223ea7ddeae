/** How many entries a log remembers. Every limit on windows, delays and backlogs keeps within it. */
export const REMEMBERED = 4096;

/** Entries numbered from 1, of which the latest are remembered. Entry 0 is what came before them. */
export class Log<T> {
  last = 0;
  private readonly entries: T[];

  constructor(before: T) {
    this.entries = [before];
  }

  at(number: number): T {
    return this.entries[number % REMEMBERED];
  }

  push(entry: T): void {
    this.entries[++this.last % REMEMBERED] = entry;
  }

  /** Takes what is new of the entries from `first` on, up to number `most`. */
  extend(first: number, entries: readonly T[], most: number): void {
    while (this.last < Math.min(first + entries.length - 1, most) && this.last + 1 >= first)
      this.push(entries[this.last + 1 - first]);
  }
}
