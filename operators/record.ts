import type { Observable, SchedulerLike } from 'rxjs';
import type { TapeSink } from '../src/core/events/recording.js';
import { staged } from '../src/streams/stage.js';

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
  return <T extends Taken>(source: Observable<T>) =>
    staged<T>((stage) => {
      const { out } = stage;
      const start = scheduler.now();
      let time = 0;
      let isEnded = false;
      // A scheduler on the wall clock can step backwards.
      const elapsed = (): number =>
        isEnded ? time : (time = Math.max(time, Math.round(scheduler.now() - start)));
      const end = (): void => {
        if (isEnded) return;
        const duration = elapsed();
        isEnded = true;
        sink.end?.(duration);
      };
      sink.start?.(elapsed);
      out.add(end);
      stage.listen(
        source,
        (event) => {
          sink.write(elapsed(), event);
          out.next(event);
        },
        () => {
          // First, so that whoever hears of the completion finds the tape finished.
          end();
          out.complete();
        },
      );
    });
}
