import * as pad from 'marblepad';
import { expect, it } from 'vitest';

const { analog, axis, controlRows, orThrow, rebind, rebindSlot, stick } = pad;

it('keeps the dead zone of the other action when sticks are swapped, by binding or by slot', () => {
  const map = { move: 'PadLeftStick', look: stick('PadRightStick', { deadzone: 0.3 }) };
  const to = stick('PadRightStick', { scale: 2 });
  const expected = { move: [to], look: [stick('PadLeftStick', { deadzone: 0.3 })] };
  const how = { conflict: 'swap' };
  expect(rebind(map, 'move', 'PadLeftStick', to, how)).toEqual(expected);
  expect(orThrow(rebindSlot(map, controlRows(map)[0].pad[0], to, how))).toEqual(expected);
});

it('keeps the curve of an axis that is rebound to a pedal', () => {
  const map = { gas: analog('PadLeftY', { curve: 2 }) };
  expect(rebind(map, 'gas', 'PadLeftY', analog('PadAxis3', { rest: -1 })).gas).toEqual([
    analog('PadAxis3', { curve: 2, rest: -1 }),
  ]);
});

it('adds a binding for an empty slot that was listed before another binding was removed', () => {
  const empty = controlRows({ jump: ['Space', 'KeyJ'] })[0].keyboard.at(-1);
  expect(orThrow(rebindSlot({ jump: 'Space' }, empty, 'KeyK')).jump).toEqual(['Space', 'KeyK']);
});

it('refuses the direction of an axis that has since been replaced', () => {
  const [left] = controlRows({ steer: axis('KeyA', 'KeyD') })[1].keyboard;
  expect(rebindSlot({ steer: 'PadLeftX' }, left, 'KeyQ').left.message).toBe(
    '"steer" (negative): the map has no such slot.',
  );
});
