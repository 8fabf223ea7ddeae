import { inputMap, stick } from 'marblepad';
import { controlsOf } from '../workload.js';

export const mapOf = (actions) =>
  inputMap({
    ...Object.fromEntries(actions.map((action) => [action.name, controlsOf(action)])),
    move: stick('PadLeftStick'),
    look: stick('PadRightStick'),
  });

/** `stick()` takes 0.15 off the length, and stretches the rest. */
export const readOfTilt = (tilt) => (tilt - 0.15 / Math.SQRT2) / 0.85;

export const FRAME_MS = 1000 / 60;

export function copySticks(sticks, move, look) {
  sticks[0] = move.x;
  sticks[1] = move.y;
  sticks[2] = look.x;
  sticks[3] = look.y;
}
