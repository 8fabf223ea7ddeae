import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';

const { analog, axis, chord, halfAxis, inputMap, rebind, stick, vector } = pad;
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };
const [up, down] = [halfAxis('PadLeftY', 'negative'), halfAxis('PadLeftY', 'positive')];
const save = chord('Control', 'KeyS');
const map = inputMap({
  jump: ['Space', 'PadSouth'],
  move: [vector(wasd), stick('PadLeftStick')],
  save,
  run: 'Shift',
});

describe('edits of a map', () => {
  it('add, remove, clear and reset, and leave the old map alone', () => {
    const more = pad.addBinding(map, 'jump', 'KeyJ');
    expect([more.jump, map.jump]).toEqual([
      ['Space', 'PadSouth', 'KeyJ'],
      ['Space', 'PadSouth'],
    ]);
    expect(pad.addBinding(more, 'jump', 'KeyJ')).toEqual(more);
    expect(pad.removeBinding(map, 'move', { control: 'PadLeftStick', type: 'stick' }).move).toEqual(
      [vector(wasd)],
    );
    expect(pad.clearBindings(map, 'jump')).toEqual({ ...map, jump: [] });
    expect(pad.resetBindings(more, 'jump', map)).toEqual(map);
    expect([more, more.move, more.move[0]].every(Object.isFrozen)).toBe(true);
    expect(() => pad.clearBindings(map, 'jmup')).toThrow(
      'The map has no action "jmup". Did you mean "jump"?',
    );
    expect(() => pad.clearBindings(map, 'teleport')).toThrow(/"teleport"\.$/);
  });

  it.each([
    ['KeyS', ['move', 'save']],
    ['ShiftRight', ['run']],
    [chord('KeyS', 'ControlLeft'), ['save']],
    [chord('Control', 'KeyW'), []],
    [chord('Control', 'Shift', 'KeyS'), []],
    [chord('Space'), ['jump']],
    [up, ['move']],
    ['PadLeftX', ['move']],
    ['PadRightX', []],
    ['Unbound', []],
  ])('tell which actions use %j', (binding, actions) => {
    expect(pad.actionsOf(map, binding)).toEqual(actions);
  });
});

