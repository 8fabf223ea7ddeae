// A game among the page's own elements.
import * as pad from 'marblepad';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { fire, listenTo, mount, pretend } from '../support/dom.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const down = (code, fields?, target?) => fire('keydown', { code, ...fields }, target);
const up = (code, fields?, target?) => fire('keyup', { code, ...fields }, target);
const pointer = (clientX, clientY, fields?) => ({
  pointerType: 'mouse',
  button: -1,
  clientX,
  clientY,
  ...fields,
});
const click = (target) => {
  fire('pointerdown', pointer(0, 0, { button: 0, buttons: 1 }), target);
  fire('pointerup', pointer(0, 0, { button: 0 }), target);
};
const keep = (controller) => (onTestFinished(() => controller.dispose()), controller);

describe("the page's controls", () => {
  const KEYS = ['KeyW', 'ArrowUp', 'Home', 'Space', 'Enter', 'Tab', 'ShiftLeft', 'Escape'];

  it.each([
    ['<input type="range">', 'ArrowUp Home Tab'],
    ['<input type="checkbox">', 'Space Tab'],
    ['<input type="radio">', 'ArrowUp Home Space Tab'],
    ['<button></button>', 'Space Enter Tab'],
    ['<input type="submit">', 'Space Enter Tab'],
    ['<a href="#x"></a>', 'Enter'],
    ['<select></select>', 'KeyW ArrowUp Home Space Enter Tab'],
    ['<video controls></video>', 'ArrowUp Home Space Tab'],
    ['<div role="slider" tabindex="0"></div>', 'ArrowUp Home Tab'],
    ['<button role="tab"></button>', 'ArrowUp Home Space Enter Tab'],
    ['<button role="radio"></button>', 'ArrowUp Home Space Enter Tab'],
    ['<button role="menuitemradio"></button>', 'ArrowUp Home Space Enter Tab'],
    ['<button role="combobox"></button>', KEYS.join(' ')],
    ['<button role="none"></button>', 'Space Enter Tab'],
    ['<input type="button" role="Tab button">', 'ArrowUp Home Space Enter Tab'],
    ['<input role="button">', KEYS.join(' ')],
    ['<div role="gridcell" tabindex="0"></div>', 'ArrowUp Home Space Enter Tab'],
    ['<div role="separator" tabindex="0"></div>', 'ArrowUp Home Tab'],
    ...['grid', 'treegrid', 'tree', 'menu', 'menubar', 'radiogroup', 'tablist', 'toolbar'].map(
      (role) => [`<div role="${role}" tabindex="0"></div>`, 'ArrowUp Home Tab'],
    ),
    ['<table role="grid"><td tabindex="0" id="inner"></td></table>', 'ArrowUp Home Tab'],
    ['<div role="toolbar"><button id="inner"></button></div>', 'ArrowUp Home Space Enter Tab'],
    ['<div tabindex="0"></div>', ''],
    ['<input type="number">', KEYS.join(' ')],
  ])('keep their keys, and leave the game the rest: %s', (html, kept) => {
    const [outer] = mount(html);
    const element = outer.querySelector('#inner') ?? outer;
    const heard = listenTo(pad.keyboard({ preventDefault: KEYS }));
    const isKept = (code) => {
      const isPrevented = down(code, {}, element);
      up(code, {}, element);
      expect(heard() !== '').toBe(isPrevented);
      return !isPrevented;
    };
    expect(KEYS.filter(isKept).join(' ')).toBe(kept);
  });

  it('do not keep Space for a button that was only clicked', async () => {
    const [button] = mount('<button><b>Mute</b></button>');
    const clicks = vi.fn();
    button.onclick = clicks;
    const heard = listenTo(pad.keyboard({ preventDefault: ['Space'] }));
    await userEvent.click(button.firstChild);
    await userEvent.keyboard(' ');
    expect([heard(), clicks.mock.calls.length]).toEqual(['+Space -Space', 1]);
  });

  it('give up their keys to a capture', () => {
    const [button] = mount('<button></button>');
    const { events } = listenTo(keep(pad.createController({})).capture());
    expect([down('Space', {}, button), events[0].binding]).toEqual([true, 'Space']);
  });

  it.each([
    ['a selector', '.hud'],
    ['a test', (element) => element.classList.contains('hud')],
  ])('that are ignored by %s neither shoot nor stop scrolling', (_, ignore) => {
    const [element] = mount('<div><canvas></canvas><div class="hud"><button></button></div></div>');
    const [canvas, button] = ['canvas', 'button'].map((tag) => element.querySelector(tag));
    const map = pad.inputMap({ fire: 'MouseLeft', aim: 'MouseRight', next: 'WheelDown' });
    const { events } = listenTo(keep(pad.createController(map, { element, ignore })).action$);
    const use = (target) => {
      click(target);
      return [
        fire('wheel', { deltaY: 120 }, target),
        fire('contextmenu', { button: 2 }, target),
        events.splice(0).length,
      ];
    };
    expect([button, document.body, canvas].map(use)).toEqual([
      [false, false, 0],
      [false, false, 0],
      [true, true, 4],
    ]);
  });
});

