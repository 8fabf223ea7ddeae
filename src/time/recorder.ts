import type { SchedulerLike } from 'rxjs';
import type { TapeSink, TimedEvent } from '../core/events/recording.js';

/** Writes one run to a sink, in whole ms from the moment that it is made. */
export class Recorder<T> {
  private readonly start: number;
  private time = 0;
  private isEnded = false;

  /** `past` is what happened before, for a run that is joined late. Time then counts from 0. */
  constructor(
    private readonly sink: TapeSink<T>,
    private readonly scheduler: Pick<SchedulerLike, 'now'>,
    past?: readonly TimedEvent<T>[],
  ) {
    this.start = past ? 0 : scheduler.now();
    // While the past is copied, the sink's time must not run ahead of it.
    let isCopying = true;
    sink.start?.(() => (isCopying ? this.time : this.elapsed()));
    for (const { time, event } of past ?? []) {
      this.time = time;
      sink.write(time, event);
    }
    isCopying = false;
  }

  write(event: T): void {
    this.sink.write(this.elapsed(), event);
  }

  end(): void {
    if (this.isEnded) return;
    const duration = this.elapsed();
    this.isEnded = true;
    this.sink.end?.(duration);
  }

  private elapsed(): number {
    if (this.isEnded) return this.time;
    // A scheduler on the wall clock can step backwards.
    this.time = Math.max(this.time, Math.round(this.scheduler.now() - this.start));
    return this.time;
  }
}
