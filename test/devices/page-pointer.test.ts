// The mouse and fingers, between the game and the page's own controls.
import * as pad from 'marblepad';
import { merge, Subject, switchMap } from 'rxjs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { userEvent } from 'vitest/browser';
import { brief, fire, listenTo, mount } from '../support/dom.js';

const map = pad.inputMap({
  fire: ['MouseLeft', 'Touch0'],
  aim: 'MouseRight',
  next: 'WheelDown',
  jump: 'Space',
  right: 'ArrowRight',
});

function play(options?, given = map) {
  const controller = pad.createController(given, options);
  onTestFinished(() => controller.dispose());
  const { events } = listenTo(controller.action$.pipe(pad.ofPhase('press')));
  const pressed = () =>
    events
      .splice(0)
      .map(({ action }) => action)
      .join(' ');
  return { controller, pressed };
}

const FINGER = { pointerType: 'touch', pointerId: 7, clientX: 30, clientY: 40 };
const land = (target?) => fire('pointerdown', { ...FINGER, buttons: 1 }, target);
const lift = (target?) => fire('pointerup', FINGER, target);
const tap = (target?) => (land(target), lift(target));
const mouse = (type, button, buttons, target?) =>
  fire(type, { pointerType: 'mouse', button, buttons }, target);
const panning = () => document.documentElement.style.touchAction;

/** Clicks, scrolls, right-clicks and taps, and tells which defaults were prevented. */
async function work(element) {
  const prevented = [];
  const note = (event) => event.defaultPrevented && prevented.push(event.type);
  for (const type of ['wheel', 'contextmenu']) element.addEventListener(type, note);
  await userEvent.click(element);
  await userEvent.wheel(element, { delta: { y: 120 } });
  await userEvent.click(element, { button: 'right' });
  tap(element);
  return prevented;
}

describe("with no options, the page's controls", () => {
  it.each([
    '<button><b id="inner">Mute</b></button>',
    '<button><canvas id="inner" width="20" height="20"></canvas></button>',
    '<textarea></textarea>',
    '<input type="range">',
    '<label><b id="inner">Sound</b><input type="checkbox"></label>',
    '<a href="#" onclick="return false">Help</a>',
    '<details><summary id="inner">More</summary></details>',
    '<div contenteditable><p id="inner">Notes</p></div>',
    '<div role="button">Mute</div>',
    '<div role="listbox"><p id="inner">Levels</p></div>',
  ])('keep the mouse and a finger: %s', async (html) => {
    const [outer] = mount(html);
    const { pressed } = play();
    expect([await work(outer.querySelector('#inner') ?? outer), pressed()]).toEqual([[], '']);
  });

  it('keep the paste menu in a closed root', async () => {
    const [host] = mount('<div style="width:fit-content"></div>');
    const root = Object.assign(host.attachShadow({ mode: 'closed' }), { innerHTML: '<input>' });
    root.firstChild.focus();
    const { pressed } = play();
    expect([await work(host), pressed()]).toEqual([[], '']);
  });

  it('give a click to a capture, unless they hold text', async () => {
    const [field, button] = mount('<input><button>Press a key</button>');
    const { events } = listenTo(play().controller.capture());
    await userEvent.click(field);
    await userEvent.click(button, { button: 'right' });
    expect(events.map(({ binding }) => binding)).toEqual(['MouseRight']);
  });

  it("let the game's drag end on them, with no menu", () => {
    const [canvas, button] = mount('<canvas></canvas><button></button>');
    for (const target of [undefined, canvas]) {
      const heard = listenTo(pad.mouse({ target, preventDefault: [map] }));
      mouse('pointerdown', 2, 2, canvas);
      mouse('pointermove', 0, 3, button);
      mouse('pointermove', 0, 2, button);
      mouse('pointerup', 2, 0, button);
      const menus = [1, 2].map(() => fire('contextmenu', { button: 2 }, button));
      expect([heard.events.filter(({ x }) => x === undefined).map(brief), menus]).toEqual([
        ['+MouseRight', '+MouseLeft', '-MouseLeft', '-MouseRight'],
        [true, false],
      ]);
      heard.subscription.unsubscribe();
    }
  });

  it('do not start a press when their own drag reaches the game', async () => {
    const [slider, canvas] = mount('<input type="range"><canvas></canvas>');
    const { pressed } = play();
    await userEvent.dragAndDrop(slider, canvas);
    expect(pressed()).toBe('');
  });
});

