import axe from 'axe-core';
import { describe, expect, it } from 'vitest';
import {
  asks,
  buttonOf,
  focused,
  pressed,
  says,
  tabOf,
  type,
  useMenuPage,
} from '../support/menu-page.js';
import {
  DOWN,
  EAST,
  LEFT_BUMPER,
  NORTH,
  padOn,
  RIGHT,
  RIGHT_BUMPER,
  RIGHT_TRIGGER,
  SOUTH,
  START,
  UP,
  WEST,
} from '../support/pad-hand.js';

const { open, urlOf } = useMenuPage();
const mapOf = (page) => page.evaluate(() => window.controller.states.game.map);
const choicesOf = (page) => page.getByRole('dialog').getByRole('button').allInnerTexts();
const JUMP_KEY = 'Jump, Keyboard and mouse: Space';

describe('rebinding, reloading and playing', () => {
  it('works by keyboard alone, even if Enter is held on the way', async () => {
    const page = await open();
    expect(await focused(page)).toBe(JUMP_KEY);
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await asks(page, 'Press a key or a mouse button for Jump');
    await type(page, 'ArrowDown');
    await says(page, 'Jump is now ↓. Saved.');
    expect(await focused(page)).toBe('Jump, Keyboard and mouse: ↓');
    await type(page, 'ArrowDown', 'Space', 'KeyA');
    await asks(page, 'A is used for Move: left.');
    await type(page, 'Enter');
    await says(page, 'Fire is now A. Move: left gets F. Saved.');
    await page.reload();
    await type(page, 'Escape', 'Space', 'ArrowDown', 'KeyA', 'KeyF');
    expect(await pressed(page)).toEqual(['jump', 'fire', 'move']);
  });

  it('works by pad alone, and shows that pad’s prompts', async () => {
    const page = await open();
    const hand = padOn(page);
    await hand.tap(RIGHT_BUMPER);
    expect(await focused(page)).toBe('Jump, Gamepad: Cross');
    await hand.tap(SOUTH, START);
    await says(page, 'Nothing was changed.');
    await hand.tap(SOUTH, EAST);
    await says(page, 'Jump is now Circle. Saved.');
    await page.reload();
    await hand.tap(EAST);
    expect(await page.locator('.mp-menu').count()).toBe(0);
    await hand.tap(SOUTH, EAST);
    expect(await pressed(page)).toEqual(['jump']);
    expect(await page.getAttribute('#prompt svg', 'data-icon')).toBe('playstation-east');
  });

  it('works by mouse alone: Cancel binds nothing, and a bound click goes no further', async () => {
    const page = await open();
    await buttonOf(page, JUMP_KEY).click();
    await buttonOf(page, 'Cancel').click();
    await says(page, 'Nothing was changed.');
    await buttonOf(page, JUMP_KEY).click();
    await page.mouse.down();
    await page.mouse.up();
    await says(page, 'Jump is now Left Click. Saved.');
    expect(await page.getByRole('dialog').count()).toBe(0);
    await buttonOf(page, 'Fire, Keyboard and mouse: F').click();
    await buttonOf(page, 'Clear F from Fire').click();
    await says(page, 'F is cleared from Fire. Fire is left without a control. Saved.');
    await page.reload();
    await buttonOf(page, 'Done').click();
    await page.mouse.click(5, 300);
    await type(page, 'KeyF');
    expect(await pressed(page)).toEqual(['jump']);
  });

  it('works by touch alone, and the buttons’ labels follow a swap', async () => {
    const page = await open(
      { touch: true },
      { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true },
    );
    await buttonOf(page, 'Jump, Touch: “Jump” button').tap();
    await buttonOf(page, '“Fire” button').tap();
    await buttonOf(page, /^Swap/).tap();
    await tabOf(page, 'Keyboard and mouse').tap();
    await buttonOf(page, JUMP_KEY).tap();
    await page.touchscreen.tap(5, 5);
    await buttonOf(page, 'Cancel').tap();
    await says(page, 'Nothing was changed.');
    await page.reload();
    expect([await page.textContent('#jump'), await page.textContent('#fire')]).toEqual([
      'Fire',
      'Jump',
    ]);
    await buttonOf(page, 'Done').tap();
    await page.tap('#fire');
    expect(await pressed(page)).toEqual(['jump']);
  });
});