it('prevents only what an active state would receive', () => {
  const map = pad.inputMap({
    jump: 'Space',
    zoom: 'Wheel',
    run: pad.axis('ArrowLeft', 'ArrowRight'),
    save: pad.chord('Control', 'KeyS'),
  });
  const states = { menu: { map: {} }, some: { map: {}, claims: ['ArrowLeft', 'mouse', 'KeyS'] } };
  const controller = keep(pad.createController(map, { states, master: { help: ['F1'] } }));
  const prevented = () =>
    [
      ...['Space', 'ArrowLeft', 'ArrowRight', 'F1'].map(
        (code) => [down(code), up(code)][0] && code,
      ),
      [down('KeyS', { ctrlKey: true }), up('KeyS')][0] && 'save',
      fire('wheel', { deltaY: 9 }) && 'wheel',
    ]
      .filter(Boolean)
      .join(' ');
  expect(prevented()).toBe('Space ArrowLeft ArrowRight F1 save wheel');
  controller.enter('some');
  expect(prevented()).toBe('Space ArrowRight F1');
  controller.enter('menu');
  expect(prevented()).toBe('F1');
  controller.reset();
  controller.play({ startup: new Uint8Array(), duration: 99, events: [] });
  expect(prevented()).toBe('F1');
});

describe('a held key', () => {
  const shiftRight = { button: 2, shiftKey: true };

  it.each([
    ['a native drag', () => fire('dragstart')],
    ['an open list', () => fire('mousedown', {}, mount('<select></select>')[0])],
    ['a list opened by key', () => down('Space', {}, mount('<select></select>')[0])],
    ['a colour picker', () => fire('mousedown', {}, mount('<input type="color">')[0])],
    ['the end of fullscreen', () => fire('fullscreenchange', {}, document)],
    [
      'a menu that comes with no event',
      () => (fire('mousedown', shiftRight), fire('auxclick', shiftRight)),
    ],
    [
      "Firefox's",
      () => (pretend(navigator, 'userAgent', 'Firefox/153'), fire('mousedown', shiftRight)),
    ],
  ])('is cancelled under %s', (_, cover) => {
    const heard = listenTo(pad.keyboard());
    down('KeyW');
    cover();
    expect(heard()).toBe('+KeyW KeyW!blur');
  });

  it('outlasts a drag that the page prevents, and a tap of Meta on Linux', () => {
    const [image] = mount('<img>');
    image.ondragstart = (event) => event.preventDefault();
    const heard = listenTo(pad.keyboard());
    down('KeyW');
    fire('dragstart', {}, image);
    down('MetaLeft', { metaKey: true });
    up('MetaLeft');
    expect(heard()).toBe('+KeyW +MetaLeft -MetaLeft');
  });

  it('outlasts a pointermove that is older than it, but not a later one', () => {
    const heard = listenTo(pad.keyboard());
    down('ShiftLeft', { shiftKey: true, timeStamp: 3552 });
    fire('pointermove', { timeStamp: 3542 });
    expect(heard()).toBe('+ShiftLeft');
    fire('pointermove', { timeStamp: 3560 });
    expect(heard()).toBe('ShiftLeft!blur');
  });

  it('is heard through an input method, and without a code where the key leaves no doubt', () => {
    const heard = listenTo(pad.keyboard());
    down('KeyW', { key: 'Process', keyCode: 229 });
    for (const [key, location] of [
      ['Shift', 2],
      ['ArrowUp', 0],
      [' ', 0],
      ['w', 0],
      ['F2', 0],
      ['4', 3],
    ])
      down('', { key, location });
    up('', { key: 'Shift', location: 2 });
    expect(heard()).toBe('+KeyW +ShiftRight +ArrowUp +Space +F2 +Numpad4 -ShiftRight');
  });

  it.each([
    ['platform', 'Win32'],
    ['userAgent', 'Firefox/153'],
  ])('may be a dead key where its keyup comes: %s', (name, value) => {
    pretend(navigator, name, value);
    const heard = listenTo(pad.keyboard());
    down('BracketLeft', { key: 'Dead' });
    expect(heard()).toBe('+BracketLeft');
  });

  it("makes a chord of Shift and Numpad8, in spite of Windows' false keyup", () => {
    pretend(navigator, 'platform', 'Win32');
    const map = pad.inputMap({ plain: 'Numpad8', shifted: pad.chord('Shift', 'Numpad8') });
    const { events } = listenTo(pad.keyboard().pipe(pad.bind(map)));
    const numpad = { key: 'ArrowUp', modifierNumLock: true };
    down('ShiftLeft', { shiftKey: true });
    up('ShiftLeft');
    down('Numpad8', numpad);
    up('Numpad8', numpad);
    down('ShiftLeft', { shiftKey: true });
    expect(events.map(({ action, value }) => `${action} ${value}`)).toEqual([
      'shifted 1',
      'shifted 0',
    ]);
  });
});

