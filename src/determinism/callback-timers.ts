import { check } from '../core/support/check.js';

/** Far from the ids of the page's own timers, which a step may clear too. */
const FIRST_ID = 0x40000000;

export interface CallbackTimer {
  readonly id: number;
  /** The function that set it, such as `setInterval`. */
  readonly setBy: string;
  readonly delay: number;
  readonly due: number;
  readonly callback: (...args: unknown[]) => void;
  readonly args: readonly unknown[];
}

/** The pending calls of `setTimeout` and similar functions in one run. They hold closures, so no copy can have them. */
export class CallbackTimers {
  /** The one whose callback is running. */
  firing: CallbackTimer | undefined = undefined;
  /** The next one due is last. */
  private readonly queue: CallbackTimer[] = [];
  /** What waits for the next tick, whenever that is, as a `requestAnimationFrame` does. */
  private waiting: CallbackTimer[] = [];

  constructor(public nextId = FIRST_ID) {}

  /** Any one that is pending. */
  get pending(): CallbackTimer | undefined {
    return this.queue.at(-1) ?? this.waiting.at(0);
  }

  get hasIssuedAny(): boolean {
    return this.nextId > FIRST_ID;
  }

  /** Whether `set` has returned this id. */
  hasIssued(id: unknown): id is number {
    return Number.isInteger(id) && (id as number) >= FIRST_ID && (id as number) < this.nextId;
  }

  set(setBy: string, now: number, callback: unknown, delay: unknown, args: unknown[]): number {
    if (typeof callback !== 'function')
      check(false, `In a deterministic game, what ${setBy} calls`, 'a function', callback);
    // Timers that set each other must let time pass.
    const wait = Math.max(Number(delay) | 0, setBy === 'setInterval' || this.firing ? 1 : 0);
    const id = this.nextId++;
    this.add({ id, setBy, delay: wait, due: now + wait, callback: callback as () => void, args });
    return id;
  }

  setForNextTick(setBy: string, callback: () => void): number {
    const id = this.nextId++;
    this.waiting.push({ id, setBy, delay: 0, due: 0, callback, args: [] });
    return id;
  }

  clear(id: number): CallbackTimer | undefined {
    this.waiting = this.waiting.filter((timer) => timer.id !== id);
    const index = this.queue.findIndex((timer) => timer.id === id);
    return index < 0 ? undefined : this.queue.splice(index, 1)[0];
  }

  /** Starts a timer's wait again. Returns false for one that is over. */
  restart(id: number, now: number): boolean {
    const timer = this.clear(id) ?? (this.firing?.id === id ? this.firing : undefined);
    if (timer) this.add({ ...timer, due: now + Math.max(timer.delay, 1) });
    return !!timer;
  }

  /** Fires those that are due by `time`, and calls `afterEach` after each. */
  fireUntil(time: number, afterEach: () => void): void {
    for (const timer of this.waiting.splice(0)) this.add({ ...timer, due: time });
    try {
      while ((this.queue.at(-1)?.due ?? Infinity) <= time) {
        const timer = (this.firing = this.queue.pop()!);
        if (timer.setBy === 'setInterval') this.add({ ...timer, due: timer.due + timer.delay });
        // In Node a callback's `this` is its timer, which it may clear.
        timer.callback.call(timer.id, ...timer.args);
        afterEach();
      }
    } finally {
      this.firing = undefined;
    }
  }

  private add(timer: CallbackTimer): void {
    this.queue.splice(this.queue.findLastIndex(({ due }) => due > timer.due) + 1, 0, timer);
  }
}