describe('the controls menu', () => {
  it('refuses a reserved key, offers no senseless swap, and resets', async () => {
    const page = await open();
    const defaults = await mapOf(page);
    await buttonOf(page, JUMP_KEY).click();
    await type(page, 'Backquote');
    await page.getByRole('alert').getByText('` is kept for Console.').waitFor();
    await type(page, 'Escape', 'KeyE', 'Enter');
    await padOn(page).tilt(1, -1, 0);
    await asks(page, 'Left Stick Up is used for Move.');
    expect(await choicesOf(page)).toEqual([
      'Replace\nMove loses Left Stick. Move is left without a control.',
      'Use for both\nLeft Stick Up works Jump and Move.',
      'Cancel',
    ]);
    await buttonOf(page, /^Replace/).click();
    await type(page, 'KeyR');
    expect(await mapOf(page)).toEqual({ ...defaults, move: [defaults.move[0]] });
    await buttonOf(page, 'Reset all').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Reset all' }).click();
    await page.reload();
    expect(await mapOf(page)).toEqual(defaults);
  });

  it('says what a reset, a replacement or a key would do, and refuses to empty a required action', async () => {
    const page = await open({ menu: { actions: ['jump', 'move'], required: ['move'] } });
    await type(page, 'Enter', 'KeyW');
    await page.getByRole('dialog').getByText('Move: up must keep a control.').waitFor();
    expect(await choicesOf(page)).toEqual([
      'Swap\nMove: up gets Space.',
      'Use for both\nW works Jump and Move: up.',
      'Cancel',
    ]);
    await type(page, 'Enter', 'KeyR');
    expect(await choicesOf(page)).toEqual([
      'Use for both\nSpace works Jump and Move: up.',
      'Cancel',
    ]);
    await type(page, 'Escape', 'Enter', 'KeyF');
    expect(await choicesOf(page)).toContain(
      'Replace\nFire loses F. Fire is left without a control.',
    );
    await type(page, 'Escape', 'Enter', 'ControlLeft');
    await says(page, 'Jump is now Left Ctrl. Saved.');
    await type(page, 'ArrowDown', 'Delete');
    await says(page, 'Move: up must keep a control.');
    await type(page, 'Enter', 'KeyW');
    expect((await choicesOf(page))[0]).toMatch(
      /^Use anyway\nCtrl \+ W together is a shortcut of the browser/,
    );
  });

  it('asks nothing for the Enter that opened it', async () => {
    const page = await open({ isBare: true });
    await page.evaluate(() => addEventListener('keydown', window.openControls, { once: true }));
    await type(page, 'Enter');
    expect(await focused(page)).toBe(JUMP_KEY);
  });

  it('asks once for a double click on a slot', async () => {
    const page = await open();
    await buttonOf(page, JUMP_KEY).dblclick();
    await type(page, 'KeyJ');
    await says(page, 'Jump is now J. Saved.');
  });

  it('keeps everything from the game but the master, and the press on Done too', async () => {
    const page = await open({ resume: true });
    const hand = padOn(page);
    await type(page, 'KeyF', 'KeyW', 'Backquote');
    await hand.tap(RIGHT_TRIGGER);
    await buttonOf(page, 'Done').focus();
    await hand.tap(SOUTH);
    expect([await page.locator('.mp-menu').count(), await pressed(page)]).toEqual([0, ['console']]);
    await page.evaluate(() => window.openControls());
    await type(page, 'Escape', 'KeyF');
    expect(await pressed(page)).toEqual(['fire']);
  });

  it('goes down a column by pad through every option, to the footer', async () => {
    const page = await open({}, { viewport: { width: 700, height: 400 } });
    const [hand, seen] = [padOn(page), []];
    await hand.tap(RIGHT_BUMPER);
    while (seen.at(-1) !== 'Reset all' && seen.length < 30) {
      await hand.tap(DOWN);
      seen.push(await focused(page));
    }
    const optionsOf = (name, all) => all.map((option) => `${name}: ${option}`);
    expect(seen).toEqual([
      'Fire, Gamepad: R2',
      'Move, Gamepad: Left Stick',
      'Move, by direction: Show',
      'Look, Gamepad: Right Stick',
      'Quick save, Gamepad: add',
      'Jump: Toggle',
      'Fire: Toggle',
      ...optionsOf('Move', ['Dead zone', 'Invert X', 'Invert Y']),
      ...optionsOf('Look', ['Sensitivity', 'Dead zone', 'Invert X', 'Invert Y']),
      'Show prompts for',
      'Confirm with',
      'Button icons',
      'Calibrate',
      'Reset all',
    ]);
  });

  it('has tabs as WAI-ARIA describes them, which the bumpers switch', async () => {
    const page = await open({ touch: true });
    const selected = () => page.getByRole('tab', { selected: true }).textContent();
    await type(page, 'Shift+Tab', 'ArrowLeft');
    expect([await focused(page), await selected()]).toEqual(['Touch', 'Touch']);
    await page.getByRole('tabpanel', { name: 'Touch' }).waitFor();
    await type(page, 'Home', 'Tab');
    expect(await focused(page)).toBe(JUMP_KEY);
    await padOn(page).tap(LEFT_BUMPER, LEFT_BUMPER);
    expect([await focused(page), await selected()]).toEqual(['Jump, Gamepad: Cross', 'Gamepad']);
  });

  it('opens on the device in use, with a legend in its icons and a picture that lights up', async () => {
    const page = await open({ isBare: true });
    const hand = padOn(page);
    const namesIn = (place) =>
      page
        .locator(place)
        .evaluateAll((all) =>
          all.map(
            (each) => `${each.querySelector('svg').dataset.icon} ${each.lastChild.textContent}`,
          ),
        );
    await hand.tap(NORTH);
    await page.evaluate(() => window.openControls());
    expect(await namesIn('.mp-legend > *')).toEqual([
      'playstation-south Change',
      'playstation-west Clear',
      'playstation-east Back',
    ]);
    await hand.hold(RIGHT_TRIGGER);
    expect(await namesIn('.mp-callout.mp-lit')).toEqual(['playstation-right-trigger Fire']);
    expect(await page.getAttribute('.mp-spot.mp-lit', 'data-control')).toBe('PadRightTrigger');
    await hand.tilt(0, 0.25);
    expect(await page.locator('.mp-stick .mp-dot').first().getAttribute('cx')).toBe('0.25');
    await hand.tap(WEST);
    await says(page, 'Cross is cleared from Jump. Jump is left without a control. Saved.');
  });

  it('saves a preset, the confirm button and the icons', async () => {
    const presets = { Southpaw: { move: 'PadRightStick', look: 'PadLeftStick' } };
    const page = await open({ menu: { presets } });
    const hand = padOn(page);
    await hand.tap(RIGHT_BUMPER, SOUTH, DOWN, SOUTH);
    await says(page, 'The layout is now Southpaw. Saved.');
    await page.getByLabel('Confirm with').focus();
    await hand.tap(RIGHT, DOWN, RIGHT);
    await page.reload();
    await hand.tap(RIGHT_BUMPER);
    expect(await focused(page)).toBe('Layout: Southpaw');
    expect(await page.getAttribute('#prompt svg', 'data-icon')).toBe('xbox-south');
    await hand.tap(EAST);
    await asks(page, 'Choose a layout');
  });

  it('turns a switch by the first click after a pad, and by Enter', async () => {
    const page = await open();
    const toggle = page.getByRole('checkbox', { name: 'Jump: Toggle' });
    const isSaved = () =>
      page.evaluate(() => window.controller.status().states.game.options.jump.toggle);
    await padOn(page).tap(DOWN);
    await toggle.click();
    expect(await isSaved()).toBe(true);
    await type(page, 'Enter');
    expect(await isSaved()).toBe(false);
  });

  it('offers Sensitivity by what an action is for, and whenever it is set', async () => {
    const presets = { Southpaw: { move: 'PadRightStick', look: 'PadLeftStick' } };
    const page = await open({ menu: { presets } });
    const offered = () =>
      page
        .getByRole('slider', { name: /Sensitivity/ })
        .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    await tabOf(page, 'Gamepad').click();
    await buttonOf(page, 'Layout: Default').click();
    await buttonOf(page, /^Southpaw/).click();
    expect(await offered()).toEqual(['Look: Sensitivity']);
    await page.evaluate(() => {
      const controls = window.pad.playerControls(window.controller);
      controls.setOptions('move', { sensitivity: 0.5 });
      controls.reset('look');
    });
    expect(await offered()).toEqual(['Move: Sensitivity', 'Look: Sensitivity']);
  });

  it('tells of a damaged save in plain words, and offers a way out', async () => {
    const page = await open();
    await page.evaluate(() => localStorage.setItem('test:marblepad-bindings-game', '{'));
    await page.reload();
    expect(await page.textContent('.mp-notice p')).toBe(
      'Your saved controls could not be read, so changes are not being saved.',
    );
    await type(page, 'Enter', 'Enter', 'KeyJ');
    await says(page, 'Jump is now J. Saved.');
    expect(await page.locator('.mp-notice').count()).toBe(0);
  });

  it('has whole words and targets of 44 px at 320 px', async () => {
    const names = { jump: 'Geschwindigkeitsbegrenzung' };
    const page = await open(
      { touch: true, menu: { names } },
      { viewport: { width: 320, height: 568 } },
    );
    await type(page, 'Enter', 'Backspace');
    const faults = () => {
      const found = [...document.querySelectorAll('.mp-menu :is(button, input, select)')].flatMap(
        (each) => {
          const { width, height } = each.getBoundingClientRect();
          return width > 0 && Math.min(width, height) < 44 ? `${each.outerHTML} is small` : [];
        },
      );
      const texts = document.createTreeWalker(
        document.querySelector('.mp-menu'),
        NodeFilter.SHOW_TEXT,
      );
      for (let text; (text = texts.nextNode());) {
        for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          const [rects, holder] = [
            range.getClientRects(),
            text.parentElement.closest('button, .mp-menu').getBoundingClientRect(),
          ];
          if (rects.length > 1 || rects[0]?.right > holder.right) found.push(`${word} is broken`);
        }
      }
      return [document.documentElement.scrollWidth, ...found];
    };
    for (const name of ['Keyboard and mouse', 'Gamepad', 'Touch']) {
      await tabOf(page, name).click();
      expect(await page.evaluate(faults)).toEqual([320]);
    }
  });

  it('counts down, and gives up', async () => {
    const page = await open({ menu: { timeout: 2000 } });
    await type(page, 'Enter');
    await page.getByRole('timer').getByText('1 s').waitFor();
    await says(page, 'Nothing was changed.');
  });

  it('saves a dragged slider once, and moves one by pad', async () => {
    const page = await open();
    await page.evaluate(() => {
      const { setItem } = Storage.prototype;
      window.saves = 0;
      Storage.prototype.setItem = function (...all) {
        window.saves++;
        setItem.apply(this, all);
      };
    });
    const slider = page.getByRole('slider', { name: 'Look: Sensitivity' });
    await slider.evaluate((input) => {
      for (let value = 1; value <= 2; value += 1 / 16) {
        input.value = value;
        input.dispatchEvent(new Event('input'));
      }
    });
    await says(page, 'Saved.');
    expect(await page.evaluate(() => window.saves)).toBe(1);
    await slider.focus();
    await padOn(page).tap(RIGHT, DOWN, UP, RIGHT, EAST);
    await page.reload();
    expect(await slider.inputValue()).toBe('2.1');
  });

  it('does not say "saved" when storage is full', async () => {
    const page = await open();
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full.', 'QuotaExceededError');
      };
    });
    await type(page, 'Enter', 'KeyJ');
    await says(page, 'Jump is now J. Not saved: this lasts until you leave.');
  });

  it('follows another tab, and leaves another game alone', async () => {
    const page = await open();
    const [twin, other] = [await page.context().newPage(), await page.context().newPage()];
    await twin.goto(urlOf({}));
    await other.goto(urlOf({ game: 'other' }));
    await type(page, 'Enter', 'KeyJ');
    await buttonOf(twin, 'Jump, Keyboard and mouse: J').waitFor();
    await other.reload();
    await buttonOf(other, JUMP_KEY).waitFor();
  });

  it('takes its words from a table, as text, and its colours from variables', async () => {
    const page = await open({
      menu: {
        names: { jump: '<img src=x>{column}' },
        words: { title: 'Steuerung', controls: { 'key-space': 'Leertaste' } },
      },
    });
    await page.getByRole('heading', { name: 'Steuerung' }).waitFor();
    expect(await focused(page)).toBe('<img src=x>{column}, Keyboard and mouse: Leertaste');
    expect(await page.locator('img').count()).toBe(0);
    await page.addStyleTag({ content: 'body { --mp-background: rgb(1, 2, 3) }' });
    expect(
      await page.locator('.mp-menu').evaluate((menu) => getComputedStyle(menu).backgroundColor),
    ).toBe('rgb(1, 2, 3)');
  });

  it.each([320, 1024])('passes axe at %i px, on each tab and with questions', async (width) => {
    const page = await open(
      { touch: true, players: { keyboardSeats: [['Space', 'KeyF'], ['KeyW']] } },
      { viewport: { width, height: 1800 } },
    );
    await page.evaluate(axe.source);
    const violations = () =>
      page.evaluate(async () =>
        (await window.axe.run()).violations.map(({ id, nodes }) => [id, nodes[0].html]),
      );
    expect(await violations()).toEqual([]);
    await type(page, 'Enter');
    expect(await violations()).toEqual([]);
    await type(page, 'KeyF');
    expect(await violations()).toEqual([]);
    await type(page, 'Escape', 'KeyQ');
    expect(await violations()).toEqual([]);
    await type(page, 'KeyQ');
    expect(await violations()).toEqual([]);
    await buttonOf(page, 'Calibrate').click();
    expect(await violations()).toEqual([]);
  });
});