describe('rebind', () => {
  it.each([
    ['a key, in its place', ['Space', 'PadSouth'], 'Space', 'KeyJ', ['KeyJ', 'PadSouth']],
    ['a key by a chord', ['Space'], 'Space', save, [save]],
    ['a whole chord', [save], save, 'F5', ['F5']],
    ['inside a chord', [save], 'KeyS', 'KeyO', [chord('Control', 'KeyO')]],
    [
      'inside an axis, with its options',
      [axis('KeyA', 'KeyD', { opposite: 'last' })],
      'KeyD',
      down,
      [axis('KeyA', down, { opposite: 'last' })],
    ],
    ['inside a vector', [vector(wasd)], 'KeyW', 'KeyI', [vector({ ...wasd, up: 'KeyI' })]],
    [
      'two directions, exchanged',
      [vector(wasd)],
      'KeyW',
      'KeyS',
      [vector({ ...wasd, up: 'KeyS', down: 'KeyW' })],
    ],
    [
      'a key that the action has elsewhere',
      [axis('KeyA', 'KeyD'), 'KeyQ', 'KeyZ'],
      'KeyA',
      'KeyQ',
      [axis('KeyQ', 'KeyD'), 'KeyA', 'KeyZ'],
    ],
    [
      'one cleared place at a time',
      [axis('Unbound', 'Unbound')],
      'Unbound',
      'KeyA',
      [axis('KeyA', 'Unbound')],
    ],
    [
      'the second cleared place',
      [axis('KeyA', 'Unbound')],
      'Unbound',
      'KeyD',
      [axis('KeyA', 'KeyD')],
    ],
    [
      'a second place to nothing',
      [axis('Unbound', 'KeyD')],
      'KeyD',
      'Unbound',
      [axis('Unbound', 'Unbound')],
    ],
    ['half an axis, with its points', [{ ...up, press: 0.8 }], up, down, [{ ...down, press: 0.8 }]],
    [
      'half an axis by a key',
      [axis({ ...up, press: 0.8 }, down)],
      up,
      'KeyW',
      [axis('KeyW', down)],
    ],
    [
      'a shaped axis',
      [analog('PadLeftX', { curve: 2 })],
      'PadLeftX',
      'PadAxis3',
      [analog('PadAxis3', { curve: 2 })],
    ],
    [
      'a shaped trigger by half an axis',
      [analog('PadLeftTrigger', { curve: 2 })],
      'PadLeftTrigger',
      up,
      [up],
    ],
    [
      'a shaped axis by two keys',
      [analog('PadLeftX', { curve: 2 })],
      'PadLeftX',
      axis('KeyA', 'KeyD'),
      [axis('KeyA', 'KeyD')],
    ],
    [
      'the halves on an axis',
      [axis(up, down), 'KeyW'],
      'PadLeftY',
      'PadAxis12',
      [axis({ ...up, control: 'PadAxis12' }, { ...down, control: 'PadAxis12' }), 'KeyW'],
    ],
    [
      'a stick and what lies on it',
      [stick('PadLeftStick', { snap: 4 }), 'PadLeftX', up],
      'PadLeftStick',
      'PadRightStick',
      [stick('PadRightStick', { snap: 4 }), 'PadRightX', { ...up, control: 'PadRightY' }],
    ],
    [
      'a stick by a touch stick, which has no named axes',
      ['PadLeftStick', 'PadLeftX'],
      'PadLeftStick',
      'TouchLeftStick',
      ['TouchLeftStick', 'PadLeftX'],
    ],
    [
      'the two axes of a stick',
      [stick('PadLeftStick'), stick('PadRightStick')],
      'PadLeftX',
      'PadLeftY',
      [stick('PadLeftStick', { swapAxes: true }), stick('PadRightStick')],
    ],
    [
      'the two axes of a stick, back',
      [stick('PadLeftStick', { swapAxes: true })],
      'PadLeftY',
      'PadLeftX',
      [stick('PadLeftStick')],
    ],
    [
      'the two axes of a bare stick',
      ['PadLeftStick'],
      'PadLeftX',
      'PadLeftY',
      [stick('PadLeftStick', { deadzone: 0, swapAxes: true })],
    ],
  ])('changes %s', (_, before, from, to, after) => {
    expect(rebind(inputMap({ a: before }), 'a', from, to).a).toEqual(after);
  });

  it.each([
    ['jump', 'KeyJ', 'KeyK', '"jump" is not bound to "KeyJ"'],
    ['jump', 'KeyJ', save, 'is not bound to'],
    ['move', save, 'KeyK', 'is not bound to'],
    ['move', 'PadLeftX', 'PadRightX', 'is not bound to'],
    ['move', 'PadLeftX', 'PadLeftX', 'is not bound to'],
    ['move', 'KeyW', save, 'a chord cannot be a part of'],
    ['move', 'KeyW', 'MouseMove', 'a control that can be held'],
  ])('refuses %s from %j to %j', (action, from, to, message) => {
    expect(() => rebind(map, action, from, to)).toThrow(message);
  });

  it.each([
    [undefined, 'KeyS', {}],
    ['swap', 'KeyS', { move: [vector({ ...wasd, down: 'Space' }), map.move[1]] }],
    ['replace', 'KeyS', { move: [vector({ ...wasd, down: 'Unbound' }), map.move[1]] }],
    ['swap', 'ShiftLeft', { run: ['Space'] }],
    ['replace', 'ShiftLeft', { run: [] }],
    ['swap', save, { save: ['Space'] }],
    ['replace', save, { save: [] }],
  ])('settles a conflict by %s for %j', (conflict, to, others) => {
    expect(rebind(map, 'jump', 'Space', to, { conflict })).toEqual({
      ...map,
      jump: [to, 'PadSouth'],
      ...others,
    });
  });

  it('clears a place where a chord cannot be swapped in, and drops an axis with no place left', () => {
    const pair = inputMap({ save, steer: [axis('KeyA', 'Unbound'), axis('KeyA', 'KeyD')] });
    expect(rebind(pair, 'save', save, 'KeyA', { conflict: 'swap' }).steer).toEqual([
      axis('Unbound', 'KeyD'),
    ]);
  });

  it('swaps pad axes between actions, with their shaping', () => {
    const axes = inputMap({ roll: 'PadLeftX', yaw: analog('PadRightX', { curve: 2 }) });
    expect(rebind(axes, 'roll', 'PadLeftX', 'PadRightX', { conflict: 'swap' })).toEqual({
      roll: ['PadRightX'],
      yaw: [analog('PadLeftX', { curve: 2 })],
    });
  });

  it('takes nothing from others when nothing changes, and gives them no cleared place', () => {
    const shared = inputMap({ jump: ['Space', axis('Unbound', 'KeyD')], climb: ['Space', 'KeyC'] });
    expect(rebind(shared, 'jump', 'Space', 'Space', { conflict: 'replace' })).toEqual(shared);
    expect(rebind(shared, 'jump', 'Unbound', 'KeyC', { conflict: 'swap' }).climb).toEqual([
      'Space',
    ]);
  });
});
