// One operation is a frame. In a busy one two keys go up, two go down and both sticks move.
import { plugInPad } from '../harness/stand-in-pad.js';
import { keyEvents, makeActions } from '../workload.js';

const tiltAt = (step) => 0.5 + step / 256;

/** `readOfTilt` is what a contender with a dead zone should make of each axis of a diagonal. */
export function setUp({ isBusy, actions: count }, { poll, readOfTilt = (tilt) => tilt }) {
  const sums = Float64Array.from({ length: 32 }, (_, step) => 2 * readOfTilt(tiltAt(step)));
  const { send } = globalThis.benchPage;
  const actions = makeActions(count);
  const keys = keyEvents(actions);
  const sticks = new Float64Array(4);
  const frame = poll(actions, sticks);
  const { pad } = plugInPad();
  let step = 0;

  function idle(frames) {
    let right = 0;
    for (let done = 0; done < frames; done++) if (frame() === 0) right++;
    return right;
  }

  function busy(frames) {
    let right = 0;
    for (let done = 0; done < frames; done++) {
      send(keys[step & 31].up);
      send(keys[(step + 1) & 31].up);
      step = (step + 2) & 31;
      send(keys[step].down);
      send(keys[step + 1].down);
      const tilt = tiltAt(step);
      pad.axes[0] = pad.axes[3] = tilt;
      pad.axes[1] = pad.axes[2] = -tilt;
      pad.timestamp++;
      // A library without pads says so with NaN.
      if (frame() === 2 && !(Math.abs(sticks[0] + sticks[3] - sums[step]) > 0.001)) right++;
    }
    return right;
  }

  return isBusy ? busy : idle;
}
