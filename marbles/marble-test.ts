import { TestScheduler, type RunHelpers } from 'rxjs/testing';
import { showContent, firstDifference } from './content.js';
import { marbleKit, type MarbleKit } from './marble-kit.js';
import { checkRunning, OpenExpectations } from './test-guards.js';

export interface MarbleHelpers extends MarbleKit, RunHelpers {
  readonly scheduler: TestScheduler;
}

function assertSameContent(actual: unknown, expected: unknown): void {
  const path = firstDifference(expected, actual);
  if (path === undefined) return;
  const message = `The streams differ at ${path}.\nexpected ${showContent(expected)}\nactual   ${showContent(actual)}`;
  // Test runners show a diff for an error with these two fields.
  throw Object.assign(new Error(message), { actual, expected });
}

/** The rest of an async function, and all of a generator, would run after the checks. */
function checkSynchronous(result: unknown): void {
  const { then, next, return: finish } = (result ?? {}) as Partial<Promise<unknown> & Generator>;
  if (!then && !(next && finish)) return;
  // The error below is the one to report. The rest of the function fails for the same reason.
  if (then) Promise.resolve(result).catch(() => undefined);
  throw new TypeError(
    'marbleTest: the test must not be async or a generator, since virtual time ends when it returns. Await what it needs before marbleTest.',
  );
}

/**
 * Runs `test` in `TestScheduler.run`, with RxJS's helpers and the kit's. It needs no particular runner.
 * It throws if `test` is async, or leaves an expectation without its `toBe`.
 */
export function marbleTest(test: (helpers: MarbleHelpers) => void): void {
  const scheduler = new TestScheduler(assertSameContent);
  const kit = marbleKit(scheduler);
  const expectations = new OpenExpectations(scheduler);
  const guarded =
    <Args extends unknown[], Result>(name: string, helper: (...args: Args) => Result) =>
    (...args: Args): Result => {
      checkRunning(scheduler, name);
      return helper(...args);
    };
  const tracked = <Args extends unknown[], Matchers extends object>(
    name: string,
    expect: (...args: Args) => Matchers,
  ): ((...args: Args) => Matchers) =>
    guarded(name, (...args: Args) => expectations.track(name, expect(...args)));
  scheduler.schedule = guarded('The scheduler', scheduler.schedule.bind(scheduler));
  scheduler.run((helpers) => {
    const result = test({
      ...helpers,
      ...kit,
      scheduler,
      hot: guarded('hot', helpers.hot),
      cold: guarded('cold', helpers.cold),
      flush: guarded('flush', helpers.flush),
      expectObservable: tracked('expectObservable', helpers.expectObservable),
      expectSubscriptions: tracked('expectSubscriptions', helpers.expectSubscriptions),
    });
    checkSynchronous(result);
  });
  expectations.checkNoneIsOpen();
}
