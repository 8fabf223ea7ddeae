import fc from 'fast-check';
import { analog, bind, inputMap, stick } from 'marblepad';
import { from } from 'rxjs';
import { expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const level = fc.constantFrom(0, 0.05, 0.3, -0.7, 1);
const cancelled = fc.option(fc.constant('blur'), { nil: undefined, freq: 2 });
const anyEvent = fc.oneof(
  fc
    .tuple(level, level)
    .map(([x, y]) => ({ control: 'PadLeftStick', value: Math.hypot(x, y), x, y })),
  fc.record({ control: fc.constantFrom('PadAxis4', 'PadSouth', 'PadEast'), value: level }),
  fc.record({ control: fc.constantFrom('PadAxis4', 'PadSouth'), value: fc.constant(0), cancelled }),
);
const shaping = fc.record(
  { deadzone: fc.constantFrom(0, 0.2), curve: fc.constant(2), invert: fc.boolean() },
  { requiredKeys: [] },
);

// The mapper takes a shortcut for a control that has one binding. A second action closes it.
it('gives an action the same values whether or not another shares its controls', () =>
  forAll(
    [
      fc.array(anyEvent, { maxLength: 40, size: 'max' }),
      shaping,
      fc.constantFrom({}, { snap: 4 }, { zone: 'axial' }),
    ],
    (events, options, more) => {
      const own = {
        move: [stick('PadLeftStick', { ...options, ...more }), 'PadEast'],
        gas: [analog('PadAxis4', options), analog('PadSouth', { scale: 2 })],
      };
      const valuesWith = (others) =>
        collect(
          from(events.map((event) => ({ device: 'pad0', ...event }))).pipe(
            bind(inputMap({ ...own, ...others })),
          ),
        ).filter(({ action }) => action in own);
      expect(valuesWith({})).toEqual(
        valuesWith({ other: ['PadLeftStick', 'PadAxis4', 'PadSouth', 'PadEast'] }),
      );
    },
  ));
