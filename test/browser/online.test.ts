import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { chromiumArgs } from '../support/programs.js';

const site = serve('examples/online');
const open = useChromium([
  ...chromiumArgs,
  '--allow-loopback-in-peer-connection',
  '--use-fake-ui-for-media-stream',
]);

const logOf = async (page) => (await page.textContent('#log')).trim().split('\n').reverse();

it('plays two tabs over WebRTC, with lag and loss, in one world', async () => {
  const pages = [await open(site.url), await open(site.url)];
  for (const page of pages) {
    await page.getByText('The other player: connected.').waitFor();
    await page.locator('#lag').fill('60');
    await page.locator('#loss').fill('15');
    await page.locator('canvas#ring').click();
  }
  for (let round = 0; (await logOf(pages[0])).length < 4; round++)
    await Promise.all(
      pages.map((page, seat) =>
        page.keyboard.press('dwas '[(round + 2 * seat) % 5], { delay: 150 }),
      ),
    );
  await expect.poll(async () => (await logOf(pages[1])).length).toBeGreaterThanOrEqual(4);
  const [first, second] = await Promise.all(
    pages.map(async (page) => (await logOf(page)).slice(0, 4)),
  );
  expect(first).toEqual(second);
  expect(first[3]).not.toMatch(/80\.000, 0\.000/);
  await pages[0].getByText(/connected, ping [1-9]\d\d ms, loss [1-9]/).waitFor();

  await pages[1].close();
  await pages[0].getByText('The other player: dropped.').waitFor();
  const { length } = await logOf(pages[0]);
  await expect.poll(async () => (await logOf(pages[0])).length).toBeGreaterThan(length);
});
