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
