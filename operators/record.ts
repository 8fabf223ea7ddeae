import type { Observable, SchedulerLike } from 'rxjs';
import type { TapeSink } from '../src/core/events/recording.js';
import { isTapedValue } from '../src/core/events/taped-values.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';
import type { GameClock } from '../src/time/game-clock.js';
import { Recorder } from '../src/time/recorder.js';

/**
 * Writes each event to the sink, then passes it on. Times count from subscription, in whole ms.
 *
 * ```text
 * source   --a---b--|
 * record   --a---b--|    on the tape: a at 2, b at 6, duration 9
 * ```
 */
export function record<Taken>(
  sink: TapeSink<Taken>,
  scheduler: SchedulerLike,
): <T extends Taken>(source: Observable<T>) => Observable<T> {
  checkScheduler('record', scheduler);
  return <T extends Taken>(source: Observable<T>) =>
    staged<T>((stage) => {
      const { out } = stage;
      const recorder = new Recorder(sink, scheduler);
      const clock = scheduler as Partial<GameClock>;
      const start = clock.frame;
      let isFirst = true;
      /** Input that waits for the timers of its instant. */
      const waiting: T[] = [];
      const pass = (event: T): void => {
        // A replay runs the pipeline's own `timer(0)` before any input, so live it must come first too.
        if (isFirst && clock.frame === start) clock.runDueTimers?.();
        isFirst = false;
        recorder.write(event);
        out.next(event);
      };
      const passWaiting = (): void => {
        while (waiting.length > 0 && !out.closed) pass(waiting.shift()!);
      };
      out.add(() => recorder.end());
      stage.listen(
        source,
        (event) => {
          // A tick or a menu's timer may change a taped value, which a replay plays after all timers.
          const mustWait = waiting.length > 0 || (clock.isInTimer && isTapedValue(event ?? {}));
          if (!mustWait) pass(event);
          else if (waiting.push(event) === 1)
            clock.afterTimers!(() => stage.run(passWaiting, undefined));
        },
        () => {
          passWaiting();
          // First, so that whoever hears of the completion finds the tape finished.
          recorder.end();
          out.complete();
        },
      );
    });
}
