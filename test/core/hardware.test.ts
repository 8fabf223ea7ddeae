import { describe, expect, it } from 'vitest';
import { motionInput, WheelSteps } from '../../src/core/hardware/motion.js';
import { PadLevels } from '../../src/core/hardware/pad-levels.js';

describe('wheel steps', () => {
  function stepsOf(...turns) {
    const steps = [];
    const wheel = new WheelSteps({ next: ({ control, value }) => value && steps.push(control) });
    return turns.map(([pixels, time]) => {
      wheel.turn(pixels, time);
      return steps.splice(0).join();
    });
  }

  it("come at once, and then for each 50 of a trackpad's pixels", () => {
    expect(stepsOf([5, 1000], [30, 1010], [19, 1020], [1, 1030], [49, 1040])).toEqual([
      'WheelDown',
      '',
      '',
      'WheelDown',
      '',
    ]);
  });

  it('start afresh at a turn of direction, or after more than 150 ms', () => {
    expect(stepsOf([5, 0], [-5, 10], [-5, 160], [-5, 311])).toEqual([
      'WheelDown',
      'WheelUp',
      '',
      'WheelUp',
    ]);
  });

  it('give no -0 as motion', () => {
    expect(motionInput('Wheel', -0, -0)).toMatchObject({ x: 0, y: 0 });
  });
});

describe("a pad's samples", () => {
  function changesOf(isStandard, ...samples) {
    const events = [];
    const levels = new PadLevels(
      { next: (event) => events.push(event) },
      'pad0',
      'Pad',
      isStandard,
    );
    return samples.map((axes) => {
      if (axes) levels.update({ axes, buttons: [] });
      else levels.cancel('blur');
      return events
        .splice(0)
        .map(({ control, value, x, y }) => (x === undefined ? [control, value] : [control, x, y]));
    });
  }

  it('pair the first four axes of a standard pad, and number the rest', () => {
    expect(
      changesOf(true, [0, 0, 0.5, -1, 0.25], [0.5, 0, 0.5, -1, 0.25], [-1e-9, 1, 0.5, -1, 0.25]),
    ).toEqual([
      [
        ['PadRightStick', 0.5, -1],
        ['PadAxis4', 0.25],
      ],
      [['PadLeftStick', 0.5, 0]],
      [['PadLeftStick', 0, 1]],
    ]);
  });

  it('number every axis of another pad, and take a resting hat for 0', () => {
    expect(changesOf(false, [0.5, 1.1], [-1e-9, 1.286])).toEqual([
      [
        ['PadAxis0', 0.5],
        ['PadAxis1', 1],
      ],
      [
        ['PadAxis0', 0],
        ['PadAxis1', 0],
      ],
    ]);
  });

  it('cancel only what is away from rest', () => {
    expect(changesOf(false, [1, 1], [0, 1], null).at(-1)).toEqual([['PadAxis1', 0]]);
  });
});
