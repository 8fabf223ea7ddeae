/** How many entries a log holds. Every limit on windows, delays and backlogs keeps within it. */
export const LOG_CAPACITY = 4096;

/** A ring buffer of entries that are numbered from 1. Entry 0 is what came before them. */
export class Log<T> {
  last = 0;
  private readonly entries: T[];

  constructor(before: T) {
    this.entries = [before];
  }

  at(number: number): T {
    return this.entries[number % LOG_CAPACITY];
  }

  push(entry: T): void {
    this.entries[++this.last % LOG_CAPACITY] = entry;
  }

  /** Makes this the last entry. Any that it skips must never be asked for. */
  jumpTo(number: number, entry: T): void {
    this.entries[(this.last = number) % LOG_CAPACITY] = entry;
  }

  /** Appends those of `entries` that are new, up to number `max`. They are numbered from `first`. */
  extend(first: number, entries: readonly T[], max: number): void {
    while (this.last < Math.min(first + entries.length - 1, max) && this.last + 1 >= first)
      this.push(entries[this.last + 1 - first]);
  }
}
