import { analog, axis, bind, halfAxis, inputMap, stick, vector } from 'marblepad';
import { of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { binds, wasd } from '../support/binds.js';
import { collect } from '../support/lanes.js';

describe('axis and vector', () => {
  it.each([
    ['neutral', '-<-0-<-0'],
    ['last', '-<->-<-0'],
    ['first', '-<-----0'],
  ])('resolves opposite keys by the rule %s', (opposite, steer) =>
    binds(
      { steer: axis('ArrowLeft', 'ArrowRight', { opposite }) },
      `
      ArrowLeft   -p=====r
      ArrowRight  ---p=r--
      =>
      steer       ${steer}`,
    ),
  );

  it('does not steer when blur cancels one of two opposite keys', () =>
    binds(
      { steer: axis('KeyA', 'KeyD') },
      `
      KeyA   -p-------
      KeyD   ---p---p-
      blur   -----x---
      =>
      steer  -<-0--->-`,
    ));

  it('cancels all of a vector with one of its keys, until a fresh press', () =>
    binds(
      { move: vector(wasd) },
      `
      KeyW  -p===L-----
      KeyD  ---p===r-p-
      =>
      move  -↑-↗-L---→-`,
    ));

  it('gives diagonals length 1, and takes the last of opposite keys if asked', () =>
    binds(
      { move: vector(wasd, { opposite: 'last' }) },
      `
      KeyS  -p=======r
      KeyA  ---p====r-
      KeyW  -----p=r--
      =>
      move  -↓-↙-↖-↙↓0`,
    ));

  it('weighs two triggers against each other', () =>
    binds(
      { drive: axis('PadLeftTrigger', 'PadRightTrigger') },
      `
      PadRightTrigger  -9---
      PadLeftTrigger   ---4-
      =>
      drive            -9-5-`,
    ));

  it('makes half an axis a button with its own points', () =>
    binds(
      {
        up: halfAxis('PadLeftY', 'negative', { press: 0.7, release: 0.2 }),
        down: halfAxis('PadLeftY', 'positive'),
      },
      `
      PadLeftY  -a-b-c-d-b-5-4-3
      a = -0.6; b = -0.7; c = -0.2; d = -0.19
      =>
      up        ---p===r-p=r----
      down      -----------p===r`,
    ));

  it('does not press a half when one of two pads is unplugged', () =>
    binds(
      { right: halfAxis('PadLeftX', 'positive') },
      `
      PadLeftX       -<---
      pad1.PadLeftX  --8--
      pad0           ----r
      =>
      right          --p==`,
    ));
});

describe('stick and analog', () => {
  const shapes = (binding, inputs, outputs) => {
    const control = binding.control;
    const events = inputs.map((at) =>
      Array.isArray(at)
        ? { device: 'pad0', control, value: Math.hypot(...at), x: at[0], y: at[1] }
        : { device: 'pad0', control, value: at },
    );
    const round = (number) => Math.round(number * 1e6) / 1e6 + 0;
    const seen = collect(of(...events).pipe(bind(inputMap({ it: binding }))));
    for (const { value, x, y } of seen)
      if (x !== undefined) expect(value).toBeCloseTo(Math.hypot(x, y), 12);
    expect(
      seen.map(({ value, x, y }) => (x === undefined ? round(value) : [round(x), round(y)])),
    ).toEqual(outputs);
  };

  it('has a round dead zone, rescaled so that full tilt is 1', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0.2 }),
      [
        [0.12, 0.16],
        [0.36, 0.48],
        [0.6, 0.8],
        [-1, -1],
      ],
      [
        [0.3, 0.4],
        [0.6, 0.8],
        [-0.707107, -0.707107],
      ],
    ));
  it('ignores drift under 0.15 by default', () =>
    shapes(
      stick('PadLeftStick'),
      [
        [0.14, 0],
        [0.575, 0],
      ],
      [[0.5, 0]],
    ));
  it('reaches 1 at the outer zone', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0.1, outerZone: 0.9 }),
      [
        [0.5, 0],
        [0.9, 0],
        [1, 0],
      ],
      [
        [0.5, 0],
        [1, 0],
      ],
    ));
  it('can treat the axes apart', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0.2, zone: 'axial' }),
      [
        [0.6, 0.15],
        [-0.6, 1],
      ],
      [
        [0.5, 0],
        [-0.447214, 0.894427],
      ],
    ));
  it('inverts and scales each axis', () =>
    shapes(
      stick('PadLeftStick', { deadzone: 0, invert: 'y', scale: { x: 2, y: 3 } }),
      [[0.3, 0.4]],
      [[0.6, -1.2]],
    ));
  it.each([
    [2, 0.0625],
    [0.5, 0.5],
    [1.5, 0.125],
    [1.3, 0.164938],
  ])('bends the response by the power %d', (curve, bent) =>
    shapes(analog('PadAxis2', { curve }), [0.25, -0.25, 1], [bent, -bent, 1]),
  );
  it('gives a trigger a dead zone or an outer zone', () => {
    shapes(analog('PadLeftTrigger', { deadzone: 0.2, scale: 10 }), [0.1, 0.6], [5]);
    shapes(analog('PadLeftTrigger', { outerZone: 0.8 }), [0.4, 0.9], [0.5, 1]);
  });
  it('leaves a value beyond 1 alone when it only scales', () =>
    shapes(analog('PadAxis2', { scale: 2 }), [3], [6]));

  const at = (degrees) => [
    Math.cos((degrees * Math.PI) / 180),
    Math.sin((degrees * Math.PI) / 180),
  ];
  const snaps = (snap, angles) =>
    collect(
      of(
        ...angles
          .map((angle) => (angle === null ? [0, 0] : at(angle)))
          .map(([x, y]) => ({
            device: 'pad0',
            control: 'PadLeftStick',
            value: x || y ? 1 : 0,
            x,
            y,
          })),
      ).pipe(bind(inputMap({ it: stick('PadLeftStick', { snap }) }))),
    ).map(({ value, x, y }) => (value ? Math.round((Math.atan2(y, x) * 180) / Math.PI) : null));

  it('snaps to four directions, and does not chatter at a border', () =>
    expect(snaps(4, [44, 46, 44, 49, 51, 44, 46, 39, null, 46, 200, -80])).toEqual([
      0,
      90,
      0,
      null,
      90,
      180,
      -90,
    ]));
  it('snaps to eight directions, and does not chatter at a border', () =>
    expect(snaps(8, [22, 23, 21, 27, 28, 22, 18, 17, null, 23, 68, 73, -130])).toEqual([
      0,
      45,
      0,
      null,
      45,
      90,
      -135,
    ]));
});