it.each([
  ['<canvas role="button" tabindex="0"></canvas>', false],
  ['<form><input name="role" hidden><p>Game</p></form>', false],
  ['<button>Game</button>', true],
  ['<div role="grid" tabindex="0">Game</div>', true],
  ['<div role="toolbar"><div id="inner" tabindex="0">Game</div></div>', true],
])('plays in %s', async (html, isNamed) => {
  const [outer] = mount(html);
  const element = outer.querySelector('#inner') ?? outer;
  const { pressed } = play(isNamed ? { element } : {});
  element.focus();
  await userEvent.keyboard(' {ArrowRight}');
  expect([await work(element), pressed()]).toEqual([
    ['wheel', 'contextmenu'],
    'jump right fire next aim fire',
  ]);
});

describe('a controller', () => {
  const keysOnly = pad.inputMap({ fire: 'Space' });
  const touchesOf = (controller) => {
    const { events } = listenTo(controller.raw$);
    return () =>
      events
        .filter(({ device }) => device === 'touch')
        .map(brief)
        .join(' ');
  };

  it('leaves fingers to the page until an active state binds one', () => {
    const { controller } = play({}, keysOnly);
    const heard = touchesOf(controller);
    controller.addState('aiming', { map: pad.inputMap({ aim: 'Touch0Position' }) });
    tap();
    expect([heard(), panning()]).toEqual(['', '']);
    controller.enter('aiming');
    expect(panning()).toBe('none');
    land();
    controller.leave('aiming');
    lift();
    expect([heard(), panning()]).toEqual(['Touch0Position(30,40) +Touch0 -Touch0', '']);
  });

  it("gives a finger's place in a canvas's pixels, and lets the rest of the page scroll", () => {
    const [element] = mount(
      '<canvas width="50" height="50" style="position:fixed;left:0;top:0;width:100px"></canvas>',
    );
    const heard = touchesOf(play({ element }).controller);
    tap();
    tap(element);
    expect([heard(), panning(), element.style.touchAction]).toEqual([
      'Touch0Position(15,20) +Touch0 -Touch0',
      '',
      'none',
    ]);
  });

  it('seats a player by a tap', () => {
    const { controller } = play({ players: pad.localPlayers() });
    const { events } = listenTo(controller.action$);
    tap();
    tap();
    expect(events.at(-1)).toMatchObject({ action: 'fire', phase: 'release', player: 1 });
  });

  it("hears fingers only through the game's own source, where it has one", () => {
    const [target] = mount(
      '<div style="position:fixed;left:10px;top:10px;width:90px;height:90px"></div>',
    );
    const devices = (builtIn$) => merge(builtIn$, pad.touches({ target }));
    const { controller } = play({ devices });
    controller.reloadDevices();
    const heard = touchesOf(controller);
    tap();
    tap(target);
    expect([heard(), panning()]).toEqual(['Touch0Position(20,30) +Touch0 -Touch0', '']);
  });

  it('presses once where that source starts later, and restores the page in any order', () => {
    const start$ = new Subject();
    const { controller, pressed } = play({
      devices: (builtIn$) => merge(builtIn$, start$.pipe(switchMap(() => pad.touches()))),
    });
    start$.next(0);
    tap();
    controller.setMap('game', keysOnly);
    expect([pressed(), panning()]).toEqual(['fire', 'none']);
    controller.dispose();
    expect(panning()).toBe('');
  });

  it('does not fire under a thumb or the mouse on an on-screen button', async () => {
    const [button] = mount('<div><button>Dash</button></div>');
    const devices = (builtIn$) => merge(builtIn$, pad.touchButton(button, 'TouchButton0'));
    const { pressed } = play({ devices }, pad.inputMap({ ...map, dash: 'TouchButton0' }));
    tap(button.firstChild);
    tap(button);
    await userEvent.click(button);
    tap();
    expect(pressed()).toBe('dash dash dash fire');
  });
});
