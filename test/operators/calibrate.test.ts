import { calibrate } from 'marblepad';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, collect } from '../support/lanes.js';

const calibration = {
  '054c:09cc': {
    PadLeftX: { min: -0.75, centre: 0.25, max: 0.75 },
    PadLeftTrigger: { min: -1, centre: 0.25, max: 0.75 },
    PadAxis5: { min: -1, centre: -1, max: 1 },
  },
};
const legend = `
  k = {"value":1,"id":"Pad (STANDARD GAMEPAD Vendor: 054c Product: 09cc)"}
  f = {"value":1,"id":"54c-9cc-Pad"}
  a = [0.25, 0.5]; b = [0.5, 0]; d = [-0.25, 0]; e = [-1, 0]; g = [0, 0.5]; i = [-0.5, 0]`;
const calibrates = (input, output, given = () => calibration) =>
  chart('raw', (_, __, kit) => calibrate(given(kit)), `${input}${legend}\n=>\n${output}${legend}`);

describe('calibrate', () => {
  it('scales each side of the centre apart, and leaves the other axis and other pads', () =>
    calibrates(
      `
      pad0.PadConnected  k-----
      pad1               p-----
      PadLeftStick       -abde-
      pad1.PadLeftStick  -a----
      KeyW               -----p`,
      `
      pad0               p-----
      pad1               p-----
      PadLeftStick       -gbie-
      pad1.PadLeftStick  -a----
      KeyW               -----p`,
    ));

  it('knows the model in Firefox too, and keeps triggers from 0 to 1', () =>
    calibrates(
      `
      pad0.PadConnected  f----
      PadLeftTrigger     -159-
      PadAxis5           -<0>-`,
      `
      pad0               p----
      PadLeftTrigger     -05p-
      PadAxis5           -05p-`,
    ));

  it('leaves a cancellation at zero, and forgets the pad when it goes', () =>
    calibrates(
      `
      pad0.PadConnected  k----
      PadLeftStick       -b--a
      pad0               --rp-`,
      `
      pad0               p-rp-
      PadLeftStick       -bU-a`,
    ));

  it('corrects a resting stick as soon as a calibration comes', () =>
    calibrates(
      `
      pad0.PadConnected  k-----
      PadLeftStick       -a----
      PadRightStick      -a----`,
      `
      pad0               p-----
      PadLeftStick       -a-g--
      PadRightStick      -a----`,
      ({ hot }) => hot('---c', { c: calibration }),
    ));
});

describe('a new calibration', () => {
  const half = { min: -0.5, centre: 0, max: 0.5 };
  const connected = { device: 'pad0', control: 'PadConnected', value: 1, id: 'Pad' };
  const stick = { device: 'pad0', control: 'PadLeftStick', value: 0.25, x: 0, y: 0.25 };
  const axis = (value, control = 'PadAxis12') => ({ device: 'pad0', control, value });

  /** What is said again when `ranges` come in after the events. */
  function repeated(ranges, ...events) {
    const [raw$, calibration$] = [new Subject(), new Subject()];
    const seen = collect(raw$.pipe(calibrate(calibration$)));
    for (const event of [connected, ...events]) raw$.next(event);
    seen.splice(0);
    calibration$.next({ Pad: ranges });
    return seen;
  }

  it('says again what reads otherwise now', () => {
    expect(repeated({ PadLeftY: half, PadAxis12: half }, stick, axis(-0.25))).toEqual([
      { ...stick, value: 0.5, y: 0.5 },
      axis(-0.5),
    ]);
  });

  it('says again a stick that only changes sides', () => {
    expect(repeated({ PadLeftY: { min: -0.5, centre: 0.5, max: 1 } }, stick)).toEqual([
      { ...stick, y: -0.25 },
    ]);
  });

  it('reads 0 beyond a centre that is also an end', () => {
    expect(repeated({ PadAxis12: { min: -1, centre: 0.5, max: 0.5 } }, axis(0.75))).toEqual([
      axis(0),
    ]);
  });

  it('says nothing of what was cancelled or unplugged', () => {
    const ranges = { PadAxis12: { min: -1, centre: 0.5, max: 1 } };
    expect(repeated(ranges, axis(1), { ...axis(0), cancelled: 'blur' })).toEqual([]);
    expect(repeated(ranges, { ...connected, value: 0 }, axis(0.25))).toEqual([]);
  });
});
