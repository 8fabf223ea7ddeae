import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { choose, endRun, playFor, sees, timeLeft } from '../support/playground.js';
import { scratchFolder } from '../support/scratch.js';
import { DOWN, LEFT_TRIGGER, NORTH, padOn, SOUTH, START } from '../support/pad-hand.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('examples/playground');
const open = useChromium();
const scratch = scratchFolder();

/** Where a marble is drawn, as shares of the arena, or null. The first player's is blue. */
const marble = (page, colour = [0x4c, 0xc9, 0xff]) =>
  page.evaluate((wanted) => {
    const canvas = document.querySelector('canvas');
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < data.length; at += 4) {
      if (wanted.every((part, index) => data[at + index] === part)) {
        return { x: ((at / 4) % width) / width, y: Math.floor(at / 4 / width) / width };
      }
    }
    return null;
  }, colour);
const PINK = [0xff, 0x6f, 0xae];
const rollsLeft = (page) =>
  expect.poll(async () => (await marble(page)).x, { interval: 20 }).toBeLessThan(0.46);

async function startRun(options?) {
  const page = await open(site.url, options);
  const play = page.getByRole('button', { name: 'Play', exact: true });
  await (options?.hasTouch ? play.tap() : play.click());
  await playFor(page, 0.1);
  return page;
}

const promptsIn = (place) =>
  place.getByRole('img').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const GREEN = [0x7e, 0xe2, 0xa8];

