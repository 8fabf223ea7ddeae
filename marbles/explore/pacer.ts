const BUSY_MS = 100;

/** Lets the event loop run now and then, for time-outs, signals and progress. It decides nothing in a search. */
export class Pacer {
  private lastAt = Date.now();

  constructor(private readonly report: () => void) {}

  /** Fake timers stop `Date` too, so then it never waits for one. */
  pause(): Promise<void> | undefined {
    if (Math.abs(Date.now() - this.lastAt) < BUSY_MS) return undefined;
    this.report();
    return new Promise((resolve) =>
      setTimeout(() => {
        this.lastAt = Date.now();
        resolve();
      }),
    );
  }
}
