import * as pad from 'marblepad';
import { merge } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { fire, listenTo, mount, watchListeners } from '../support/dom.js';

const box = () =>
  mount(
    '<canvas width="50" height="50" style="position:fixed;left:20px;top:10px;width:100px;height:100px"></canvas>',
  )[0];
const mouseAt = (clientX, clientY, fields?) => ({
  pointerType: 'mouse',
  button: -1,
  clientX,
  clientY,
  ...fields,
});
const finger = (pointerId, clientX = 0, clientY = 0) => ({
  pointerType: 'touch',
  pointerId,
  clientX,
  clientY,
  buttons: 1,
});

describe('mouse', () => {
  it("gives positions in an element's own pixels, and follows a drag out of it", () => {
    const canvas = box();
    const heard = listenTo(pad.mouse({ target: canvas, size: canvas }));
    fire('pointerdown', mouseAt(1, 1, { button: 0, buttons: 1 }));
    fire('pointerdown', mouseAt(40, 20, { button: 0, buttons: 1 }), canvas);
    fire('pointerup', mouseAt(0, 0, { button: 0 }));
    expect(heard()).toBe('MousePosition(10,5) +MouseLeft MousePosition(-10,-5) -MouseLeft');
  });

  it('cancels a button whose release was lost, and ignores malformed events', () => {
    const heard = listenTo(pad.mouse());
    fire('pointerdown', mouseAt(0, 0, { button: 0, buttons: 1 }));
    for (const type of ['pointerup', 'wheel', 'mouseup']) fire(type, { eventClass: 'Event' });
    fire('pointermove', mouseAt(0, 0));
    expect(heard()).toBe('MousePosition(0,0) +MouseLeft MouseLeft!blur');
  });

  it('prevents the menu and scrolling only where the game uses them, and never zooming', () => {
    listenTo(
      pad.mouse({ preventDefault: [pad.inputMap({ aim: 'MouseRight', next: 'WheelDown' })] }),
    );
    expect([fire('contextmenu', { button: 2 }), fire('wheel', { deltaY: 9 })]).toEqual([
      true,
      true,
    ]);
    expect([
      fire('mouseup', { button: 3 }),
      fire('wheel', { deltaY: -9 }),
      fire('wheel', { deltaY: 9, ctrlKey: true }),
    ]).toEqual([false, false, false]);
  });

  it('can be polled without a map', () => {
    const clock = new pad.GameClock();
    const raw$ = merge(pad.keyboard(), pad.mouse());
    const { events: states } = listenTo(
      raw$.pipe(pad.bindControls(), pad.threshold(), pad.actionState(pad.ticks(60, clock))),
    );
    fire('keydown', { code: 'KeyW' });
    fire('pointerdown', mouseAt(30, 40, { button: 0, buttons: 1 }));
    clock.advanceBy(34);
    expect(
      states.map((state) => [
        state.justPressed('KeyW'),
        state.pressed('MouseLeft'),
        state.vector('MousePosition'),
      ]),
    ).toEqual([
      [true, true, { x: 30, y: 40 }],
      [false, true, { x: 30, y: 40 }],
    ]);
  });
});

describe('on-screen controls', () => {
  it('keep a button down while any finger is on it', () => {
    const element = box();
    const heard = listenTo(pad.touchButton(element, 'TouchButton0'));
    fire('pointerdown', finger(1), element);
    fire('pointerdown', finger(2), element);
    fire('pointerup', finger(1));
    expect([heard(), element.style.touchAction]).toEqual(['+TouchButton0', 'none']);
    fire('blur', {}, window);
    expect(heard()).toBe('TouchButton0!blur');
  });

  it('tilt a stick by the first finger, up to length 1', () => {
    const element = box();
    const heard = listenTo(pad.touchStick(element, 'TouchLeftStick'));
    fire('pointerdown', finger(1, 95, 60), element);
    fire('pointerdown', finger(2, 30, 30), element);
    fire('pointermove', finger(1, 70, -500));
    fire('pointerup', finger(1));
    expect(heard()).toBe('TouchLeftStick(0.5,0) TouchLeftStick(0,-1) TouchLeftStick(0,0)');
  });

  it('centre a floating stick where the finger lands', () => {
    const element = box();
    const heard = listenTo(
      pad.touchStick(element, 'TouchLeftStick', { floating: true, radius: 20 }),
    );
    fire('pointerdown', finger(1, 30, 30), element);
    fire('pointermove', finger(1, 25, 30));
    fire('pointercancel', finger(1));
    expect(heard()).toBe('TouchLeftStick(-0.25,0) TouchLeftStick!blur');
  });
});

it.each([
  ['keyboard', (target) => pad.keyboard({ target })],
  ['mouse', (target) => pad.mouse({ target })],
  ['touches', (target) => pad.touches({ target })],
  ['touchButton', (target) => pad.touchButton(target, 'TouchButton0')],
  ['touchStick', (target) => pad.touchStick(target, 'TouchLeftStick')],
  ['pointerLock', (target) => pad.pointerLock(target)],
  ['gamepads', () => pad.gamepads()],
  ['pageQuit', () => pad.pageQuit()],
])('%s listens from subscription, and leaves no listener behind', (_, sourceOf) => {
  const [element, remaining] = [box(), watchListeners()];
  const source = sourceOf(element);
  expect(remaining()).toEqual([]);
  const subscription = source.subscribe();
  expect(remaining()).not.toEqual([]);
  element.addEventListener('contextmenu', (event) => event.stopPropagation(), { once: true });
  fire('contextmenu', {}, element);
  subscription.unsubscribe();
  expect([remaining(), element.style.touchAction]).toEqual([['contextmenu'], '']);
});

it('has a controller prevent defaults for its entered states, and leave no listener behind', () => {
  const remaining = watchListeners();
  const input = pad.createController(pad.inputMap({ jump: 'Space' }), {
    states: { menu: { map: pad.inputMap({ next: 'Tab' }) } },
  });
  const prevents = (code) => [fire('keydown', { code }), fire('keyup', { code })][0];
  expect([prevents('Space'), prevents('Tab')]).toEqual([true, false]);
  input.enter('menu');
  expect(prevents('Tab')).toBe(true);
  input.dispose();
  expect(remaining()).toEqual([]);
});
