import { launch } from 'puppeteer-core';
import { expect, it, onTestFinished } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { chromiumArgs, programs } from '../support/programs.js';

const site = serve('examples/online');
const args = [
  ...chromiumArgs,
  '--allow-loopback-in-peer-connection',
  '--use-fake-ui-for-media-stream',
];
const open = useChromium(args);

const linesOf = (page, id) =>
  page.$$eval(`#${id} li`, (items) => items.map((item) => item.textContent).reverse());
const textOf = (page, id) => page.$eval(`#${id}`, (element) => element.textContent);
const until = (read) => expect.poll(read, { timeout: 40_000 });
const expectStatus = (pages, status) =>
  until(() => Promise.all(pages.map((page) => textOf(page, 'status')))).toEqual(
    pages.map(() => status),
  );
const setSlider = (page, id, value) =>
  page.$eval(`#${id}`, (slider, value) => ((slider.value = value), slider.oninput()), value);

/** Waits for a line that is newer than any so far to be in every page's log. */
async function expectOneWorld(pages) {
  const { length } = await linesOf(pages[0], 'log');
  await until(async () => (await linesOf(pages[0], 'log')).length).toBeGreaterThan(length + 1);
  const line = (await linesOf(pages[0], 'log')).at(-1);
  for (const page of pages) await until(() => linesOf(page, 'log')).toContain(line);
  expect(line).not.toMatch(/80\.000, 0\.000$/);
}

async function say(page, text) {
  await page.fill('#words', text);
  await page.keyboard.press('Enter');
  await page.click('#ring');
}

it('plays a whole session over WebRTC, with lag and loss', async () => {
  const url = `${site.url}?whole`;
  const blue = await open(url);
  await blue.click('#glass');
  await until(() => linesOf(blue, 'news')).toEqual(['Pink is not here yet.']);
  await say(blue, '<b>Ready?</b>');
  const pink = await open(url);
  await until(() => linesOf(pink, 'chat')).toEqual(['Blue: <b>Ready?</b>']);
  for (const page of [blue, pink]) {
    await setSlider(page, 'lag', 40);
    await setSlider(page, 'loss', 10);
  }
  await pink.click('#steel');
  await expectStatus([blue, pink], 'Playing.');
  expect(await textOf(blue, 'score')).toBe('Blue (glass) 0, Pink (steel) 0');
  await Promise.all([blue, pink].map((page) => page.keyboard.press('w', { delay: 150 })));
  await expectOneWorld([blue, pink]);
  await blue.getByText(/connected, ping \d+ ms, loss [1-9]/).waitFor();

  await pink.click('#pause');
  await expectStatus([blue, pink], 'Paused by Pink.');
  await pink.reload();
  await until(() => linesOf(pink, 'news')).toContain('Pink has rejoined.');
  await expectStatus([pink], 'Paused by Pink.');
  await blue.click('#pause');
  await say(pink, 'Back');
  await until(() => linesOf(blue, 'chat')).toEqual(['You: <b>Ready?</b>', 'Pink: Back']);
  const watcher = await open(url);
  await pink.keyboard.press('s', { delay: 100 });
  await expectOneWorld([blue, pink, watcher]);

  await pink.keyboard.down('d');
  await expectStatus([blue, pink, watcher], 'Blue wins.');
  await pink.keyboard.up('d');
  await blue.click('#steel');
  await pink.click('#glass');
  await expectStatus([blue, pink, watcher], 'Playing.');
  expect(await textOf(watcher, 'score')).toBe('Blue (steel) 0, Pink (glass) 0');
  const isLineNews = (line) => /bad line|is back/.test(line);
  expect((await linesOf(blue, 'news')).filter((line) => !isLineNews(line)).slice(1, 5)).toEqual([
    'Pink is here.',
    expect.stringMatching(/^Pink has (left|dropped)\.$/),
    'Pink is catching up.',
    'Pink has rejoined.',
  ]);
}, 180_000);

it('plays on beside a tab that is really hidden, which also lets the other rejoin', async () => {
  // Playwright makes every page believe that it is visible, and both drivers switch throttling off.
  const browser = await launch({
    executablePath: programs.chromium,
    args,
    ignoreDefaultArgs: [
      '--disable-background-timer-throttling',
      '--disable-backgrounding-occluded-windows',
      '--disable-renderer-backgrounding',
    ],
  });
  onTestFinished(() => browser.close());
  async function openTab() {
    const page = await browser.newPage();
    await page.goto(`${site.url}?hidden`);
    await setSlider(page, 'lag', 20);
    await page.locator('#glass').click();
    return page;
  }
  const blue = await openTab();
  const pink = await openTab();
  const timerGap = () =>
    blue.evaluate(async () => {
      const tick = () => new Promise((resolve) => setTimeout(() => resolve(Date.now()), 10));
      return -(await tick()) + (await tick());
    });
  await blue.bringToFront();
  await expectStatus([blue], 'Playing.');
  await pink.bringToFront();
  await until(timerGap).toBeGreaterThan(900);
  expect(await blue.evaluate(() => document.hidden)).toBe(true);

  // Frames are the measure, since a busy machine may draw few.
  const news = await linesOf(pink, 'news');
  const stalledShare = await pink.evaluate(async () => {
    let stalled = 0;
    for (let frame = 0; frame < 400; frame++) {
      await new Promise(requestAnimationFrame);
      stalled += document.body.hasAttribute('data-stalled');
    }
    return stalled / 400;
  });
  expect([news.at(-1), await linesOf(pink, 'news')]).toEqual(['Blue is in another tab.', news]);
  expect(stalledShare).toBeLessThan(0.25);

  await pink.reload();
  await until(() => linesOf(pink, 'news')).toContain('Pink has rejoined.');
  await pink.keyboard.press('w', { delay: 150 });
  const { length } = await linesOf(pink, 'log');
  await until(async () => (await linesOf(pink, 'log')).length).toBeGreaterThan(length);
  const line = (await linesOf(pink, 'log')).at(-1);
  await blue.bringToFront();
  await until(() => linesOf(blue, 'log')).toContain(line);
  expect(line).not.toMatch(/80\.000, 0\.000$/);
}, 180_000);