describe('pads in the menu', () => {
  it('are calibrated, unless nothing moved or a stick is still held, and reset', async () => {
    const page = await open();
    const hand = padOn(page);
    const calibrate = async (...levels) => {
      await buttonOf(page, 'Calibrate').click();
      if (levels.length > 0) await hand.tilt(1, -1, 1, 0);
      await hand.tilt(0, ...levels);
      await hand.tap(SOUTH, SOUTH);
    };
    await hand.tap(RIGHT_BUMPER);
    await calibrate();
    await says(page, 'No stick or trigger moved, so nothing was changed.');
    await calibrate(-0.8, 0.9);
    await says(page, 'A stick or a trigger was still held, so nothing was changed.');
    await calibrate(-0.8, 0.9, 0.3);
    await says(page, 'Calibrated. Saved.');
    await page.reload();
    await hand.tilt(0, 0.3);
    const drift = () => page.evaluate(() => window.controller.state.value('move'));
    await buttonOf(page, 'Done').click();
    await hand.plugIn();
    expect(await drift()).toBe(0);
    await page.reload();
    await tabOf(page, 'Gamepad').click();
    await buttonOf(page, 'Reset calibration').click();
    await buttonOf(page, 'Done').click();
    await hand.tilt(0, 0.3);
    expect(await drift()).toBeGreaterThan(0.1);
  });

  it('are asked for the rest after a sideways sweep, and Escape gives up though the game binds it', async () => {
    const page = await open();
    const hand = padOn(page);
    await hand.tap(RIGHT_BUMPER);
    await buttonOf(page, 'Calibrate').click();
    await hand.push([-1, 0.25], [1, -0.25], [0, 0]);
    await hand.tap(SOUTH, SOUTH);
    await page
      .getByText('Not all the way round yet. Push Left Stick Up and Left Stick Down too.')
      .waitFor();
    expect(await page.locator('.mp-edge').count()).toBe(2);
    await type(page, 'Escape');
    await says(page, 'Nothing was changed.');
    expect(await pressed(page)).toEqual([]);
  });

  it('are taught a layout by themselves, which lasts', async () => {
    const page = await open();
    const buttons = Array.from({ length: 8 }, (_, index) => ({ value: index === 7 ? 1 : 0 }));
    const hand = padOn(page, 0, {
      id: 'Arcade (Vendor: 0079 Product: 0006)',
      mapping: '',
      axes: [0, 0, 0, 9 / 7],
      buttons,
    });
    const answer = async (step, act) => {
      await page.getByText(RegExp(`^${step} of 20`)).waitFor();
      await act();
    };
    await hand.tap(NORTH);
    const answers = {
      1: () => hand.tap(WEST),
      2: () => hand.tap(4),
      8: () => hand.tilt(2, -0.9, 0.2, 1, 0.1, -1),
      13: () => hand.tilt(3, -1, 9 / 7),
      14: () => hand.tilt(3, 1 / 7, 9 / 7),
      17: () => hand.tilt(1, -1, 0),
    };
    for (let step = 1; step <= 20; step++)
      await answer(step, answers[step] ?? (() => hand.tap(WEST)));
    await says(page, 'The gamepad is set up. Saved.');

    await page.reload();
    await hand.tilt(3, 1 / 7, 9 / 7);
    expect(await focused(page)).toBe('Fire, Keyboard and mouse: F');
    await hand.tap(4, WEST);
    expect(await pressed(page)).toEqual(['jump']);
    await hand.tilt(2, 0.5);
    await hand.tilt(1, -1);
    expect(
      await page.evaluate(() => [
        window.controller.state.value('fire'),
        window.controller.state.vector('move'),
      ]),
    ).toEqual([0.75, { x: 1, y: 0 }]);
  });
});

