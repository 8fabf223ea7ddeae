import * as pad from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';

function capture(options, before, after) {
  const devices = new VirtualDevices();
  const raw$ = devices.raw$.pipe(pad.shareInput());
  raw$.subscribe();
  before(devices);
  const results = collect(raw$.pipe(pad.captureBinding(devices.clock, options)));
  after(devices.wait(50));
  devices.wait(500);
  return results[0]?.binding;
}

describe('capture on an odd pad', () => {
  it('makes an axis that rests at −1 read 0 at rest, and 1 at its far end', () => {
    const binding = capture(
      { want: 'axis' },
      (devices) => devices.set('PadAxis2', -1),
      (devices) => devices.set('PadAxis2', -0.2).set('PadAxis2', 1).wait(50).set('PadAxis2', -1),
    );
    const devices = new VirtualDevices();
    const values = collect(devices.raw$.pipe(pad.bind({ gas: [binding] })));
    devices.set('PadAxis2', -1).set('PadAxis2', 1).set('PadAxis2', -1);
    expect(values.map(({ value }) => value)).toEqual([1, 0]);
  });

  it('passes over a button that is always down', () => {
    expect(
      capture(
        {},
        (devices) => devices.press('PadButton7'),
        (devices) => devices.tap('PadButton2'),
      ),
    ).toBe('PadButton2');
  });
});

it('lets the real pad play beside a silent device in the first slot', () => {
  const devices = new VirtualDevices();
  const played = collect(devices.raw$.pipe(pad.primaryGamepad()));
  devices.plugIn('pad0').plugIn('pad1').press('PadSouth', 'pad1');
  expect(played.at(-1)).toMatchObject({ device: 'pad1', control: 'PadSouth', value: 1 });
});

it.each([0, null, 'PadButton0'])('names the control of a layout whose source is %s', (source) => {
  expect(() => pad.padLayout({ vendor: 1, controls: { PadEast: source } })).toThrow(
    'padLayout: PadEast must be an object, such as { button: 0 }',
  );
});
