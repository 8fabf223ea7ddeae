import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { EAST, padOn, SOUTH, START, WEST } from '../support/pad-hand.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('examples/fighting');
const open = useChromium();

const healthOf = (page, player) =>
  page.getByLabel(`Player ${player}'s health`).evaluate(({ value }) => value);
const cardOf = (page, player) => page.locator('.fighter').nth(player - 1);

it('is played by two on one keyboard, rebound in the menu, replayed and reloaded', async () => {
  const page = await open(site.url);
  const { keyboard } = page;
  const join = async (key, label) => {
    await cardOf(page, 2).locator('.join').getByRole('img', { name: label, exact: true }).waitFor();
    await keyboard.press('KeyF');
    await keyboard.press(key);
    await cardOf(page, 2).getByText('Ready').waitFor();
  };
  await join('KeyK', 'K');

  // Player 1 charges until their back is at the wall, which takes 59 ticks.
  await keyboard.down('KeyA');
  const isAtWall = () =>
    page.evaluate(
      () =>
        document.querySelector('canvas').getContext('2d').getImageData(1, 180, 1, 1).data[0] ===
        0x4c,
    );
  await expect.poll(isAtWall).toBe(true);
  // Sent together, since the charge is kept for only 15 ticks.
  await Promise.all([keyboard.up('KeyA'), keyboard.down('KeyD'), keyboard.press('KeyF')]);
  await cardOf(page, 1).getByText('Sonic boom').waitFor();
  await keyboard.up('KeyD');
  await expect.poll(() => healthOf(page, 2)).toBe(75);

  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('tab', { name: 'Player 2' }).click();
  const punchSlot = page.getByRole('group', { name: 'Punch' }).getByRole('button').first();
  await punchSlot.click();
  await keyboard.press('KeyF');
  await page.getByText('F is kept for Player 1.').waitFor();
  await keyboard.press('KeyP');
  await page.getByText('Saved').waitFor();
  await keyboard.press('Escape');
  await expect.poll(() => page.locator('.mp-menu').count()).toBe(0);
  await cardOf(page, 2).getByRole('img', { name: 'P', exact: true }).waitFor();
  expect(await cardOf(page, 2).locator('.news').textContent()).toBe('Ready');
  await keyboard.press('KeyP');
  await cardOf(page, 2).getByText('Jab').waitFor();

  // The jab must be on a checksum, and those come every half second.
  await page.waitForTimeout(1000);
  await page.getByRole('button', { name: 'Check the replay' }).click();
  await page.getByText(/^All \d+ checksums agree\.$/).waitFor();

  await page.reload();
  await join('KeyP', 'P');
  await keyboard.press('KeyP');
  await cardOf(page, 2).getByText('Jab').waitFor();
});

it('seats a pad, shows its buttons, and lets it open and close the menu', async () => {
  const page = await open(site.url, { before: installStandInPads });
  const pad = padOn(page);
  await pad.tap(WEST);
  await cardOf(page, 1).getByRole('img', { name: 'Square' }).waitFor();
  await pad.tap(START);
  await page.locator('.mp-menu').waitFor();
  await pad.tap(SOUTH, START, EAST);
  await expect.poll(() => page.locator('.mp-menu').count()).toBe(0);
  expect(await cardOf(page, 1).locator('.news').textContent()).toBe('Ready');
  await pad.tap(WEST);
  await cardOf(page, 1).getByText('Jab').waitFor();
});
