import type { RawInput } from '../events/events.js';

/** Less than any browser's notch, and what a finger must travel for one more step. */
const STEP_PIXELS = 50;
/** A finger's wobble is smaller than this, and the slowest notch of macOS is larger. */
const MIN_PIXELS = 3;
/** A longer silence ends a gesture. A finger's steps are at least this far apart. */
const GESTURE_MS = 150;
/** A trackpad reports every frame, so what comes later than this is a notch. */
const NOTCH_GAP_MS = 50;
const MAX_TAPS = 10;
/** Momentum slows down more often than this. */
const COASTING_MS = 250;

/** Taps `WheelDown` for each step above 0, or `WheelUp` for each below. */
export function tapWheel(out: { next(event: RawInput): void }, steps: number): void {
  const control = steps > 0 ? 'WheelDown' : 'WheelUp';
  for (let left = Math.min(Math.abs(steps), MAX_TAPS); left > 0; left--) {
    out.next({ device: 'mouse', control, value: 1 });
    out.next({ device: 'mouse', control, value: 0 });
  }
}

/**
 * Makes `WheelUp` and `WheelDown` taps: one for each notch of a wheel, and on a trackpad one for a
 * flick or a few a second for a drag. The momentum that follows a flick makes none.
 */
export class WheelSteps {
  private direction = 0;
  private turnedAt = -Infinity;
  private steppedAt = -Infinity;
  private travelled = 0;
  /** The last turn's size, and that of the gesture's notches while they all are alike. */
  private last = 0;
  private notch = 0;
  /** The greatest size of this push, or the least while coasting. */
  private extreme = 0;
  private slowedAt = -Infinity;

  constructor(private readonly out: { next(event: RawInput): void }) {}

  /** `across` is the motion on the other axis. */
  turn(pixels: number, time: number, across = 0): void {
    const size = Math.abs(pixels);
    const direction = Math.sign(pixels);
    const gap = time - this.turnedAt;
    this.turnedAt = time;
    if (gap > GESTURE_MS) this.direction = this.travelled = 0;
    if (size <= Math.abs(across)) {
      this.travelled = 0;
      return;
    }
    const count =
      direction === this.direction ? this.continueGesture(size, time, gap) : this.begin(pixels);
    this.last = size;
    if (count === 0) return;
    this.steppedAt = time;
    this.travelled = 0;
    tapWheel(this.out, direction * count);
  }

  private begin(pixels: number): number {
    const size = Math.abs(pixels);
    // Tiny deltas add up only to a first step. Against a gesture's direction they are wobble.
    const sum = this.direction ? size : Math.abs((this.travelled += pixels));
    if (sum < MIN_PIXELS) return 0;
    this.direction = Math.sign(pixels);
    this.notch = this.extreme = size;
    this.slowedAt = -Infinity;
    return 1;
  }

  private continueGesture(size: number, time: number, gap: number): number {
    // Browsers coalesce the notches of one frame into one event.
    const least = Math.min(size, this.notch);
    const ratio = Math.max(size, this.notch) / least;
    const isWhole = Math.abs(ratio - Math.round(ratio)) < 0.001;
    const isAlike = isWhole && least >= (ratio < 1.5 ? STEP_PIXELS : 2 * STEP_PIXELS);
    this.notch = isAlike ? least : 0;
    if (isAlike) return Math.round(size / least);
    const isFading = size < this.last && size > 0.6 * this.last;
    if (gap > NOTCH_GAP_MS && size >= MIN_PIXELS && !isFading && !this.isCoasting(time)) return 1;
    this.follow(size, time);
    if (this.isCoasting(time)) return 0;
    this.travelled += size;
    return Number(this.travelled >= STEP_PIXELS && time - this.steppedAt >= GESTURE_MS);
  }

  private isCoasting(time: number): boolean {
    return time - this.slowedAt < COASTING_MS;
  }

  /** Coasting starts well below a push's peak, and ends at a new push. */
  private follow(size: number, time: number): void {
    const isCoasting = this.isCoasting(time);
    const isSlower = size < (isCoasting ? 1 : 0.7) * this.extreme;
    const isFaster = size > (isCoasting ? 1.5 * this.extreme + 2 : this.extreme);
    if (!isSlower && !isFaster) return;
    this.extreme = size;
    this.slowedAt = isSlower ? time : -Infinity;
  }
}
