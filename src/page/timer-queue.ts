interface Timer {
  readonly id: number;
  due: number;
  /** 0 if it fires once. */
  readonly period: number;
  readonly task: () => void;
}

/** An error in one callback is reported as the browser would, and the next still runs. */
export function runTask(task: () => void): void {
  try {
    task();
  } catch (error) {
    reportError(error);
  }
}

/** The page's timeouts and intervals. As in a browser, an interval does not catch up after a stall. */
export class TimerQueue {
  /** Called when a timer is set. */
  onSet: (() => void) | undefined = undefined;
  private readonly timers = new Map<number, Timer>();
  private lastId = 0;
  /** No timer is due before this. */
  nextDue = Infinity;

  set(task: () => void, due: number, period = 0): number {
    const id = ++this.lastId;
    this.timers.set(id, { id, due, period, task });
    this.nextDue = Math.min(this.nextDue, due);
    this.onSet?.();
    return id;
  }

  clear(id: unknown): void {
    this.timers.delete(Number(id));
  }

  /** Fires what is due by `time`. A timer that these set waits for the next call. */
  fire(time: number): void {
    if (time < this.nextDue) return;
    const due = [...this.timers.values()].filter((timer) => timer.due <= time);
    for (const timer of due.sort((a, b) => a.due - b.due)) {
      if (!this.timers.has(timer.id)) continue;
      const { period } = timer;
      if (period) timer.due += period * (Math.floor((time - timer.due) / period) + 1);
      else this.timers.delete(timer.id);
      runTask(timer.task);
    }
    this.nextDue = Infinity;
    for (const timer of this.timers.values()) this.nextDue = Math.min(this.nextDue, timer.due);
  }
}