describe('the playground', () => {
  it('is played, ended, verified, scrubbed and raced by keyboard alone', async () => {
    const page = await open(site.url);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Enter');
    await page.keyboard.down('KeyA');
    await rollsLeft(page);
    await press('Space');
    await playFor(page, 1.2);
    await page.keyboard.up('KeyA');
    await press('Escape', 'ArrowDown', 'Enter');
    await sees(page, 'Run over');
    const [endTime, endPlace] = [await timeLeft(page), await marble(page)];

    await press('Tab', 'Space');
    await sees(page, /All \d+ checksums agree/);
    await press('ArrowUp', 'Home');
    await expect.poll(() => timeLeft(page)).toBe(45);
    await press('ArrowRight');
    await expect.poll(async () => (await marble(page))?.x).toBeCloseTo(0.5, 1);
    await press('End');
    await expect.poll(() => timeLeft(page)).toBe(endTime);
    // The arena is smaller here, so its pixels fall a little differently.
    const { x, y } = await marble(page);
    expect(Math.hypot(x - endPlace.x, y - endPlace.y)).toBeLessThan(0.02);

    await press('ArrowDown');
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BUTTON');
    await page.getByRole('button', { name: 'Back', exact: true }).focus();
    await press('ArrowLeft', 'Enter');
    await page.locator('#ghost').waitFor();
    await playFor(page, 0.3);
  });

  it('keeps a swapped binding across a reload, and refuses a reserved key', async () => {
    const page = await open(site.url);
    await choose(page, 'Controls');
    const left = /^Roll: left, Keyboard and mouse: A/;
    await choose(page, left);
    await page.keyboard.press('Backquote');
    await sees(page, '` is kept for Console.');
    await page.keyboard.press('Space');
    await sees(page, 'Space is used for Dash.');
    await choose(page, /^Swap/);
    await page.reload();
    expect((await promptsIn(page.locator('#prompts'))).slice(0, 2)).toEqual([
      'W / Space / S / D',
      'A',
    ]);
    await choose(page, 'Play');
    await page.keyboard.down('Space');
    await rollsLeft(page);
    await page.keyboard.up('Space');
    await playFor(page, 0.6);
    await endRun(page);
    await choose(page, 'Watch the replay');
    await sees(page, /All \d+ checksums agree/);
  });

  it('gives the keyboard to the console while the mouse steers', async () => {
    const page = await startRun();
    const start = await marble(page);
    await page.keyboard.press('Backquote');
    await page.keyboard.type('dd <b>', { delay: 60 });
    expect(await marble(page)).toEqual(start);
    const box = await page.locator('#arena').boundingBox();
    await page.mouse.move(box.x + 10, box.y + box.height / 2);
    await page.mouse.down();
    await rollsLeft(page);
    await page.keyboard.press('Enter');
    await sees(page, 'There is no "dd <b>".');
  });

  it('offers the tape of a crash after a reload, and the replay crashes at the same tick', async () => {
    const page = await startRun();
    await playFor(page, 0.6);
    await page.keyboard.press('Backquote');
    await page.keyboard.type('Crash now\n');
    await sees(page, 'The game crashed');
    expect(page.errors.splice(0)).toEqual(['The console asked for a crash.']);
    const crashedAt = (45 - (await timeLeft(page))) * 60;

    await choose(page, 'Reload');
    await choose(page, /The last run broke off/);
    await sees(page, /ends at the crash.*checksums agree/);
    const verdict = await page.getByText('The console asked for a crash.').textContent();
    // The page shows tenths of a second, as of the frame before.
    expect(Math.abs(verdict.match(/tick (\d+)/)[1] - crashedAt)).toBeLessThan(12);
  });

  it('downloads a tape that another browser opens, and names the fault in another file', async () => {
    const page = await startRun();
    await playFor(page, 0.6);
    await endRun(page);
    await choose(page, 'Tapes');
    const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Download')]);
    await download.saveAs(scratch('run.tape'));
    writeFileSync(scratch('other.tape'), readFileSync('test/fixtures/formats/raw-v1.tape'));

    const other = await open(site.url);
    await choose(other, 'Tapes');
    for (const [file, outcome] of [
      ['run.tape', /All \d+ checksums agree/],
      ['other.tape', 'other.tape: It lasts over a day.'],
    ]) {
      const [chooser] = await Promise.all([
        other.waitForEvent('filechooser'),
        choose(other, 'Open a file'),
      ]);
      await chooser.setFiles(scratch(file));
      await sees(other, outcome);
      await choose(other, 'Back');
    }
  });

  it('is played by pad, with its labels in the prompts', async () => {
    const page = await open(site.url, { before: installStandInPads });
    await padOn(page).tap(SOUTH);
    expect(await promptsIn(page.locator('#prompts'))).toEqual([
      'Left Stick',
      'Cross',
      'L2',
      'Options',
    ]);
    await padOn(page).tilt(0, -1);
    await rollsLeft(page);
  });

  it('seats the keyboard and two pads, each with their own marble and menus, on one tape', async () => {
    const page = await open(site.url, { before: installStandInPads });
    const [second, third] = [
      padOn(page),
      padOn(page, 1, { id: 'Xbox 360 Controller (XInput STANDARD GAMEPAD)' }),
    ];
    await choose(page, 'Players');
    await page.keyboard.press('ShiftRight');
    await second.tap(NORTH);
    await third.tap(NORTH);
    const seat = (number) => promptsIn(page.getByRole('region', { name: `Player ${number}` }));
    expect([await seat(1), await seat(2), await seat(3), await seat(4)]).toEqual([
      ['↑ / ← / ↓ / →', 'Right Shift', '/'],
      ['Left Stick', 'Cross', 'L2'],
      ['Left Stick', 'A', 'LT'],
      [],
    ]);
    await second.tap(SOUTH);
    await third.tap(SOUTH);
    await playFor(page, 0.1);

    const pink = await marble(page, PINK);
    await second.hold(LEFT_TRIGGER);
    await third.tilt(1, 1);
    await expect
      .poll(async () => (await marble(page, GREEN))?.y, { interval: 20 })
      .toBeGreaterThan(0.52);
    await page.keyboard.down('ArrowLeft');
    await rollsLeft(page);
    await page.keyboard.up('ArrowLeft');
    await third.tilt(1, 0);
    expect(await marble(page, PINK)).toEqual(pink);
    await playFor(page, 0.6);
    await third.tap(START, DOWN, SOUTH);
    await choose(page, 'Watch the replay');
    await sees(page, /All \d+ checksums agree/);
  });

  it('lets the keyboard take a lost seat, and takes the marble of a player who leaves', async () => {
    const page = await startRun({ before: installStandInPads });
    await padOn(page).tap(NORTH);
    await sees(page, 'Player 2 joined.');
    await padOn(page).unplug();
    await sees(page, 'The pad is gone');
    await page.keyboard.press('ShiftRight');
    const seat = page.getByRole('region', { name: 'Player 2' });
    expect(await promptsIn(seat)).toContain('Right Shift');
    await choose(page, 'Done');
    await choose(page, 'Controls');
    await page.getByRole('tab', { name: 'Player 2' }).click();
    await choose(page, 'Dash, Keyboard and mouse: Right Shift');
    await page.keyboard.press('KeyW');
    await sees(page, 'W is kept for Player 1.');
    await choose(page, 'Cancel');
    await choose(page, 'Done');
    await choose(page, 'Players');
    await seat.getByRole('button', { name: 'Leave' }).click();
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    await playFor(page, 0.1);
    expect([await marble(page, PINK), await page.textContent('#score-2')]).toEqual([null, '']);
  });

  it('keeps the result of a run that ends in the middle of dashing', async () => {
    // Each frame takes the most time that one can, so that the run is soon over.
    const hurry = () => {
      const request = requestAnimationFrame;
      let time = 0;
      window.requestAnimationFrame = (draw) =>
        request(() => draw((time += document.querySelector('dialog').open ? 16 : 100)));
    };
    const page = await startRun({ before: hurry });
    while (!(await page.getByText('Run over').count())) await page.keyboard.press('Space');
    for (let more = 0; more < 3; more++) await page.keyboard.press('Space');
    await page.locator('#menu:not([data-guarded])').getByText('Run over').waitFor();
    expect(await timeLeft(page)).toBe(0);
  });

  it('gives the keys back to the game or the console after the Menu button', async () => {
    const page = await startRun();
    const focusAfterMenu = async () => {
      await choose(page, 'Menu');
      await choose(page, 'Resume');
      return page.evaluate(() => document.activeElement.tagName);
    };
    expect(await focusAfterMenu()).toBe('BODY');
    await page.keyboard.press('Backquote');
    expect(await focusAfterMenu()).toBe('INPUT');
  });

  it('fits a phone, and is played by touch', async () => {
    const page = await startRun({
      viewport: { width: 360, height: 700 },
      isMobile: true,
      hasTouch: true,
    });
    for (const id of ['arena', 'stick', 'upper', 'pause']) {
      const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
      expect([id, x >= 0 && y >= 0 && x + width <= 360 && y + height <= 700]).toEqual([id, true]);
    }
    const { x, y, height } = await page.locator('#stick').boundingBox();
    const session = await page.context().newCDPSession(page);
    const touchPoints = [{ x: x + 8, y: y + height / 2, id: 0 }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await rollsLeft(page);
    const menu = await page.locator('#pause').boundingBox();
    const secondFinger = { x: menu.x + 9, y: menu.y + 9, id: 1 };
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [...touchPoints, secondFinger],
    });
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchEnd',
      touchPoints: [secondFinger],
    });
    await sees(page, 'Paused');
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await choose(page, 'Input inspector');
    await choose(page, 'Resume');
    await sees(page, 'Copy as a marble test');
    await choose(page, 'Menu');
    await sees(page, 'Paused');
  });
});
