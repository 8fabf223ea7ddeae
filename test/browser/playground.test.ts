import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { scratchFolder } from '../support/scratch.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('examples/playground');
const open = useChromium();
const scratch = scratchFolder();

const choose = (page, name) =>
  page.getByRole('button', { name, exact: typeof name === 'string' }).click();
const sees = (page, text) => page.getByText(text).first().waitFor();
const timeLeft = async (page) => Number(await page.textContent('#time'));

async function playFor(page, seconds) {
  const start = await timeLeft(page);
  await expect.poll(() => timeLeft(page)).toBeLessThan(start - seconds);
}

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
  await choose(page, 'Play');
  await playFor(page, 0.1);
  return page;
}

async function endRun(page) {
  await page.keyboard.press('Escape');
  await choose(page, 'End the run');
}

/** Works the pad across a few frames, so that a poll sees each change. */
const onPad = (page, change) =>
  page.evaluate(async ({ button, axes }) => {
    const frames = async () => {
      for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
    };
    const pad =
      window.standIn.pads[0] ??
      window.standIn.plugIn(0, { id: 'DualSense (Vendor: 054c Product: 0ce6)' });
    await frames();
    if (axes) pad.axes = axes;
    else pad.buttons[button].value = 1;
    await frames();
    if (!axes) pad.buttons[button].value = 0;
    await frames();
  }, change);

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
    expect((await marble(page)).x).toBeCloseTo(0.5, 1);
    await press('End');
    await expect.poll(() => timeLeft(page)).toBe(endTime);
    // The arena is smaller here, so its pixels fall a little differently.
    const { x, y } = await marble(page);
    expect(Math.hypot(x - endPlace.x, y - endPlace.y)).toBeLessThan(0.02);

    await press('Tab', 'ArrowRight', 'Enter');
    await page.locator('#ghost').waitFor();
    await playFor(page, 0.3);
  });

  it('keeps a swapped binding across a reload, and refuses a reserved key', async () => {
    const page = await open(site.url);
    await choose(page, 'Controls');
    await choose(page, /^left/);
    await page.keyboard.press('Backquote');
    await sees(page, '` is kept for the console.');
    await choose(page, /^left/);
    await page.keyboard.press('ShiftRight');
    await sees(page, 'Right Shift is kept for player 2.');
    expect(await page.textContent('#message')).toBe('');
    await choose(page, /^left/);
    await page.keyboard.press('Space');
    await sees(page, 'Space is bound to dash.');
    await choose(page, 'Swap them');

    await page.reload();
    expect(await page.textContent('#prompts')).toContain('W / Space / S / D rollA dash');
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
    await sees(page, /checksums agree/);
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
    await onPad(page, { button: 0 });
    await sees(page, 'Cross');
    await onPad(page, { axes: [-1, 0, 0, 0] });
    await rollsLeft(page);
    await page.keyboard.press('KeyD');
    await sees(page, 'W / A / S / D');
  });

  it('calibrates a pad that rests off centre', async () => {
    const page = await open(site.url, { before: installStandInPads });
    await choose(page, 'Calibrate pads');
    for (const x of [-0.8, 0.9]) await onPad(page, { axes: [x, 0, 0, 0] });
    await choose(page, 'Next');
    await onPad(page, { axes: [0.3, 0, 0, 0] });
    await choose(page, 'Next');
    await sees(page, 'Saved for pads of the model 054c:0ce6.');

    await page.reload();
    await onPad(page, { axes: [0.3, 0, 0, 0] });
    const start = await marble(page);
    await choose(page, 'Play');
    await playFor(page, 0.5);
    expect(await marble(page)).toEqual(start);
  });

  it('lets a second player join with a pad, on the same tape', async () => {
    const page = await startRun({ before: installStandInPads });
    const start = await marble(page);
    expect(await marble(page, PINK)).toBeNull();
    await onPad(page, { button: 3 });
    await sees(page, 'Player 2 joined.');
    await onPad(page, { axes: [0, 1, 0, 0] });
    await expect
      .poll(async () => (await marble(page, PINK))?.y, { interval: 20 })
      .toBeGreaterThan(0.52);
    expect((await marble(page)).y).toBeCloseTo(start.y, 2);
    await endRun(page);
    await choose(page, 'Watch the replay');
    await sees(page, /All \d+ checksums agree/);
  });

  it('fits a phone, and is played by touch', async () => {
    const page = await startRun({
      viewport: { width: 360, height: 700 },
      isMobile: true,
      hasTouch: true,
    });
    for (const id of ['arena', 'stick', 'dash', 'pause']) {
      const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
      expect([id, x >= 0 && y >= 0 && x + width <= 360 && y + height <= 700]).toEqual([id, true]);
    }
    const { x, y, height } = await page.locator('#stick').boundingBox();
    const session = await page.context().newCDPSession(page);
    const touchPoints = [{ x: x + 8, y: y + height / 2 }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await rollsLeft(page);
    await choose(page, 'Menu');
    await choose(page, 'Input inspector');
    await choose(page, 'Resume');
    await sees(page, 'Copy as a marble test');
    await choose(page, 'Menu');
    await sees(page, 'Paused');
  });
});
