import type { Observable, SchedulerLike } from 'rxjs';
import { checkStream } from '../src/streams/argument-checks.js';
import { OutputBuffer } from '../src/streams/output-buffer.js';
import { staged } from '../src/streams/stage.js';
import { GameClock } from '../src/time/game-clock.js';

/**
 * Makes a timed operator count in ticks: it gets a scheduler on which each tick is 1. A window in ms
 * holds five ticks or six by chance, while one in ticks always holds the same.
 *
 * ```text
 * source                                    -pr--pr------pr------pr-
 * tick$                                     t---t---t---t---t---t---
 * inTicks(tick$, (t) => multiTap(2, 2, t))  -----x------------------
 * ```
 */
export function inTicks<Operator extends (source: never) => Observable<unknown>>(
  tick$: Observable<unknown>,
  operatorOn: (ticks: SchedulerLike) => Operator,
): Operator {
  checkStream('inTicks: tick$', tick$);
  // Made once here, so that a mistake in its arguments throws at the call.
  operatorOn(new GameClock());
  const operator = (source: never): Observable<unknown> =>
    staged((stage) => {
      const clock = new GameClock();
      const output = new OutputBuffer(stage, 1);
      // First, so that a tick which the operator also listens to has been counted by then.
      stage.follow(
        tick$,
        output.inOneStep(() => clock.advanceBy(1)),
      );
      stage.listenAtOnce(operatorOn(clock)(source), output.add, output.completeOne);
    });
  return operator as Operator;
}