describe('the mouse', () => {
  it.each([
    ['width:640px;height:480px;object-fit:contain', '', [80, 120]],
    [
      'width:640px;height:180px;object-fit:cover;object-position:0 calc(100% - 10px)',
      '',
      [80, -130],
    ],
    ['width:640px;height:480px;object-fit:scale-down;object-position:right top', '', [360, 30]],
    ['border:7px solid;padding:3px 0 0 13px', '', [60, 40]],
    ['box-sizing:border-box;width:660px;height:380px;border:10px solid', '', [90, 70]],
    ['transform:scale(2);transform-origin:0 0', '', [80, 60]],
    ['zoom:2', '', [80, 60]],
    ['rotate:90deg;transform-origin:0 0', '', [-30, 40]],
    ['scale:-1 1', '', [280, 30]],
    ['scale:2;transform-origin:0 0', 'transform:rotate(-90deg);transform-origin:0 0', [60, -80]],
  ])("finds a canvas's pixel under %s %s", (own, outer, [x, y]) => {
    const [holder] = mount(
      `<div style="position:fixed;left:0;top:0;${outer}"><canvas width="320" height="180" style="display:block;${own}"></canvas></div>`,
    );
    const canvas = holder.firstChild;
    const { events } = listenTo(pad.mouse({ target: canvas, size: canvas }));
    fire('pointermove', pointer(x, y), canvas);
    expect(events[0]).toMatchObject({ x: expect.closeTo(40, 3), y: expect.closeTo(30, 3) });
  });

  it("finds a canvas's pixel under perspective", () => {
    const [holder] = mount(
      '<div style="position:fixed;left:0;top:0;perspective:200px;perspective-origin:0 0"><canvas width="320" height="180" style="display:block;padding:10px;transform:rotateY(60deg);transform-origin:0 0"></canvas></div>',
    );
    const canvas = holder.firstChild;
    const { events } = listenTo(pad.mouse({ target: canvas, size: canvas }));
    const shrink = 200 / (200 + 110 * Math.sin(Math.PI / 3));
    fire('pointermove', pointer(55 * shrink, 40 * shrink), canvas);
    expect(events[0]).toMatchObject({ x: expect.closeTo(100, 0), y: expect.closeTo(30, 0) });
  });

  it('opens no menu at a click under a Control that crouches', () => {
    listenTo(pad.mouse({ preventDefault: ['ControlLeft'] }));
    expect([
      fire('contextmenu', { button: 0, ctrlKey: true }),
      fire('contextmenu', { button: 2 }),
    ]).toEqual([true, false]);
  });

  it('makes a step of a notch that Shift turned sideways', () => {
    const heard = listenTo(pad.mouse({ preventDefault: ['WheelDown'] }));
    expect([fire('wheel', { deltaX: 120, shiftKey: true }), heard()]).toEqual([
      true,
      'Wheel(120,0) +WheelDown -WheelDown',
    ]);
  });

  it.each([
    [['Wheel'], false],
    [['Wheel', 'Control'], true],
  ])('gives a pinch to the page or to the game: %j', (preventDefault, isGames) => {
    const heard = listenTo(pad.mouse({ preventDefault }));
    expect([fire('wheel', { deltaY: 2, ctrlKey: true }), heard() !== '']).toEqual([
      isGames,
      isGames,
    ]);
  });
});

