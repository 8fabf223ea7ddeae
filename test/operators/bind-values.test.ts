import { actionState, analog, bind, inputMap, stick, threshold } from 'marblepad';
import { of, pipe, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key } from '../support/lanes.js';

const trigger = (value, control = 'PadLeftTrigger', device = 'pad0') => ({
  device,
  control,
  value,
});
const tilt = (x, y) => ({ device: 'pad0', control: 'PadLeftStick', value: Math.hypot(x, y), x, y });
const through = (bindings, operator, ...events) =>
  collect(of(...events).pipe(bind(inputMap({ act: bindings })), operator));
const valuesOf = (bindings, ...events) =>
  through(bindings, pipe(), ...events).map(({ value }) => value);

describe('the value of an action', () => {
  it('comes from the strongest binding, also a later one', () => {
    const events = [trigger(0.25), trigger(0.75, 'PadRightTrigger'), trigger(0, 'PadRightTrigger')];
    expect(valuesOf(['PadLeftTrigger', 'PadRightTrigger'], ...events)).toEqual([0.25, 0.75, 0.25]);
  });

  it('comes from the strongest pad, also an earlier one', () => {
    const events = [trigger(0.75), trigger(0.25, 'PadLeftTrigger', 'pad1'), trigger(0)];
    expect(valuesOf('PadLeftTrigger', ...events)).toEqual([0.75, 0.25]);
  });

  it('is not -0 for an inverted axis or stick', () => {
    const inverted = stick('PadLeftStick', { invert: true, deadzone: 0 });
    expect(through(inverted, pipe(), tilt(0, 1))).toStrictEqual([
      { action: 'act', value: 1, x: 0, y: -1 },
    ]);
    expect(
      valuesOf(
        analog('PadAxis0', { invert: true }),
        trigger(1, 'PadAxis0'),
        trigger(0, 'PadAxis0'),
      ),
    ).toEqual([-1, 0]);
  });

  it('has its axes swapped before one is inverted', () => {
    const swapped = stick('PadLeftStick', { swapAxes: true, invert: 'y', deadzone: 0 });
    expect(through(swapped, pipe(), tilt(1, 0))).toStrictEqual([
      { action: 'act', value: 1, x: 0, y: -1 },
    ]);
  });

  it('shows a position on the edge of its target', () => {
    const at = { device: 'mouse', control: 'MousePosition', value: 5, x: 5, y: 0 };
    expect(through('MousePosition', pipe(), at)).toStrictEqual([
      { action: 'act', value: 0, x: 5, y: 0 },
    ]);
  });
});

describe('events and statuses that are reused for keys', () => {
  it('are not reused for a trigger or a stick', () => {
    const pulls = [1, 0, 0.75, 0.25].map((value) => trigger(value));
    expect(through('PadLeftTrigger', threshold(), ...pulls).map(({ value }) => value)).toEqual([
      1, 0, 0.75, 0.25,
    ]);
    const presses = through('PadLeftStick', threshold(), tilt(1, 0), tilt(0, 0), tilt(0, 1));
    expect(presses.at(-1)).toStrictEqual({ action: 'act', phase: 'press', value: 1, x: 0, y: 1 });
  });

  it('are not reused for a direction or for motion', () => {
    const [raw$, tick$] = [new Subject(), new Subject()];
    const map = inputMap({ move: 'PadLeftStick', look: ['KeyL', 'MouseMove'] });
    const states = collect(raw$.pipe(bind(map), threshold(), actionState(tick$)));
    const motion = (x) => ({
      device: 'mouse',
      control: 'MouseMove',
      value: x,
      x,
      y: 0,
      delta: true,
    });
    for (const events of [
      [tilt(1, 0), key('KeyL')],
      [tilt(0, 1), motion(3)],
      [tilt(-1, 0), motion(4)],
    ]) {
      events.forEach((event) => raw$.next(event));
      tick$.next(0);
    }
    expect(states.map((state) => [state.vector('move').x, state.delta('look').x])).toEqual([
      [1, 0],
      [0, 3],
      [-1, 4],
    ]);
  });
});
