import { Subscription, VirtualTimeScheduler, type Observable, type SchedulerAction } from 'rxjs';
import { msOfTick } from '../core/frames/tick-time.js';
import { check } from '../core/support/check.js';
import { Broadcast } from '../streams/broadcast.js';
import { currentTick } from './current-tick.js';

type Work<T> = (this: SchedulerAction<T>, state?: T) => void;

/** The part of a queued action that the clock, and `playback` on any virtual scheduler, look at. */
export interface QueuedAction {
  /** The time at which it is due. RxJS gives the field this name. */
  readonly delay: number;
  readonly state: unknown;
}

/** Requeues itself in place. RxJS's `VirtualAction` chains a new action on every repeat instead. */
class ClockAction<T> extends Subscription implements SchedulerAction<T>, QueuedAction {
  readonly repeatsInPlace = true;
  delay = 0;
  state: T | undefined;
  private isQueued = false;

  constructor(
    private readonly clock: GameClock,
    private readonly queue: QueuedAction[],
    private readonly work: Work<T>,
  ) {
    super();
  }

  schedule(state?: T, delay = 0): Subscription {
    this.dequeue();
    if (this.closed || !Number.isFinite(delay)) return this;
    const { queue } = this;
    const due = (this.delay = this.clock.frame + Math.max(delay, 0));
    this.state = state;
    this.isQueued = true;
    let index = queue.length;
    for (; index > 0 && queue[index - 1].delay > due; index--) queue[index] = queue[index - 1];
    queue[index] = this;
    return this;
  }

  execute(): void {
    this.dequeue();
    this.work(this.state);
  }

  override unsubscribe(): void {
    this.dequeue();
    super.unsubscribe();
  }

  private dequeue(): void {
    if (!this.isQueued) return;
    this.isQueued = false;
    const { queue } = this;
    // `splice` would allocate its result on every tick.
    for (let index = queue.indexOf(this) + 1; index < queue.length; index++) {
      queue[index - 1] = queue[index];
    }
    queue.pop();
  }
}

/**
 * The virtual time of a live game. The game loop advances it, so every timer that runs on it
 * behaves the same live and in a replay.
 */
export class GameClock extends VirtualTimeScheduler {
  private readonly advances = new Broadcast<void>();
  /** Emits at the start of every advance, even one of 0. Poll gamepads with it. */
  readonly advancing$: Observable<void> = this.advances.stream;
  /** The sum of the advances, before rounding. */
  private exactTime = 0;
  /** @internal */
  isAdvancing = false;
  /** @internal The `ticks` that run on this clock, so that `driveClock` can keep them even. */
  readonly beats = new Set<{ readonly fps: number; readonly start: number }>();
  /** @internal Whether a timer is running. Input has to wait for `afterTimers` then. */
  isInTimer = false;
  /** @internal The controller whose `update` last advanced it, and the one before if that was just now. */
  driver: unknown = undefined;
  /** @internal */
  formerDriver: unknown = undefined;
  /** @internal In a replay, when the last tick was, even if it was paused and so went no further. */
  lastTickAt = 0;
  /** @internal Called when an advance is over. It is replaced and never changed. */
  afterAdvance: readonly (() => void)[] = [];
  private readonly queue = this.actions as unknown as ClockAction<unknown>[];
  /** What `afterTimers` has queued. */
  private readonly pendingInput: (() => void)[] = [];

  /** Inside a tick of `ticks`, its length in whole ms. A replay gives `step` the same as `ms`. */
  get tickMs(): number | undefined {
    const { beat } = currentTick;
    return beat && msOfTick(beat.count, beat.fps);
  }

  override schedule<T>(work: Work<T>, delay = 0, state?: T): Subscription {
    return new ClockAction(this, this.queue, work).schedule(state, delay);
  }

  /**
   * Moves on by `ms` and runs the timers that fall due. Fractions add up. If a timer throws, the
   * rest still run, and then the error is thrown.
   */
  advanceBy(ms: number): void {
    if (!(ms >= 0 && ms < Infinity)) check(false, 'advanceBy: ms', 'finite and at least 0', ms);
    this.advance(this.exactTime + ms);
  }

  /** Moves on to `time`, as {@link advanceBy} does. */
  advanceTo(time: number): void {
    const isAhead = Math.round(time) >= this.frame && time < Infinity;
    if (!isAhead) check(false, 'advanceTo: time', `finite and at least ${this.frame}`, time);
    this.advance(time);
  }

  /**
   * @internal From inside a timer, runs `work` where a replay would deliver input: at the next
   * whole millisecond that has had no input yet, after all its timers.
   */
  afterTimers(work: () => void): void {
    this.pendingInput.push(work);
  }

  /** @internal */
  noteTick(): void {
    this.lastTickAt = this.frame;
  }

  /** @internal Runs the one timer that is due first, so that a replay can stop between two. */
  runNextTimer(): void {
    const action = this.queue[0];
    this.exactTime = this.frame = action.delay;
    action.execute();
  }

  /** @internal Runs the timers that are due now, which otherwise wait for the next advance. */
  runDueTimers(): void {
    if (this.isInTimer) return;
    const { queue } = this;
    this.isInTimer = true;
    try {
      while (queue.length > 0 && queue[0].delay <= this.frame) queue[0].execute();
    } finally {
      this.isInTimer = false;
    }
  }

  /** Runs every timer, like a `VirtualTimeScheduler`. */
  override flush(): void {
    try {
      this.runUntil(this.maxFrames, false);
    } finally {
      this.exactTime = this.frame = Math.ceil(this.frame);
    }
  }

  private advance(exactTime: number): void {
    if (this.isAdvancing) throw new Error('A GameClock cannot be advanced from inside an advance.');
    this.isAdvancing = true;
    try {
      this.advances.next();
      this.exactTime = exactTime;
      const time = Math.round(exactTime);
      if (time > this.frame) this.runUntil(time, true);
    } finally {
      this.isAdvancing = false;
      const { afterAdvance } = this;
      for (let index = 0; index < afterAdvance.length; index++) afterAdvance[index]();
    }
  }

  private nextInputAfter(last: number): number {
    return Math.max(Math.ceil(this.frame), last + 1);
  }

  private runUntil(time: number, stopsAtTime: boolean): void {
    const { queue } = this;
    let errors: unknown[] | undefined;
    // Input may already have arrived in the millisecond that an advance starts from.
    let inputAt = this.frame;
    for (;;) {
      const due = queue.length > 0 ? queue[0].delay : Infinity;
      if (this.pendingInput.length > 0 && this.nextInputAfter(inputAt) < due) {
        this.frame = inputAt = this.nextInputAfter(inputAt);
        for (const work of this.pendingInput.splice(0)) work();
        // More input can come before the next advance, and no timer may get between.
        if (inputAt >= time) break;
        continue;
      }
      if (due > time || queue.length === 0) break;
      const action = queue[0];
      this.frame = due;
      this.isInTimer = true;
      try {
        action.execute();
      } catch (error) {
        action.unsubscribe();
        (errors ??= []).push(error);
      }
      this.isInTimer = false;
    }
    if (stopsAtTime) this.frame = time;
    if (errors) throw errors.length === 1 ? errors[0] : new AggregateError(errors, 'Timers threw.');
  }
}
