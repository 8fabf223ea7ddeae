interface Timer {
  readonly id: number;
  due: number;
  /** 0 if it fires once. */
  readonly period: number;
  readonly task: () => void;
  /** How many timers have set each other to get to it. */
  readonly depth: number;
}

/** As in a browser, timers that set each other more often than this wait `LEAST_WAIT_MS`. */
const FREE_DEPTH = 5;
const LEAST_WAIT_MS = 4;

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
  /** That of the timer which is firing. */
  private depth = 0;
  /** No timer is due before this. */
  nextDue = Infinity;

  set(task: () => void, now: number, delay: number, repeats = false): number {
    const id = ++this.lastId;
    const clamped = Math.max(delay, LEAST_WAIT_MS);
    const due = now + (this.depth > FREE_DEPTH ? clamped : delay);
    this.timers.set(id, { id, due, period: repeats ? clamped : 0, task, depth: this.depth + 1 });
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
      this.depth = timer.depth;
      runTask(timer.task);
    }
    this.depth = 0;
    this.nextDue = Infinity;
    for (const timer of this.timers.values()) this.nextDue = Math.min(this.nextDue, timer.due);
  }
}
