import { Observable, type MonoTypeOperatorFunction } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import { check } from '../core/support/check.js';
import type { GameClock } from '../time/game-clock.js';

export interface TrueTimingOptions {
  /**
   * An outside time in ms for the clock to show, such as a song's position. The clock catches up with
   * it after any stall, and waits while it is behind. Default: the page's time since the first frame,
   * less any stall beyond a quarter of a second.
   */
  readonly time?: () => number;
  /**
   * How far frames keep the clock behind, in ms, so that an event which is still on its way can have
   * its own time. Ticks come that much later. Default: 20.
   */
  readonly lag?: number;
}

/** Give it to `createController`, or to `driveClock` with `stamp` in the pipe. */
export interface Timing {
  /** The clock's time at this very moment, without the lag. Draw by it. */
  now(): number;
  /** Takes the clock to each DOM event's own time before passing its input on. */
  stamp(clock: GameClock): MonoTypeOperatorFunction<RawInput>;
  /** Takes the clock to where a display frame should have it. */
  advance(clock: GameClock): void;
}

const MAX_STALL_MS = 250;
/** An audio clock moves in steps of up to this many ms, and looks that much behind between them. */
const MAX_STEP_MS = 50;
/** How much slower than the page's clock an outside one may run. */
const DRIFT = 0.002;

/**
 * Gives input the time at which it happened, and not that of the last frame, as a rhythm game needs.
 * That time is on the tape, so a replay has it too.
 */
export function trueTiming({ time, lag = 20 }: TrueTimingOptions = {}): Timing {
  check(lag >= 0 && lag < Infinity, 'trueTiming: lag', 'finite and at least 0', lag);
  /** The clock's time minus the page's. */
  let offset: number | undefined;
  let sampledAt = 0;
  let isDelivering = false;

  function clockTimeAt(pageTime: number, startsAt = 0): number {
    const now = performance.now();
    const elapsed = now - sampledAt;
    sampledAt = now;
    if (time) {
      const sample = time() - now;
      const isSteady = offset !== undefined && offset - sample < MAX_STEP_MS;
      offset = isSteady ? Math.max(sample, offset! - elapsed * DRIFT) : sample;
    } else if (offset === undefined) offset = startsAt - now;
    return pageTime + offset;
  }

  function advanceTo(clock: GameClock, pageTime: number): void {
    const target = clockTimeAt(pageTime, clock.now());
    const excess = time ? 0 : Math.max(target - clock.now() - MAX_STALL_MS, 0);
    offset! -= excess;
    clock.advanceTo(Math.max(target - excess || 0, clock.now()));
  }

  return {
    now: () => clockTimeAt(performance.now()),
    advance: (clock) => advanceTo(clock, performance.now() - lag),
    stamp: (clock) => (source) =>
      new Observable<RawInput>((subscriber) => {
        const next = (event: RawInput): void => {
          const cause = globalThis.event;
          // Pads are polled by an advance, and a handler may dispatch an event of its own.
          if (!cause || isDelivering || clock.isAdvancing) return subscriber.next(event);
          isDelivering = true;
          try {
            advanceTo(clock, cause.timeStamp);
          } finally {
            subscriber.next(event);
            isDelivering = false;
          }
        };
        return source.subscribe({
          next,
          error: (error) => subscriber.error(error),
          complete: () => subscriber.complete(),
        });
      }),
  };
}
