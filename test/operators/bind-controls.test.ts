import { actionState, bindControls, threshold, ticks } from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { of } from 'rxjs';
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

  it.each([
    ['ignores', undefined, []],
    ['on an old tape keeps', 2, ['PadLeftStick', 'PadLeftX']],
  ])('%s the drift of a stick that first moves after its pad is connected', (_, rules, actions) => {
    const raw$ = of(
      { device: 'pad0', control: 'PadConnected', value: 1, rules },
      { device: 'pad0', control: 'PadLeftStick', value: 0.1, x: 0.1, y: 0 },
    );
    const values = collect(raw$.pipe(bindControls()));
    expect(values.map(({ action }) => action)).toEqual(['PadConnected', ...actions]);
  });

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
