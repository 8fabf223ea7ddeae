// What is typed stays in its field, wherever the page hides that.
import * as pad from 'marblepad';
import { inspectInput } from 'marblepad/inspector';
import { describe, expect, it, onTestFinished } from 'vitest';
import { userEvent } from 'vitest/browser';
import { fire, listenTo, mount, pretend } from '../support/dom.js';

const map = pad.inputMap({
  walk: pad.vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
  jump: 'Space',
  fire: 'MouseLeft',
});
const PASSWORD = '<input type="password">';

/** Fills a closed root of `host`, and gives its children. */
function hide(host, html, options?) {
  const root = host.attachShadow({ mode: 'closed', ...options });
  root.innerHTML = html;
  return root.children;
}

function play(options?) {
  const controller = pad.createController(map, options);
  onTestFinished(() => controller.dispose());
  const tape = controller.record();
  const taped = () =>
    tape
      .recording()
      .events.map(({ event }) => event)
      .filter(({ device, value, x }) => device !== 'game' && value && x === undefined)
      .map(({ control }) => control);
  return { controller, taped };
}

describe('a password in a closed shadow root', () => {
  it.each([
    ['a custom element', '<log-in></log-in>', {}],
    ['a built-in element', '<section></section>', {}],
    ['a host that delegates the focus', '<log-in></log-in>', { delegatesFocus: true }],
    ['a host with a tabindex', '<log-in tabindex="0"></log-in>', {}],
    ['both of those', '<div tabindex="-1"></div>', { delegatesFocus: true }],
    ['a host that scrolls', '<div style="overflow:auto"></div>', {}],
  ])('goes to its field and not to the tape: %s', async (_, html, options) => {
    const [field] = hide(mount(html)[0], PASSWORD, options);
    const { taped } = play();
    field.focus();
    await userEvent.keyboard('sad w0rd');
    field.blur();
    await userEvent.keyboard('w');
    expect([field.value, taped()]).toEqual(['sad w0rd', ['KeyW']]);
  });

  it.each(['open', 'closed'])('does so inside another root that is %s', async (mode) => {
    const [inner] = hide(mount('<div></div>')[0], '<log-in></log-in>', { mode });
    const [field] = hide(inner, PASSWORD);
    const { taped } = play();
    field.focus();
    await userEvent.keyboard('wasd');
    expect([field.value, taped()]).toEqual(['wasd', []]);
  });

  it('does so where the host is the body', async () => {
    const [frame] = mount('<iframe></iframe>');
    const [field] = hide(frame.contentDocument.body, PASSWORD);
    const heard = listenTo(pad.keyboard({ target: frame.contentWindow, preventDefault: [map] }));
    field.focus();
    await userEvent.keyboard('wasd');
    field.blur();
    await userEvent.keyboard('w');
    expect([field.value, heard()]).toEqual(['wasd', '+KeyW -KeyW']);
  });

  it('is not sent to a worker', async () => {
    const [field] = hide(mount('<log-in></log-in>')[0], PASSWORD);
    const { port1, port2: port } = new MessageChannel();
    const forwarding = pad.forwardInput(port1);
    onTestFinished(() => forwarding.unsubscribe());
    const { events } = listenTo(pad.forwardedInput({ port, preventDefault: [map] }));
    await expect
      .poll(
        () => (fire('keyup', { code: 'KeyQ' }), fire('keydown', { code: 'KeyQ' }), events.length),
      )
      .toBeGreaterThan(0);
    field.focus();
    await userEvent.keyboard('sad');
    field.blur();
    await userEvent.keyboard('w');
    const pressed = () => events.map(({ control }) => control).filter((code) => code !== 'KeyQ');
    await expect.poll(pressed).toEqual(['KeyW', 'KeyW']);
    expect(field.value).toBe('sad');
  });

  it('is not spelled by the inspector', async () => {
    const [host, container] = mount('<log-in></log-in><div></div>');
    const [field] = hide(host, PASSWORD);
    listenTo(pad.keyboard().pipe(inspectInput({ map, container })));
    field.focus();
    await userEvent.keyboard('q');
    const shown = () => container.firstChild.shadowRoot.textContent;
    await expect.poll(shown).toMatch(/A key.*closed shadow root/);
    expect(shown()).not.toContain('KeyQ');
  });
});

