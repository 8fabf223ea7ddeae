import * as pad from 'marblepad';
import { config, merge, Subject } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fire, listenTo, pretend } from '../support/dom.js';
import { installStandInPads } from '../support/stand-in-pads.js';

describe.each([
  ['snapshots', false],
  ['live objects', true],
])('pads as %s', (_, isLive) => {
  function setUp(layouts?) {
    const [standIn, poll] = [installStandInPads(isLive), new Subject()];
    const heard = listenTo(pad.gamepads({ poll, layouts }));
    return { standIn, heard, polled: () => (poll.next(0), heard()) };
  }

  it('report changes alone, a stick in one event, rounded, with one call a poll', () => {
    const { standIn, polled } = setUp();
    const [first, third] = [standIn.plugIn(0), standIn.plugIn(2)];
    expect(polled()).toBe('+PadConnected +PadConnected');
    first.buttons[0].value = 1;
    third.buttons[7].value = 0.25 + 2 ** -20;
    third.axes.splice(2, 2, -0.5, 0.75);
    expect([polled(), polled(), standIn.polls]).toEqual([
      '+PadSouth PadRightTrigger=0.25 PadRightStick(-0.5,0.75)',
      '',
      3,
    ]);
  });

  it('cancel what they hold when unplugged, even if swapped between two polls', () => {
    const { standIn, polled } = setUp();
    Object.assign(standIn.plugIn(1), { axes: [1, 0, 0, 0] }).buttons[0].value = 1;
    polled();
    standIn.unplug(1);
    standIn.plugIn(1);
    expect(polled()).toBe('PadSouth!unplug PadLeftStick!unplug -PadConnected +PadConnected');
    standIn.pads[1] = null;
    expect(polled()).toBe('-PadConnected');
  });

  it("report an error of the game's layouts, and are read again at the next poll", async () => {
    config.onUnhandledError = vi.fn();
    onTestFinished(() => void (config.onUnhandledError = null));
    const layouts = vi.fn(() => []);
    layouts.mockImplementationOnce(() => {
      throw new Error('No layouts');
    });
    const { standIn, polled } = setUp(layouts);
    standIn.plugIn(0);
    expect([polled(), polled()]).toEqual(['', '+PadConnected']);
    await vi.waitFor(() =>
      expect(config.onUnhandledError).toHaveBeenCalledExactlyOnceWith(new Error('No layouts')),
    );
  });

  it('send a stick again after a cancellation, though it has not moved', () => {
    const { standIn, polled } = setUp();
    standIn.plugIn(0).axes.splice(2, 2, 0, 1);
    polled();
    for (const hidden of [true, false]) {
      pretend(document, 'hidden', hidden);
      fire('visibilitychange', {}, document);
    }
    expect(polled()).toBe('PadRightStick!blur PadRightStick(0,1)');
  });

  it('are neutral while the page is hidden', () => {
    const { standIn, polled } = setUp();
    standIn.plugIn(0).buttons[9].value = 1;
    polled();
    pretend(document, 'hidden', true);
    fire('visibilitychange', {}, document);
    expect(polled()).toBe('PadStart!blur');
  });

  it('ignore NaN, and tolerate missing or extra entries', () => {
    const { standIn, polled } = setUp();
    const odd = standIn.plugIn(0, { axes: [NaN, 0.5, Infinity, 0, -1], buttons: [{ value: NaN }] });
    odd.buttons[17] = { value: 1 };
    expect([polled(), polled()]).toEqual([
      '+PadConnected +PadButton17 PadLeftStick(0,0.5) PadAxis4=-1',
      '',
    ]);
  });

  it('have numbered controls without a standard layout', () => {
    const { standIn, polled } = setUp();
    standIn.plugIn(0, { mapping: '', axes: [0.5, 3.286] }).buttons[2].value = 1;
    expect(polled()).toBe('+PadConnected +PadButton2 PadAxis0=0.5');
  });

  it.each(['0079-0006-Joystick', '79-6-Joystick', 'Joystick (Vendor: 0079 Product: 0006)'])(
    'take a layout by %s',
    (id) => {
      const controls = {
        PadSouth: { button: 2 },
        PadLeftY: { axis: 0, invert: true },
        PadLeftTrigger: { trigger: 1 },
      };
      const { standIn, polled } = setUp([
        pad.padLayout({ vendor: 0x79, product: 7, controls: {} }),
        pad.padLayout({ vendor: 0x79, product: 6, controls, hat: 2 }),
      ]);
      const { axes, buttons } = standIn.plugIn(0, { id, mapping: '', axes: [0, 0, 0] });
      const after = (...values) => (axes.splice(0, 3, ...values), polled());
      expect(polled()).toBe('+PadConnected');
      buttons[2].value = 1;
      expect(after(0.5, -1, 3.286)).toBe('+PadSouth PadLeftStick(0,-0.5)');
      expect(after(0.5, 0, -1 + 2 / 7)).toBe('PadLeftTrigger=0.5 +PadUp +PadRight');
      expect(after(0.5, -1, 1.286)).toBe('-PadLeftTrigger -PadUp -PadRight');
    },
  );

  it('give four directions for a d-pad on one axis, with no layout', () => {
    const { standIn, polled } = setUp();
    const { axes } = standIn.plugIn(0, { mapping: '', axes: [9 / 7] });
    polled();
    const pressed = [-1, -3 / 7, 1 / 7, 5 / 7].map(
      (value) => ((axes[0] = value), polled().match(/\+\w+/g)),
    );
    expect(pressed).toEqual([['+PadUp'], ['+PadRight'], ['+PadDown'], ['+PadLeft']]);
  });

  it.each([true, false])(
    'keep a d-pad and a trigger that the browser maps, with overridesBrowser %s',
    (overridesBrowser) => {
      const controls = { PadLeftTrigger: { trigger: 4 } };
      const { standIn, polled } = setUp([
        pad.padLayout({ vendor: 0x79, overridesBrowser, controls, hat: 9 }),
      ]);
      const { buttons } = standIn.plugIn(0, {
        id: 'Pad (STANDARD GAMEPAD Vendor: 0079 Product: 0006)',
      });
      buttons[6].value = buttons[12].value = 1;
      expect(polled()).toBe('+PadConnected +PadLeftTrigger +PadUp');
    },
  );

  describe('with a layout that has South at button 2', () => {
    const spec = { vendor: 0x79, product: 6, controls: { PadSouth: { button: 2 } } };
    /** What buttons 0 and 2 press, in a browser that maps the pad and in one that does not. */
    const presses = (gamepads) =>
      ['standard', ''].flatMap((mapping) =>
        [0, 2].map((button) => {
          const poll = new Subject();
          const id = 'Pad (Vendor: 0079 Product: 0006)';
          installStandInPads(isLive).plugIn(0, { id, mapping }).buttons[button].value = 1;
          const heard = listenTo(gamepads({ poll }));
          poll.next(0);
          return heard().replace(/\+PadConnected ?/, '');
        }),
      );
    const LEFT_ALONE = ['+PadSouth', '+PadWest', '', '+PadSouth'];
    const OVERRIDDEN = ['', '+PadSouth +PadWest', '', '+PadSouth'];

    it.each([
      [{}, LEFT_ALONE],
      [{ overridesBrowser: true }, OVERRIDDEN],
    ])('are left alone where the browser maps them, unless it says so: %j', (more, expected) => {
      const layouts = [pad.padLayout({ ...spec, ...more })];
      expect(presses((options) => pad.gamepads({ ...options, layouts }))).toEqual(expected);
    });

    it.each([
      [{ unmappedOnly: true }, LEFT_ALONE],
      [{ unmappedOnly: false }, OVERRIDDEN],
      [{}, OVERRIDDEN],
    ])('work as when it was saved in version 1, and after a save: %j', (more, expected) => {
      const layouts = [{ ...spec, ...more }];
      let text = JSON.stringify({ format: 'marblepad-layouts', version: 1, layouts });
      const storage = {
        getItem: (key) => (key.includes('layouts') ? text : null),
        setItem: (_, saved) => void (text = saved),
        removeItem: () => undefined,
      };
      const open = () => pad.padSettings({ storage, game: 'test' });
      expect(presses(open().gamepads)).toEqual(expected);
      open().setLayout('0001-0001-Other', { vendor: 1, product: 1, controls: {} });
      expect([open().layouts.length, presses(open().gamepads)]).toEqual([2, expected]);
    });
  });
});

