import fc from 'fast-check';
import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { forAll } from '../support/properties.js';

const { analog, chord, controlRows, halfAxis, orThrow, rebindSlot, stick, vector } = pad;
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };
const map = pad.inputMap({
  jump: ['Space', 'PadSouth'],
  move: [vector(wasd), stick('PadLeftStick', { deadzone: 0.3 })],
  look: [analog('MouseMove', { scale: 0.2 }), stick('PadRightStick', { scale: 3 })],
  save: chord('Control', 'KeyO'),
});
const slotOf = (action, column, part?, position = 0) =>
  controlRows(map).find((row) => row.action === action && row.part === part)[column][position];

describe('controlRows', () => {
  it('has a row for each action and direction, and an empty slot where one makes sense', () => {
    const names = (slots) =>
      slots.map(({ binding }) => (binding ? pad.displayName(binding) : '+')).join();
    expect(
      controlRows(map).map((row) => [row.part ?? row.action, names(row.keyboard), names(row.pad)]),
    ).toEqual([
      ['jump', 'Space,+', 'A,+'],
      ['move', '', 'Left Stick,+'],
      ['up', 'W,+', '+'],
      ['left', 'A,+', '+'],
      ['down', 'S,+', '+'],
      ['right', 'D,+', '+'],
      ['look', 'Mouse', 'Right Stick,+'],
      ['save', 'Ctrl + O,+', '+'],
    ]);
  });

  it('asks for the kind of control that each slot needs', () => {
    const slots = [
      slotOf('jump', 'pad'),
      slotOf('move', 'pad'),
      slotOf('move', 'keyboard', 'up'),
      slotOf('look', 'keyboard'),
    ];
    expect(slots.map(({ want }) => want)).toEqual(['button', 'stick', 'button', undefined]);
  });
});

describe('rebinding a slot', () => {
  it("keeps each action's dead zone and scale when the sticks are swapped", () => {
    const expected = {
      move: [map.move[0], stick('PadRightStick', { deadzone: 0.3 })],
      look: [map.look[0], stick('PadLeftStick', { scale: 3 })],
    };
    const bySlot = rebindSlot(map, slotOf('move', 'pad'), 'PadRightStick', { conflict: 'swap' });
    expect(orThrow(bySlot)).toMatchObject(expected);
    expect(
      pad.rebind(map, 'move', map.move[1], 'PadRightStick', { conflict: 'swap' }),
    ).toMatchObject(expected);
  });

  it("refuses to swap a button with a stick's direction, and says why", () => {
    const up = halfAxis('PadLeftY', 'negative');
    expect(rebindSlot(map, slotOf('jump', 'pad'), up, { conflict: 'swap' }).left.message).toBe(
      '"move" needs a stick, and A is not one.',
    );
    expect(() => pad.rebind(map, 'jump', 'PadSouth', up, { conflict: 'swap' })).toThrow(
      /Left Stick/,
    );
  });

  it('names the part that a key is used for, and changes that part alone', () => {
    const jump = slotOf('jump', 'keyboard');
    expect(pad.slotConflicts(map, jump, 'KeyA')).toMatchObject([{ action: 'move', part: 'left' }]);
    expect(orThrow(rebindSlot(map, jump, 'KeyA', { conflict: 'swap' })).move[0]).toEqual(
      vector({ ...wasd, left: 'Space' }),
    );
  });

  it('changes one key of a chord', () => {
    const [, key] = slotOf('save', 'keyboard').parts;
    expect(orThrow(rebindSlot(map, key, 'KeyP')).save).toEqual([chord('Control', 'KeyP')]);
  });

  it('gives maps that save and load whole, after any edits', () => {
    const controls = [
      undefined,
      'KeyA',
      'KeyJ',
      'Space',
      'PadSouth',
      'PadLeftStick',
      'PadRightStick',
      halfAxis('PadLeftX', 'positive'),
      chord('Shift', 'KeyJ'),
    ];
    const edit = fc.tuple(
      fc.nat(),
      fc.constantFrom(...controls),
      fc.constantFrom('allow', 'swap', 'replace'),
    );
    forAll([fc.array(edit, { maxLength: 8 })], (edits) => {
      const edited = edits.reduce((current, [at, binding, conflict]) => {
        const slots = controlRows(current, map).flatMap((row) => [...row.keyboard, ...row.pad]);
        return (
          rebindSlot(current, slots[at % slots.length], binding, { conflict, defaults: map })
            .right ?? current
        );
      }, map);
      expect(orThrow(pad.loadBindings(pad.saveBindings(edited, map), map))).toEqual({
        map: edited,
        warnings: [],
      });
    });
  });
});

it.each([
  ['KeyW', undefined, 'W', 'keyboard', 'key-w'],
  ['MouseLeft', undefined, 'Left Click', 'keyboard', 'mouse-left'],
  [
    'PadSouth',
    'DualSense (Vendor: 054c Product: 0ce6)',
    'Cross',
    'playstation',
    'playstation-south',
  ],
  ['PadSouth', 'PS5 Controller', 'Cross', 'playstation', 'playstation-south'],
  ['PadEast', 'Pro Controller (Vendor: 057e Product: 2009)', 'A', 'nintendo', 'nintendo-east'],
  ['PadUp', 'Xbox 360 Controller', 'D-pad Up', 'xbox', 'xbox-dpad-up'],
  [chord('Control', 'KeyO'), undefined, 'Ctrl + O', 'keyboard', 'key-control key-o'],
])('prompts for %j on %s', (binding, id, label, family, icon) => {
  expect(pad.promptOf(binding, { pad: id })).toMatchObject({ label, family, icon });
});
