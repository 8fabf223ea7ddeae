import * as pad from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { chart, collect } from '../support/lanes.js';

function valuesOf(map, play) {
  const devices = new VirtualDevices();
  const values = collect(devices.raw$.pipe(pad.bind(map)));
  play(devices);
  return values.map(({ value }) => value);
}

describe('a stick that rests off centre', () => {
  it("leaves the player of the README's first example standing", () => {
    const devices = new VirtualDevices();
    const input = pad.createController(
      { jump: ['Space', 'PadSouth'], run: [pad.axis('KeyA', 'KeyD'), 'PadLeftX'] },
      { clock: devices.clock, devices: () => devices.raw$ },
    );
    let x = 0;
    input.onTick((state) => (x += 3 * state.value('run')));
    devices.plugIn().tilt('PadLeftStick', 0.06, 0).waitTicks(600);
    expect(x).toBe(0);
    devices.tilt('PadLeftStick', 0.5, 0).waitTicks(10);
    expect(x).toBe(15);
  });

  it('reads 0 below 0.15, and as it is from there on', () =>
    chart(
      'raw',
      () => pad.bind({ run: ['PadLeftX'] }),
      `
      PadLeftX  -1-2-9-1-0
      =>
      run       ---2-9-0--`,
    ));

  it.each([
    'PadLeftX',
    'PadLeftStick',
    'PadAxis3',
    pad.analog('PadLeftX', { scale: 2 }),
    pad.chord('Shift', 'PadLeftX'),
  ])('does not move %j, even after the player has set a sensitivity', (binding) => {
    const drift = (devices) =>
      devices.press('ShiftLeft').tilt('PadLeftStick', 0.06, -0.1).set('PadAxis3', -0.06);
    const map = pad.inputMap({ run: binding });
    expect(valuesOf(map, drift)).toEqual([]);
    expect(valuesOf(pad.applyOptions(map, { run: { sensitivity: 2 } }), drift)).toEqual([]);
  });

  it('does not steer while the stick is pushed straight up', () => {
    const push = (devices) => devices.tilt('PadLeftStick', 0.06, -1);
    expect(valuesOf({ steer: ['PadLeftX'] }, push)).toEqual([]);
  });

  it('shows through a dead zone of 0', () => {
    const map = { run: [pad.analog('PadLeftX', { deadzone: 0 })] };
    expect(valuesOf(map, (devices) => devices.tilt('PadLeftStick', 0.06, 0))).toEqual([0.06]);
  });
});
