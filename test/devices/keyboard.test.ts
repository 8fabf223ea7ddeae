import { chord, inputMap, keyboard, keyboardLayout, pageQuit } from 'marblepad';
import { BehaviorSubject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { userEvent } from 'vitest/browser';
import { fire, listenTo, mount, pretend } from '../support/dom.js';

const down = (code, fields?, target?) => fire('keydown', { code, ...fields }, target);
const up = (code, fields?, target?) => fire('keyup', { code, ...fields }, target);

describe('keyboard', () => {
  it('passes unlisted codes on, renames old ones, and ignores malformed events', () => {
    const heard = listenTo(keyboard());
    for (const code of ['ShowAllWindows', 'VolumeUp', 'OSLeft', '', 'Unidentified']) down(code);
    fire('keydown', { eventClass: 'Event' });
    fire('pointermove', { eventClass: 'Event' });
    expect(heard()).toBe('+ShowAllWindows +AudioVolumeUp +MetaLeft');
  });

  it.each(['<input>', '<textarea></textarea>', '<div contenteditable></div>'])(
    'leaves typing in %s alone, except listed keys',
    async (html) => {
      const [field] = mount(html);
      const heard = listenTo(keyboard({ whileTyping: ['Escape'], preventDefault: ['Space'] }));
      field.focus();
      await userEvent.keyboard('a b{Escape}');
      expect([heard(), field.value ?? field.textContent]).toEqual(['+Escape -Escape', 'a b']);
    },
  );

  it('does not restore a key by a repeat that slips in while the context menu opens', () => {
    const heard = listenTo(keyboard());
    down('KeyW');
    fire('contextmenu', { eventClass: 'MouseEvent' }, document.body);
    down('KeyW', { repeat: true });
    down('KeyA');
    expect(heard()).toBe('+KeyW KeyW!blur +KeyA');
  });

  it('takes your word for what else is typing', () => {
    const heard = listenTo(keyboard({ isTyping: ({ code }) => code === 'KeyA' }));
    down('KeyA');
    down('KeyB');
    expect(heard()).toBe('+KeyB');
  });

  it('listens to one element, and cancels when the focus leaves it', () => {
    const [canvas] = mount('<canvas tabindex="0"></canvas>');
    const heard = listenTo(keyboard({ target: canvas }));
    down('KeyA');
    down('KeyW', {}, canvas);
    fire('focusout', {}, canvas);
    expect(heard()).toBe('+KeyW KeyW!blur');
  });

  it('prevents defaults for what the current map uses, and no shortcut', () => {
    const map$ = new BehaviorSubject(
      inputMap({ jump: 'Space', reload: 'KeyR', save: chord('Control', 'KeyS') }),
    );
    listenTo(keyboard({ preventDefault: [map$] }));
    const prevents = (code, fields?) => [down(code, fields), up(code, fields)][0];
    const ctrlKey = { ctrlKey: true };
    expect([
      prevents('Space'),
      prevents('Space', { repeat: true }),
      prevents('KeyR', { shiftKey: true }),
      prevents('KeyS', ctrlKey),
    ]).toEqual([true, true, true, true]);
    expect([prevents('F5'), prevents('Tab'), prevents('KeyS'), prevents('KeyR', ctrlKey)]).toEqual([
      false,
      false,
      false,
      false,
    ]);
    map$.next(inputMap({ jump: 'Tab' }));
    expect([prevents('Space'), prevents('Tab')]).toEqual([false, true]);
  });
});

describe('on macOS', () => {
  const onMac = () => (pretend(navigator, 'platform', 'MacIntel'), listenTo(keyboard()));

  it('ends a key whose keyup Command hid', () => {
    const heard = onMac();
    down('KeyA');
    down('MetaLeft', { metaKey: true });
    up('MetaLeft', { metaKey: true });
    expect(heard()).toBe('+KeyA +MetaLeft -MetaLeft KeyA!blur');
  });

  it('sees a second press under Command', () => {
    const heard = onMac();
    for (const code of ['MetaLeft', 'KeyZ', 'KeyZ']) down(code, { metaKey: true });
    expect(heard()).toBe('+MetaLeft +KeyZ -KeyZ +KeyZ');
  });

  it('makes each CapsLock event a tap', () => {
    const heard = onMac();
    down('CapsLock');
    up('CapsLock');
    expect(heard()).toBe('+CapsLock -CapsLock +CapsLock -CapsLock');
  });
});

describe('on Windows', () => {
  const onWindows = () => (pretend(navigator, 'platform', 'Win32'), listenTo(keyboard()));

  it("takes back AltGr's false Control, but not a true one", () => {
    const heard = onWindows();
    for (const [code, timeStamp] of [
      ['ControlLeft', 0],
      ['AltRight', 1],
      ['ControlLeft', 500],
    ])
      down(code, { timeStamp });
    up('AltRight');
    down('ControlLeft', { timeStamp: 900 });
    down('AltRight', { timeStamp: 990 });
    expect(heard()).toBe(
      '+ControlLeft ControlLeft!blur +AltRight -AltRight +ControlLeft +AltRight',
    );
  });

  it("hears the Shift that Japan's input method sends with no code and no location", () => {
    const heard = onWindows();
    down('', { key: 'Shift', shiftKey: true });
    down('KeyW', { shiftKey: true });
    up('', { key: 'Shift' });
    expect(heard()).toBe('+ShiftRight +KeyW -ShiftRight');
  });

  it('makes a tap of an input mode key, whose keyup comes only with its next press', () => {
    const heard = onWindows();
    down('Backquote', { key: 'Zenkaku' });
    expect(heard()).toBe('+Backquote -Backquote');
    up('Backquote', { key: 'Zenkaku' });
    down('Backquote', { key: 'Hankaku' });
    expect(heard()).toBe('+Backquote -Backquote');
  });

  it('ends both Shifts at one keyup, and makes PrintScreen a tap', () => {
    const heard = onWindows();
    down('ShiftLeft');
    down('ShiftRight');
    up('ShiftRight');
    up('PrintScreen');
    expect(heard()).toBe(
      '+ShiftLeft +ShiftRight -ShiftRight ShiftLeft!blur +PrintScreen -PrintScreen',
    );
  });
});

it("reads the player's layout, or nothing where the browser refuses", async () => {
  pretend(navigator, 'keyboard', { getLayoutMap: async () => [['KeyW', 'z']] });
  expect((await keyboardLayout()).get('KeyW')).toBe('z');
  pretend(navigator, 'keyboard', { getLayoutMap: () => Promise.reject(new Error('Blocked.')) });
  expect((await keyboardLayout()).size).toBe(0);
});

it('signals a closing page', () => {
  const { events } = listenTo(pageQuit());
  fire('pagehide', {}, window);
  expect(events).toEqual([undefined]);
});
