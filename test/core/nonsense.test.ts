import * as pad from 'marblepad';
import { identity, NEVER } from 'rxjs';
import { expect, it } from 'vitest';

const clock = new pad.GameClock();
const map = pad.inputMap({ jump: 'Space' });
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };
const stick = (options) => () => pad.stick('PadLeftStick', options);
const sequence = (move, options?) => () => pad.sequences({ a: move }, clock, options);

it.each([
  ['stick: deadzone must be at least 0 and below 1, but is 1.', stick({ deadzone: 1 })],
  ['stick: deadzone must be at least 0 and below 1, but is -0.1.', stick({ deadzone: -0.1 })],
  [
    'stick: outerZone must be above the dead zone (0.15) and at most 1, but is 0.15.',
    stick({ outerZone: 0.15 }),
  ],
  [
    'stick: outerZone must be above the dead zone (0.15) and at most 1, but is 2.',
    stick({ outerZone: 2 }),
  ],
  ['stick: curve must be from 0.1 to 10, but is 0.', stick({ curve: 0 })],
  ['stick: curve must be from 0.1 to 10, but is 11.', stick({ curve: 11 })],
  ['stick: scale must be a number within ±1e9, but is NaN.', stick({ scale: NaN })],
  [
    'stick: scale must be a number within ±1e9, but is Infinity.',
    stick({ scale: { x: 1, y: Infinity } }),
  ],
  ['stick: snap must be one of 4, 8, but is 6.', stick({ snap: 6 })],
  ['stick: zone must be one of round, axial, but is square.', stick({ zone: 'square' })],
  ['stick: invert must be one of true, false, x, y, but is z.', stick({ invert: 'z' })],
  ['stick: the control must be a stick, but is KeyA.', () => pad.stick('KeyA')],
  [
    'axis: opposite must be one of neutral, last, first, but is new.',
    () => pad.axis('KeyA', 'KeyD', { opposite: 'new' }),
  ],
  ['axis: each part must be different, but is KeyA twice.', () => pad.axis('KeyA', 'KeyA')],
  [
    'axis: each part must be a control that can be held, but is Wheel.',
    () => pad.axis('KeyA', 'Wheel'),
  ],
  [
    'vector: each part must be a control or a halfAxis, but is undefined.',
    () => pad.vector({ ...wasd, up: undefined }),
  ],
  ['vector: snap must be one of 4, 8, but is 2.', () => pad.vector(wasd, { snap: 2 })],
  ['chord: the number of controls must be at least 1, but is 0.', () => pad.chord()],
  [
    'chord: each part must be a control that can be held, but is MouseMove.',
    () => pad.chord('MouseMove', 'KeyA'),
  ],
  [
    'chord: each part must be a control that can be held, but is MousePosition.',
    () => pad.chord('KeyA', 'MousePosition'),
  ],
  [
    'analog: a zone or curve on MouseMove, which has no full tilt, must be left out, but is 2.',
    () => pad.analog('MouseMove', { curve: 2 }),
  ],
  [
    'analog: a zone or curve on MousePosition, which has no full tilt, must be left out, but is 0.1.',
    () => pad.analog('MousePosition', { deadzone: 0.1 }),
  ],
  [
    'analog: deadzone must be at least 0 and below 1, but is 2.',
    () => pad.analog('PadLeftX', { deadzone: 2 }),
  ],
  [
    'halfAxis: side must be one of negative, positive, but is null.',
    () => pad.halfAxis('PadLeftX'),
  ],
  [
    'halfAxis: press must be above 0, but is 0.',
    () => pad.halfAxis('PadLeftX', 'negative', { press: 0 }),
  ],
  ['threshold: press must be above 0, but is Infinity.', () => pad.threshold({ press: Infinity })],
  [
    'threshold: release must be above 0 and at most press, but is 0.6.',
    () => pad.threshold({ release: 0.6 }),
  ],
  [
    'threshold: jump: release must be above 0 and at most press, but is 0.',
    () => pad.threshold({ actions: { jump: { release: 0 } } }),
  ],
  ['longPress: duration must be whole ms above 0, but is -1.', () => pad.longPress(-1, clock)],
  [
    'longPressProgress: duration must be whole ms above 0, but is 0.',
    () => pad.longPressProgress(0, NEVER, clock),
  ],
  ['quickTap: window must be whole ms above 0, but is 0.5.', () => pad.quickTap(0.5, clock)],
  ['multiTap: count must be a whole number ≥ 2, but is 1.', () => pad.multiTap(1, 5, clock)],
  ['multiTap: window must be whole ms above 0, but is NaN.', () => pad.multiTap(2, NaN, clock)],
  [
    'autoRepeat: delay must be whole ms above 0, but is 0.',
    () => pad.autoRepeat(clock, { delay: 0 }),
  ],
  [
    'autoRepeat: interval must be whole ms above 0, but is 0.',
    () => pad.autoRepeat(clock, { interval: 0 }),
  ],
  ['cooldown: duration must be whole ms above 0, but is 0.', () => pad.cooldown(0, clock)],
  [
    'inputBuffer: window must be whole ms above 0, but is 0.',
    () => pad.inputBuffer(0, NEVER, clock),
  ],
  ['deriveAction: name must be new, but is a.', () => pad.deriveAction('a', 'a', identity)],
  [
    'sequences: a: the number of steps must be at least 1, but is 0.',
    sequence({ steps: [], gap: 5 }),
  ],
  ['sequences: a: window or gap must be given, but is undefined.', sequence({ steps: ['b'] })],
  [
    'sequences: a: window must be whole ms above 0, but is 0.',
    sequence({ steps: ['b'], window: 0 }),
  ],
  ['sequences: a: gap must be whole ms above 0, but is 0.', sequence({ steps: ['b'], gap: 0 })],
  [
    'sequences: a: strays must be a whole number ≥ 0, but is -1.',
    sequence({ steps: ['b'], gap: 5, strays: -1 }),
  ],
  [
    'sequences: a: a direction must be from 1 to 9, but is 12.',
    sequence({ steps: [12], gap: 5 }, { direction: 'm' }),
  ],
  [
    'sequences: a has directions, so the option direction must be an action, but is undefined.',
    sequence({ steps: [2], gap: 5 }),
  ],
  ['ofAction: the number of actions must be at least 1, but is 0.', () => pad.ofAction()],
  ['ofPhase: the number of phases must be at least 1, but is 0.', () => pad.ofPhase()],
  [
    'ofPhase: phase must be one of press, release, change, hold, but is down.',
    () => pad.ofPhase('down'),
  ],
  ['whenAll: the number of conditions must be at least 1, but is 0.', () => pad.whenAll({})],
  [
    'whenAll: a must be one of justPressed, held, released, but is down.',
    () => pad.whenAll({ a: 'down' }),
  ],
  [
    'when: a must be one of justPressed, held, released, but is null.',
    () => new pad.Binders().when('b', { a: undefined }),
  ],
  [
    'priorityMerge: a.priority must be a number, but is NaN.',
    () => pad.priorityMerge({ a: { priority: NaN } }),
  ],
  ['ticks: fps must be from 0.001 to 1000, but is 0.', () => pad.ticks(0, clock)],
  ['ticks: fps must be from 0.001 to 1000, but is 1001.', () => pad.ticks(1001, clock)],
  ['advanceBy: ms must be finite and at least 0, but is -1.', () => clock.advanceBy(-1)],
  ['advanceTo: time must be finite and at least 0, but is NaN.', () => clock.advanceTo(NaN)],
  [
    'activeDevice: threshold must be above 0 and at most 1, but is 0.',
    () => pad.activeDevice(map, NEVER, { threshold: 0 }),
  ],
  [
    'activeDevice: threshold must be above 0 and at most 1, but is 2.',
    () => pad.activeDevice(map, NEVER, { threshold: 2 }),
  ],
  [
    'assignPlayers: maxPlayers must be a whole number ≥ 1, but is 0.',
    () => pad.assignPlayers({ maxPlayers: 0 }),
  ],
  ['ofPlayer: player must be a whole number ≥ 1, but is 0.', () => pad.ofPlayer(0)],
  [
    'captureBinding: timeout must be whole ms above 0, but is 0.',
    () => pad.captureBinding(clock, { timeout: 0 }),
  ],
  [
    'captureBinding: want must be one of button, axis, stick, but is key.',
    () => pad.captureBinding(clock, { want: 'key' }),
  ],
  [
    'captureBinding: chords must be one of modifiers, any, none, but is true.',
    () => pad.captureBinding(clock, { chords: true }),
  ],
  [
    'rebind: conflict must be one of allow, swap, replace, but is ask.',
    () => pad.rebind(map, 'jump', 'Space', 'KeyA', { conflict: 'ask' }),
  ],
  ['rumble: duration must be at least 0, but is -1.', () => pad.rumble('pad0', { duration: -1 })],
])('throws at the call: %s', (message, call) => {
  expect(call).toThrow(new RangeError(message));
});

it('takes the ends of each range', () => {
  const options = { deadzone: 0, outerZone: 1, curve: 0.1, scale: -1e9 };
  expect(pad.stick('PadLeftStick', options)).toEqual({
    type: 'stick',
    control: 'PadLeftStick',
    ...options,
  });
  expect(pad.analog('PadLeftX', { curve: 10, outerZone: 0.1 }).curve).toBe(10);
  expect(pad.halfAxis('PadLeftX', 'positive', { press: 0.5, release: 0.5 }).release).toBe(0.5);
  expect(pad.axis('Unbound', 'Unbound').negative).toBe('Unbound');
});
