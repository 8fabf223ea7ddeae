// A check that is never run passes. These make each way of not running one an error.

import type { TestScheduler } from 'rxjs/testing';

/** Only `run` is sure to flush the scheduler, and to flush it past RxJS's 750 frames. */
export function checkRunning(scheduler: TestScheduler, helper: string): void {
  if ((scheduler as unknown as { runMode: boolean }).runMode) return;
  throw new Error(
    `${helper} was used outside marbleTest or TestScheduler.run, where nothing would be checked. Use it inside the callback, with no await before it.`,
  );
}

/** Counts the expectations, such as `expectLanes(…)`, that still wait for their `toBe`. */
export class OpenExpectations {
  private readonly open = new Map<object, Error>();

  constructor(private readonly scheduler: TestScheduler) {}

  track<Matchers extends object>(helper: string, matchers: Matchers): Matchers {
    // The error is made here so that its stack has the test's line.
    this.open.set(matchers, new Error(`${helper}(…) has no toBe(…), so it checks nothing.`));
    const methods = Object.entries(matchers) as [string, (...args: unknown[]) => void][];
    const tracked = methods.map(([name, match]) => [
      name,
      (...args: unknown[]): void => {
        checkRunning(this.scheduler, name);
        this.open.delete(matchers);
        match(...args);
      },
    ]);
    return Object.fromEntries(tracked) as Matchers;
  }

  checkNoneIsOpen(): void {
    const [first] = this.open.values();
    this.open.clear();
    if (first) throw first;
  }
}
