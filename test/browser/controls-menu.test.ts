import axe from 'axe-core';
import { describe, expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { DOWN, EAST, NORTH, padOn, RIGHT, SOUTH, START, UP, WEST } from '../support/pad-hand.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('test/browser/controls');
const openPage = useChromium();
const urlOf = (setup) => `${site.url}?setup=${encodeURIComponent(JSON.stringify(setup))}`;
const open = (setup = {}, options = {}) =>
  openPage(urlOf(setup), { before: installStandInPads, ...options });
const buttonOf = (page, name) =>
  page.getByRole('button', { name, exact: typeof name === 'string' });
const says = (page, text) => expect.poll(() => page.textContent('.mp-status')).toBe(text);
const asks = (page, name) => page.getByRole('dialog', { name }).waitFor();
const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const pressed = (page) => page.evaluate(() => window.pressed.splice(0));
const mapOf = (page) => page.evaluate(() => window.controller.states.game.map);
const type = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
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
    await says(page, 'Fire is now A. Saved.');
    await page.reload();
    await type(page, 'Escape', 'Space', 'ArrowDown', 'KeyA', 'KeyF');
    expect(await pressed(page)).toEqual(['jump', 'fire', 'move']);
  });

  it('works by pad alone, and shows that pad’s prompts', async () => {
    const page = await open();
    const hand = padOn(page);
    await hand.tap(RIGHT, RIGHT, RIGHT);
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
    await buttonOf(page, 'Clear F from Fire').click();
    await says(page, 'F is cleared from Fire. Saved.');
    await page.reload();
    await buttonOf(page, 'Done').click();
    await page.mouse.click(5, 300);
    await type(page, 'KeyF');
    expect(await pressed(page)).toEqual(['jump']);
  });

  it('works by touch alone, at 320 px', async () => {
    const page = await open(
      { touch: true },
      { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true },
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    const linesOfFirstWord = await buttonOf(page, 'Jump, Touch: Touch Button 0').evaluate(
      (button) => {
        const [range, text] = [new Range(), button.querySelector('kbd').firstChild];
        range.setStart(text, 0);
        range.setEnd(text, 'Touch'.length);
        return range.getClientRects().length;
      },
    );
    expect(linesOfFirstWord).toBe(1);
    await buttonOf(page, JUMP_KEY).tap();
    await buttonOf(page, 'Cancel').tap();
    await buttonOf(page, 'Jump, Touch: Touch Button 0').tap();
    await buttonOf(page, 'Touch Button 1').tap();
    await buttonOf(page, 'Swap').tap();
    await page.reload();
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
    await says(page, '` is kept for Console.');
    await buttonOf(page, /^Jump, Gamepad: [^a]/).click();
    await padOn(page).tilt(1, -1, 0);
    await asks(page, 'Left Stick Up is used for Move.');
    expect(await page.getByRole('dialog').getByRole('button').allTextContents()).toEqual([
      'Replace',
      'Use for both',
      'Cancel',
    ]);
    await buttonOf(page, 'Replace').click();
    await buttonOf(page, 'Reset Jump').click();
    expect(await mapOf(page)).toEqual({ ...defaults, move: [defaults.move[0]] });
    await buttonOf(page, 'Reset all').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Reset all' }).click();
    await page.reload();
    expect(await mapOf(page)).toEqual(defaults);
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

  it.each([320, 1024])('passes axe at %i px, with and without a question', async (width) => {
    const page = await open({ touch: true }, { viewport: { width, height: 1600 } });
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
  });
});

describe('pads in the menu', () => {
  it('are calibrated, unless nothing moved or a stick is still held, and reset', async () => {
    const page = await open();
    const hand = padOn(page);
    const calibrate = async (...levels) => {
      await buttonOf(page, 'Calibrate').click();
      await hand.tilt(0, ...levels);
      await hand.tap(SOUTH, SOUTH);
    };
    await calibrate(0);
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
    await buttonOf(page, 'Reset calibration').click();
    await buttonOf(page, 'Done').click();
    await hand.tilt(0, 0.3);
    expect(await drift()).toBeGreaterThan(0.1);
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

it("navigates a game's own HTML: by position, with repeats, through sliders and lists", async () => {
  const page = await open();
  await type(page, 'Escape');
  await page.evaluate(() => {
    const root = document.getElementById('menu');
    root.innerHTML = `<button>a</button> <button disabled>x</button> <button>b</button><br>
      <input type="range" aria-label="volume" value="50" step="10"><br>
      <select aria-label="level"><option>easy<option disabled>locked<option>hard</select>`;
    root.onclick = root.onchange = ({ type, target }) =>
      window.heard.push(`${type} ${target.value || target.textContent}`);
    window.heard = [];
    window.ui.navigateMenu(root, window.controller, { onBack: () => window.heard.push('back') });
  });
  const hand = padOn(page);
  await hand.tap(DOWN, RIGHT, SOUTH, DOWN);
  await hand.tilt(0, 1);
  await expect.poll(() => page.inputValue('input')).toBe('100');
  await hand.tilt(0, 0);
  await type(page, 'ArrowDown', 'ArrowRight', 'ArrowDown');
  await hand.tap(EAST);
  expect([await focused(page), ...(await page.evaluate(() => window.heard))]).toEqual([
    'a',
    'click b',
    ...[60, 70, 80, 90, 100].map((value) => `change ${value}`),
    'change hard',
    'back',
  ]);
});