it('has the very next tick see a press', () => {
  const { buttons } = installStandInPads().plugIn(0);
  const input = pad.createController(pad.inputMap({ jump: 'PadSouth' }));
  input.update(1000 / 60);
  buttons[0].value = 1;
  expect(input.update(1000 / 60).justPressed('jump')).toBe(true);
  input.dispose();
});

it.each([
  ['missing', undefined],
  [
    'blocked',
    () => {
      throw new DOMException('Blocked.', 'SecurityError');
    },
  ],
])('leaves the keyboard working where the API is %s', (_, getGamepads) => {
  const poll = new Subject();
  pretend(navigator, 'getGamepads', getGamepads);
  const heard = listenTo(merge(pad.gamepads({ poll }), pad.keyboard()));
  poll.next(0);
  fire('keydown', { code: 'KeyW' });
  expect(heard()).toBe('+KeyW');
});

describe('rumble', () => {
  const motorOf = (playEffect) =>
    installStandInPads().plugIn(0, {
      vibrationActuator: { playEffect: vi.fn(playEffect), reset: vi.fn() },
    }).vibrationActuator;
  const ended = (effect$) => new Promise((complete) => effect$.subscribe({ complete }));

  it('chains a long effect, with strengths clamped', async () => {
    const motor = motorOf(async () => 'complete');
    await ended(pad.rumble('pad0', { duration: 7000, strong: 2, weak: 0.5 }));
    expect(motor.playEffect.mock.calls).toEqual(
      [5000, 2000].map((duration) => [
        'dual-rumble',
        { duration, strongMagnitude: 1, weakMagnitude: 0.5 },
      ]),
    );
    expect(motor.reset).not.toHaveBeenCalled();
  });

  it('stops on unsubscribe', () => {
    const motor = motorOf(() => new Promise(() => undefined));
    pad.rumble('pad0', { duration: Infinity }).subscribe().unsubscribe();
    expect(motor.reset).toHaveBeenCalledOnce();
  });

  it('plays on when the effect that it replaced is unsubscribed', () => {
    const motor = motorOf(() => new Promise(() => undefined));
    const [first, second] = [1, 2].map(() => pad.rumble('pad0', { duration: 900 }).subscribe());
    first.unsubscribe();
    expect(motor.reset).not.toHaveBeenCalled();
    second.unsubscribe();
    expect(motor.reset).toHaveBeenCalledOnce();
  });

  it('is not cut off by the next part of a long effect that it replaced', async () => {
    const motor = motorOf(async () => 'complete');
    await Promise.all([7000, 9].map((duration) => ended(pad.rumble('pad0', { duration }))));
    expect(motor.playEffect.mock.calls.map(([, { duration }]) => duration)).toEqual([5000, 9]);
  });

  it.each([0, 9])('can still be stopped after an effect of %i ms that never played', async (ms) => {
    const motor = motorOf((_, { duration }) =>
      duration === 9 ? Promise.reject(new Error('Refused.')) : new Promise(() => undefined),
    );
    const first = pad.rumble('pad0', { duration: 900 }).subscribe();
    await ended(pad.rumble('pad0', { duration: ms }));
    first.unsubscribe();
    expect(motor.reset).toHaveBeenCalledOnce();
  });

  it('completes quietly where it is refused or unsupported', async () => {
    motorOf(() => Promise.reject(new Error('Hidden.')));
    const outcomes = ['pad0', 'pad1', 'keyboard'].map((device) =>
      ended(pad.rumble(device, { duration: 9 })),
    );
    await expect(Promise.all(outcomes)).resolves.toHaveLength(3);
  });
});
