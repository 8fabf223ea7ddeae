// What the frozen files in test/fixtures/formats hold. Neither may change: add new ones beside them.
import { axis, chord, halfAxis, inputMap, stick, vector } from 'marblepad';
import { readFileSync } from 'node:fs';

export const frozen = (name) => new Uint8Array(readFileSync(`test/fixtures/formats/${name}`));

const timed = (...pairs) => pairs.map(([time, event]) => ({ time, event }));

export const rawSample = {
  startup: Uint8Array.of(0, 255, 7),
  fps: 60,
  notes: { version: '1.2 ✓' },
  duration: 5_000_000_000,
  events: timed(
    [0, { device: 'pad1', control: 'PadConnected', value: 1, id: '054c-09cc-Pad' }],
    ...Array.from({ length: 120 }, (_, n) => [
      3 * n,
      { device: 'keyboard', control: 'Space', value: (n + 1) % 2 },
    ]),
    [400, { device: 'pad1', control: 'PadLeftStick', value: 0.625, x: -0.375, y: 0.5 }],
    [400, { device: 'pad1', control: 'PadRightTrigger', value: 12345 / 32768 }],
    [417, { device: 'mouse', control: 'MouseMove', value: 5, x: 3, y: -4, delta: true }],
    [
      70_000,
      { device: 'pad1', control: 'PadLeftStick', value: 0, x: 0, y: 0, cancelled: 'unplug' },
    ],
    [
      4_300_000_000,
      { device: 'wheel', control: 'Pedal', value: Math.PI, gear: -1e300, isOn: false },
    ],
  ),
  checksums: [{ time: 17, tick: 1, hash: 0xfedcba98 }],
};

export const actionSample = {
  startup: Uint8Array.of(108, 118, 49),
  fps: 60,
  actions: ['left', 'jump', 'unused', 'ジャンプ'],
  duration: 1000,
  events: timed(
    [0, { action: 'jump', phase: 'press', value: 1 }],
    [33, { action: 'ジャンプ', phase: 'press', value: 1 }],
    [33, { action: 'jump', phase: 'release', value: 0 }],
    [1000, { action: 'left', phase: 'press', value: 1 }],
  ),
};

export const defaultBindings = inputMap({
  jump: 'Space',
  move: 'PadLeftStick',
  steer: [],
  fire: 'MouseLeft',
});

export const changedBindings = inputMap({
  ...defaultBindings,
  jump: [chord('Shift', 'KeyJ'), halfAxis('PadLeftY', 'negative', { press: 0.7 })],
  move: [
    vector({ up: 'KeyI', down: 'KeyK', left: 'Unbound', right: 'KeyL' }),
    stick('PadRightStick', { deadzone: 0.2, invert: 'y', scale: { x: 1, y: 2 }, swapAxes: true }),
  ],
  steer: [
    axis('KeyQ', 'KeyE', { opposite: 'last' }),
    { type: 'analog', control: 'PadAxis5', curve: 2 },
  ],
});

export const calibrationSample = {
  '054c:09cc': { PadLeftX: { min: -0.8, centre: 0.1, max: 0.9 } },
};
