import { actionState, bindControls, threshold, ticks } from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { chart, collect } from '../support/lanes.js';

describe('bindControls', () => {
  it('names an action after each control, its modifier and its axes', () =>
    chart(
      'raw',
      () => bindControls(),
      `
      ShiftLeft     p===r-
      ShiftRight    --p==B
      PadLeftStick  -↓----
      =>
      ShiftLeft     p===r-
      ShiftRight    --p==B
      Shift         p====B
      PadLeftStick  -↓----
      PadLeftY      ->----`,
    ));

  it('gives press, hold and release, and the mouse position, per tick', () => {
    const devices = new VirtualDevices();
    const states = collect(
      devices.raw$.pipe(bindControls(), threshold(), actionState(ticks(60, devices.clock))),
    );
    devices
      .pointAt(30, 40)
      .press('MouseLeft')
      .waitTicks()
      .press('KeyA')
      .waitTicks()
      .release('MouseLeft')
      .waitTicks();
    expect(
      states.map((state) => [
        state.justPressed('MouseLeft'),
        state.pressed('MouseLeft'),
        state.justReleased('MouseLeft'),
      ]),
    ).toEqual([
      [true, true, false],
      [false, true, false],
      [false, false, true],
    ]);
    expect([states[2].vector('MousePosition'), states[2].pressed('MousePosition')]).toEqual([
      { x: 30, y: 40 },
      false,
    ]);
  });
});
