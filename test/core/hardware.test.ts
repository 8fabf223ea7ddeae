import { describe, expect, it } from 'vitest';
import { LookFilter } from '../../src/core/hardware/look-filter.js';
import { motionInput } from '../../src/core/hardware/motion.js';
import { WheelSteps } from '../../src/core/hardware/wheel-steps.js';
import { PadLevels } from '../../src/core/hardware/pad-levels.js';

describe('wheel steps', () => {
  function stepsOf(...turns) {
    const steps = [];
    const wheel = new WheelSteps({ next: ({ control, value }) => value && steps.push(control) });
    return turns.map(([pixels, time, across]) => {
      wheel.turn(pixels, time, across);
      return steps.splice(0).join();
    });
  }

  const count = (sizes, gap = 16, across = () => 0) =>
    stepsOf(...sizes.map((size, at) => [size, at * gap, across(at)]))
      .join()
      .match(/Wheel/g)?.length ?? 0;
  const flick = (peak, rise) => [
    ...Array.from({ length: rise }, (_, at) => Math.round((peak * (at + 1)) / rise)),
    ...Array.from({ length: 120 }, (_, at) => Math.round(peak * 0.94 ** (at + 1))).filter(Boolean),
  ];

  it.each([
    [90, 1],
    [90, 5],
    [90, 12],
    [300, 6],
    [25, 4],
  ])('are few for a flick to %d in %d frames', (peak, rise) => {
    for (const gap of [8, 16, 33])
      expect([1, 2, 3]).toContain(count(flick(peak, rise), Math.min(gap, 200 / rise)));
    expect([1, 2, 3]).toContain(count(flick(peak, rise).map((size) => -size)));
  });

  it('come again for a second flick amid the momentum of the first', () => {
    expect(count([...flick(90, 5).slice(0, 35), ...flick(90, 5)])).toBeGreaterThan(
      count(flick(90, 5)),
    );
  });

  it('go on for a steady drag', () => {
    expect(count(Array.from({ length: 60 }, (_, at) => 8 + (at % 3)))).toBe(6);
  });

  it('are none for a swipe sideways, and one way for a wobbling finger', () => {
    const swipe = flick(90, 5);
    expect(
      count(
        swipe.map((_, at) => [1, -1, 2, 0][at % 4]),
        16,
        (at) => swipe[at],
      ),
    ).toBe(0);
    expect(stepsOf([9, 0], [-1, 16], [9, 32])).toEqual(['WheelDown', '', '']);
  });

  it.each([
    [[120, 120, 120, 120, 120], 8, 5],
    [[114, 228, 114], 16, 4],
    [[4.0002, 40, 130, 8], 80, 4],
  ])('are one a notch for a wheel: %j', (sizes, gap, notches) => {
    expect(count(sizes, gap)).toBe(notches);
  });

  it('start afresh at a turn of direction, or after more than 150 ms', () => {
    expect(stepsOf([5, 0], [-5, 10], [-2, 160], [-5, 311])).toEqual([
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

describe('mouse look', () => {
  function passed(...steps) {
    const seen = [];
    const look = new LookFilter(
      { next: ({ control, value, x }) => seen.push(x ?? `${control} ${value}`) },
      300,
    );
    for (const step of steps) {
      if (typeof step === 'boolean') look.setLocked(step);
      else if (typeof step === 'number') look.input(motionInput('MouseMove', step, 0));
      else
        look.input({
          device: step[0] === 'Space' ? 'keyboard' : 'mouse',
          control: step[0],
          value: step[1],
        });
    }
    return seen;
  }

  it('counts motion and clicks under the lock alone, and ends what it began', () => {
    const [down, up] = [
      ['MouseLeft', 1],
      ['MouseLeft', 0],
    ];
    expect(passed(5, down, ['Space', 1], true, up, 6, down, false, up, 7)).toEqual([
      'Space 1',
      6,
      'MouseLeft 1',
      'MouseLeft 0',
    ]);
  });

  it('drops a single wild jump, and keeps all of a true flick', () => {
    expect(passed(true, 3, 900, 4, -700, 650, 2)).toEqual([3, 4, 2]);
    expect(passed(true, 3, 400, 500, 900, 20)).toEqual([3, 400, 500, 900, 20]);
  });
});