describe('a finger', () => {
  const finger = (pointerId, clientX, clientY = 5) => ({
    pointerType: 'touch',
    pointerId,
    clientX,
    clientY,
    buttons: 1,
  });
  const square = (left, more = '') =>
    `<div style="position:fixed;top:0;left:${left}px;width:40px;height:40px;${more}"></div>`;

  it('slides from one button to the next', () => {
    const [PadLeft, PadRight] = mount(square(0) + square(50));
    const heard = listenTo(pad.touchButtons({ PadLeft, PadRight }));
    fire('pointerdown', finger(1, 5), PadLeft);
    for (const x of [30, 45, 60]) fire('pointermove', finger(1, x));
    fire('pointerdown', finger(2, 70), PadRight);
    fire('pointermove', finger(1, 5));
    expect(heard()).toBe('+PadLeft -PadLeft +PadRight +PadLeft');
    fire('pointerup', finger(2, 70));
    fire('pointercancel', finger(1, 0));
    expect(heard()).toBe('-PadRight PadLeft!blur');
  });

  it('tilts a stick that is turned with the page', () => {
    const [element] = mount(square(0, 'rotate:90deg'));
    const heard = listenTo(pad.touchStick(element, 'TouchLeftStick'));
    fire('pointerdown', finger(1, 20, 30), element);
    expect(heard()).toBe('TouchLeftStick(0.5,0)');
  });

  it('does not scroll the page where there is no target', () => {
    const { subscription } = listenTo(pad.touches());
    expect(document.documentElement.style.touchAction).toBe('none');
    subscription.unsubscribe();
    expect(document.documentElement.style.touchAction).toBe('');
  });
});

it('reports the lock of a canvas that came into the page later, and ends it', () => {
  const canvas = document.createElement('canvas');
  const { events, subscription } = listenTo(pad.pointerLock(canvas));
  mount('<div></div>')[0].append(canvas);
  pretend(document, 'pointerLockElement', canvas);
  pretend(document, 'exitPointerLock', vi.fn());
  fire('pointerlockchange', {}, document);
  subscription.unsubscribe();
  expect([events, document.exitPointerLock.mock.calls]).toEqual([[false, true], [[]]]);
});

it('has not quit when it enters the back/forward cache', () => {
  const { events } = listenTo(pad.pageQuit());
  dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
  expect(events).toEqual([]);
});

it('ignores the pads without the focus, when asked to', () => {
  const clock = new pad.GameClock();
  installStandInPads().plugIn(0).buttons[0].value = 1;
  const focus = (has) => {
    pretend(document, 'hasFocus', () => has);
    fire(has ? 'focus' : 'blur', {}, window);
    clock.advanceBy(0);
  };
  const heard = listenTo(pad.gamepads({ poll: clock.advancing$, needsFocus: true }));
  expect([true, false, true].map((has) => (focus(has), heard()))).toEqual([
    '+PadConnected +PadSouth',
    'PadSouth!blur',
    '+PadSouth',
  ]);
});
