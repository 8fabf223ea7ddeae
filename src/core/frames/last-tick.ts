/**
 * Ends a run when its input has ended, but only after one more tick if there is input that no tick
 * has shown: the last press is often the one that matters.
 */
export class LastTick {
  private finish: (() => void) | undefined;

  constructor(private readonly isTickAwaited: () => boolean) {}

  inputEnded(finish: () => void): void {
    this.finish = finish;
    this.check();
  }

  /** Call it after each tick, and when ticks have stopped for good. */
  check(): void {
    if (this.finish && !this.isTickAwaited()) this.finish();
  }
}
