import type { Subscription } from 'rxjs';
import { check } from '../core/support/check.js';
import { displayFrames } from './display-frames.js';

export interface DriveOptions {
  /** The most that one frame advances, in ms, so that a stall is not made up for. Default: 100. */
  readonly maxStep?: number;
  /** Multiplies each frame's time. While it gives 0 the clock stands, but pads are still polled. */
  readonly speed?: () => number;
}

/**
 * Advances a clock, or anything else with `advanceBy`, on every animation frame until the
 * subscription that it returns is ended.
 */
export function driveClock(
  clock: { advanceBy(ms: number): unknown },
  { maxStep = 100, speed }: DriveOptions = {},
): Subscription {
  check(maxStep > 0, 'driveClock: maxStep', 'above 0', maxStep);
  if (typeof requestAnimationFrame !== 'function') {
    throw new Error(
      'driveClock needs animation frames. Without them, call advanceBy(ms) yourself.',
    );
  }
  let previous: number | undefined;
  return displayFrames().subscribe((time) => {
    const elapsed = Math.min(Math.max(time - (previous ?? time), 0), maxStep);
    previous = time;
    clock.advanceBy(speed ? elapsed * speed() : elapsed);
  });
}
