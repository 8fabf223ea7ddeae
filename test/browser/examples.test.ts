import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { chromiumArgs } from '../support/programs.js';
import { padOn } from '../support/pad-hand.js';
import { installStandInPads } from '../support/stand-in-pads.js';

// PixiJS draws with WebGL, which is done in software where there is no GPU.
const open = useChromium([...chromiumArgs, '--enable-unsafe-swiftshader']);
const hasEngines = existsSync('examples/engines/node_modules');

/** The ball as a screenshot shows it, whichever way the engine draws. */
async function ballOn(page) {
  const picture = [...(await page.locator('canvas').screenshot())];
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const { data, width } = pen.getImageData(0, 0, image.width, image.height);
    const columns = [];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] === 0x4c && data[at + 2] === 0xff) columns.push((at / 4) % width);
    }
    const [left, right] = [Math.min(...columns), Math.max(...columns)];
    return { x: Math.round((left + right) / 16) * 8, radius: Math.round((right - left) / 16) * 8 };
  }, picture);
}

for (const folder of ['canvas', 'engines/phaser', 'engines/pixi']) {
  // The engines have an install of their own, which CI makes.
  describe.runIf(folder === 'canvas' || hasEngines || process.env.CI)(`examples/${folder}`, () => {
    const site = serve(`examples/${folder}`);

    it('moves the ball by key and by stick, and grows it', async () => {
      const page = await open(site.url, { before: installStandInPads });
      await expect.poll(() => ballOn(page)).toEqual({ x: 240, radius: 16 });
      await page.keyboard.down('KeyD');
      await page.keyboard.down('Space');
      await expect.poll(() => ballOn(page)).toEqual({ x: 448, radius: 32 });
      await page.keyboard.up('KeyD');
      await page.keyboard.up('Space');
      await page.evaluate(() => void (window.standIn.plugIn(0).axes[0] = -1));
      await expect.poll(() => ballOn(page)).toEqual({ x: 32, radius: 16 });
    });
  });
}

describe.runIf(hasEngines || process.env.CI)('examples/engines/react', () => {
  // StrictMode runs effects twice only in React's development build.
  const site = serve('examples/engines/react', {
    define: { 'process.env.NODE_ENV': '"development"' },
  });

  it('rebinds under StrictMode, follows the device, and keeps the change', async () => {
    const page = await open(site.url, { before: installStandInPads });
    const shows = (text) => page.locator('footer', { hasText: text }).waitFor();
    await page.getByRole('button', { name: 'Controls' }).click();
    await page.getByRole('button', { name: 'Space' }).click();
    await page.getByText('Press a control for jump').waitFor();
    await page.keyboard.press('KeyF');
    await page.getByText('Swapped with fire.').waitFor();
    await page.reload();
    await shows('Jump the rocks with F and shoot the cacti with Space');
    await padOn(page).tap(3);
    await shows('Jump the rocks with Cross');
  });

  it('is played to a crash by pad, and begun again', async () => {
    const page = await open(site.url, { before: installStandInPads });
    await padOn(page).tap(0);
    await page.getByRole('heading', { name: 'You got past 0' }).waitFor();
    await page.locator('.screen:not([data-guarded])').waitFor();
    await padOn(page).tap(0);
    await page.getByText('Jump to start.').waitFor();
  });
});
