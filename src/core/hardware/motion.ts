import { lengthOf, type RawInput } from '../events/events.js';

/** Adding 0 turns -0 into 0. */
export const motionInput = (control: 'MouseMove' | 'Wheel', x: number, y: number): RawInput => ({
  device: 'mouse',
  control,
  value: lengthOf(x, y),
  x: x + 0,
  y: y + 0,
  delta: true,
});

/** Less than any browser's notch, so that each notch is one step. */
const STEP_PIXELS = 50;
const GESTURE_GAP_MS = 150;

/** Makes `WheelUp` and `WheelDown` taps: one a notch, and not one for each crumb of a trackpad. */
export class WheelSteps {
  private pixels = 0;
  private direction = 0;
  private turnedAt = 0;

  constructor(private readonly out: { next(event: RawInput): void }) {}

  turn(pixels: number, time: number): void {
    if (!pixels) return;
    const direction = Math.sign(pixels);
    const isNewGesture = direction !== this.direction || time - this.turnedAt > GESTURE_GAP_MS;
    this.direction = direction;
    this.turnedAt = time;
    this.pixels += Math.abs(pixels);
    if (!isNewGesture && this.pixels < STEP_PIXELS) return;
    this.pixels = 0;
    const control = direction > 0 ? 'WheelDown' : 'WheelUp';
    this.out.next({ device: 'mouse', control, value: 1 });
    this.out.next({ device: 'mouse', control, value: 0 });
  }
}
