import { TestScheduler, type RunHelpers } from 'rxjs/testing';
import { showContent, firstDifference } from './content.js';
import { marbleKit, type MarbleKit } from './marble-kit.js';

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

/** Runs `test` in `TestScheduler.run`, with RxJS's helpers and the kit's. It needs no particular runner. */
export function marbleTest(test: (helpers: MarbleHelpers) => void): void {
  const scheduler = new TestScheduler(assertSameContent);
  const kit = marbleKit(scheduler);
  scheduler.run((helpers) => test({ ...helpers, ...kit, scheduler }));
}
