import type { Subscription } from 'rxjs';
import { check } from '../core/support/check.js';
import { displayFrames } from './display-frames.js';
import type { GameClock } from './game-clock.js';
import { Pacer } from './pacer.js';

export interface DriveOptions {
  /** The most that one frame advances, in ms, so that a stall is not made up for. Default: 100. */
  readonly maxStep?: number;
  /** Multiplies each frame's time. While it gives 0 the clock stands, but pads are still polled. */
  readonly speed?: () => number;
  /** Pass `trueTiming()` to have it move a `GameClock`, in place of the two options above. */
  readonly timing?: { advance(clock: GameClock): void };
}

/** Calls `step` on every animation frame, with the ms since the last one, or `maxStep` if that is less. */
export function onEachFrame(maxStep: number, step: (ms: number) => unknown): Subscription {
  if (typeof requestAnimationFrame !== 'function') {
    throw new Error(
      'driveClock needs animation frames. Without them, call advanceBy(ms) yourself.',
    );
  }
  // The first frame takes no time.
  let previous = Infinity;
  return displayFrames().subscribe((time) => {
    const elapsed = Math.min(Math.max(time - previous, 0), maxStep);
    previous = time;
    step(elapsed);
  });
}

/**
 * Advances a clock, or anything else with `advanceBy`, on every animation frame until the
 * subscription that it returns is ended. On a `GameClock` it keeps `ticks` even, where the display's
 * rate is near a multiple or a fraction of theirs.
 */
export function driveClock(
  clock: { advanceBy(ms: number): unknown },
  { maxStep = 100, speed, timing }: DriveOptions = {},
): Subscription {
  check(maxStep > 0, 'driveClock: maxStep', 'above 0', maxStep);
  const gameClock = clock as GameClock;
  let pacer: Pacer | undefined;
  return onEachFrame(maxStep, (elapsed) => {
    if (timing) return timing.advance(gameClock);
    const ms = speed ? elapsed * speed() : elapsed;
    // A `GameClock` is paced for its fastest `ticks`. Anything else gets the time as it is.
    let fastest: { fps: number; start: number } | undefined;
    gameClock.beats?.forEach((beat) => {
      if (!fastest || beat.fps > fastest.fps) fastest = beat;
    });
    if (!fastest || !(ms >= 0)) return clock.advanceBy(ms);
    if (pacer?.fps !== fastest.fps) pacer = new Pacer(fastest.fps);
    gameClock.advanceTo(pacer.next(ms, gameClock.frame, fastest.start));
  });
}