describe('a game in a closed shadow root', () => {
  const GAME = `<div><canvas tabindex="0"></canvas><button>Mute</button>${PASSWORD}</div>`;

  it.each([
    ['its element', (game) => ({ element: game })],
    ['its canvas', (game) => ({ element: game.firstChild })],
    ["the keyboard's target", (game) => ({ keyboard: { target: game } })],
  ])('has its keys, and leaves a password alone, given %s', async (_, optionsOf) => {
    const [host] = mount('<my-game></my-game>');
    const [game] = hide(hide(host, '<div></div>')[0], GAME);
    const { taped } = play(optionsOf(game));
    game.lastChild.focus();
    await userEvent.keyboard('sad');
    game.firstChild.focus();
    await userEvent.keyboard('w');
    expect([game.lastChild.value, taped()]).toEqual(['sad', ['KeyW']]);
  });

  it('does both given only the host', async () => {
    const [element] = mount('<my-game></my-game>');
    const [game] = hide(element, GAME);
    const { taped } = play({ element });
    getSelection().removeAllRanges();
    game.firstChild.focus();
    await userEvent.keyboard('w');
    game.lastChild.focus();
    await userEvent.keyboard('sad');
    expect([game.lastChild.value, taped()]).toEqual(['sad', ['KeyW']]);
  });

  it('has the mouse, and Space after a click on a button', async () => {
    const [host] = mount('<div style="width:fit-content"></div>');
    const [game] = hide(host, GAME);
    const { taped } = play({ element: game });
    const clickOn = (element) => {
      const [inner, outer] = [element, host].map((node) => node.getBoundingClientRect());
      const position = { x: inner.x - outer.x + 5, y: inner.y - outer.y + 5 };
      return userEvent.click(host, { position });
    };
    await clickOn(game.querySelector('canvas'));
    await clickOn(game.querySelector('button'));
    await userEvent.keyboard(' ');
    expect(taped()).toEqual(['MouseLeft', 'Space']);
  });
});

it.each(['<div tabindex="0">game</div>', '<my-game tabindex="-1">game</my-game>'])(
  'plays in an element that takes the focus itself: %s',
  async (html) => {
    const { taped } = play();
    mount(html)[0].focus();
    await userEvent.keyboard('w');
    expect(taped()).toEqual(['KeyW']);
  },
);

it.each([
  ['a password field', () => mount(PASSWORD)[0], ''],
  ['a password that is shown', () => mount('<input autocomplete="current-password">')[0], ''],
  ['a hidden field', () => hide(mount('<div></div>')[0], '<input>')[0], ''],
  ['a plain field', () => mount('<input>')[0], '+KeyQ -KeyQ +ShiftLeft -ShiftLeft '],
])('lets whileTyping press nothing of a secret: %s', async (_, make, pressed) => {
  const field = make();
  const heard = listenTo(pad.keyboard({ whileTyping: ['KeyQ', 'ShiftLeft', 'Escape'] }));
  field.focus();
  await userEvent.keyboard('q{Shift}{Escape}');
  expect([field.value, heard()]).toEqual(['q', `${pressed}+Escape -Escape`]);
});

it.each(['<canvas></canvas>', '<div>a</div>'])(
  'leaves typing to an EditContext on %s',
  async (html) => {
    const [editor] = mount(html);
    editor.editContext = new EditContext();
    const { taped } = play();
    editor.focus();
    await userEvent.keyboard('wasd');
    expect([editor.editContext.text, taped()]).toEqual(['wasd', []]);
  },
);

it('leaves typing to a document in design mode', async () => {
  const [{ contentWindow: target, contentDocument: editor }] = mount('<iframe></iframe>');
  editor.designMode = 'on';
  const heard = listenTo(pad.keyboard({ target, preventDefault: [map] }));
  editor.body.focus();
  await userEvent.keyboard('wasd');
  expect([editor.body.textContent, heard()]).toEqual(['wasd', '']);
});

it('hears nothing of a key that is still held when its field closes', async () => {
  const [field] = mount(PASSWORD);
  const heard = listenTo(pad.keyboard());
  field.focus();
  await userEvent.keyboard('{w>}');
  field.remove();
  fire('keydown', { code: 'KeyW', repeat: true });
  await userEvent.keyboard('{/w}');
  expect(heard()).toBe('');
  await userEvent.keyboard('w');
  expect(heard()).toBe('+KeyW -KeyW');
});

it.each([false, true])(
  'cancels a held key at a click on a list in a closed root, which the game is in: %s',
  async (isInside) => {
    const [host] = mount('<div style="width:fit-content"></div>');
    const [, canvas] = hide(host, '<select><option>One</option></select><canvas hidden></canvas>');
    const heard = listenTo(play({ element: isInside ? canvas : undefined }).controller.raw$);
    await userEvent.keyboard('{w>}');
    await userEvent.click(host);
    const whileOpen = heard();
    await userEvent.keyboard('{/w}{Escape}');
    expect(whileOpen).toMatch(/\+KeyW .*KeyW!blur/);
  },
);

it("hears nothing of macOS's CapsLock in a field, though it comes as a keyup", () => {
  pretend(navigator, 'platform', 'MacIntel');
  const heard = listenTo(pad.keyboard());
  fire('keyup', { code: 'CapsLock' }, mount(PASSWORD)[0]);
  expect(heard()).toBe('');
});
