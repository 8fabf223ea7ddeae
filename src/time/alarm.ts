import type { SchedulerAction, SchedulerLike, Subscription } from 'rxjs';

/**
 * A timer that can be rescheduled in constant memory. On a stock virtual scheduler an
 * action that reschedules itself keeps all its predecessors, so there each step is a new action.
 */
export class Alarm {
  private action: (Subscription & { repeatsInPlace?: true }) | undefined;
  private isSet = false;
  private isClosed = false;
  private readonly work = (): void => {
    this.isSet = false;
    this.callback();
  };

  /** `tag` becomes the state of the queued action, by which others can recognise it. */
  constructor(
    private readonly scheduler: SchedulerLike,
    private readonly callback: () => void,
    private readonly tag?: symbol,
  ) {}

  set(delay: number): void {
    if (this.isClosed) return;
    const { action } = this;
    if (action !== undefined && action.repeatsInPlace && !action.closed) {
      (action as SchedulerAction<unknown>).schedule(this.tag, delay);
    } else {
      this.clear();
      this.action = this.scheduler.schedule(this.work, delay, this.tag);
    }
    this.isSet = true;
  }

  clear(): void {
    if (this.isSet) this.action?.unsubscribe();
    this.isSet = false;
  }

  unsubscribe(): void {
    this.isClosed = true;
    this.clear();
  }
}