describe('with players', () => {
  async function couch() {
    const page = await open({ isBare: true, players: { join: ['PadNorth', 'KeyF'] } });
    const hands = [0, 1, 2].map((index) => padOn(page, index));
    await type(page, 'KeyF');
    for (const hand of hands) await hand.tap(NORTH);
    await page.evaluate(() => window.controller.on('fire', 'press', window.openControls));
    await hands[2].tap(RIGHT_TRIGGER);
    return { page, second: hands[0], fourth: hands[2] };
  }
  const jumpsOf = (page) =>
    page.evaluate(() => [2, 4].map((n) => window.controller.player(n).states.game.map.jump[1]));

  it('opens on the player who opened it, and only that player answers', async () => {
    const { page, second, fourth } = await couch();
    for (const pull of [0.3, 0]) await fourth.hold(RIGHT_TRIGGER, pull); // a resting finger
    expect(await page.getByRole('tab', { selected: true }).allTextContents()).toEqual([
      'Player 4',
      'Gamepad',
    ]);
    await second.tap(DOWN, WEST, EAST);
    await type(page, 'ArrowDown', 'Space');
    await fourth.tap(SOUTH);
    await second.tap(WEST, START);
    await type(page, 'Escape');
    await fourth.tap(RIGHT_TRIGGER);
    await second.tap(DOWN, SOUTH);
    await type(page, 'Enter');
    await asks(page, 'R2 is used for Fire.');
    await fourth.tap(SOUTH);
    expect(await jumpsOf(page)).toEqual(['PadSouth', 'PadRightTrigger']);
  });

  it("lets one player open another's slot, which that other answers", async () => {
    const { page, second, fourth } = await couch();
    await fourth.tap(RIGHT_TRIGGER, RIGHT_TRIGGER, SOUTH, WEST);
    await second.tap(EAST);
    expect(await jumpsOf(page)).toEqual(['PadEast', 'PadSouth']);
  });
});
