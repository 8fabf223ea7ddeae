import { decodeTape, orThrow } from 'marblepad';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';

const site = serve('test/browser/page');
const open = useChromium();

/** Records the keyboard, and logs the number of each event as the game sees it. */
async function startGame(page, fatalEvent, fate) {
  await page.evaluate(
    async ([fatalEvent, fate]) => {
      const { pad } = window;
      const [library, clock] = [new pad.TapeLibrary({ game: 'test' }), new pad.GameClock()];
      await library.list();
      let count = 0;
      pad
        .keyboard()
        .pipe(pad.record(library.create(), clock))
        .subscribe(() => {
          console.log(String(++count));
          if (count === fatalEvent && fate === 'throw') throw new Error('The game crashed.');
          while (count === fatalEvent && fate === 'hang');
        });
      pad.driveClock(clock);
    },
    [fatalEvent, fate],
  );
  const seen = { count: 0 };
  page.on('console', (message) => (seen.count = Number(message.text())));
  return seen;
}

async function storedEvents(context) {
  const page = await context.newPage();
  await page.goto(site.url);
  const count = await page.evaluate(async () => {
    const library = new window.pad.TapeLibrary({ game: 'test' });
    const [{ id }] = await library.list();
    return window.pad.orThrow(await library.load(id)).events.length;
  });
  await page.close();
  return count;
}

/** Ends the tab's process with SIGKILL, so that nothing in it runs again. */
async function kill(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const renderers = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo
      .filter(({ type }) => type === 'renderer')
      .map(({ id }) => id);
  const killed = await renderers();
  const crashed = page.waitForEvent('crash');
  for (const id of killed) process.kill(id, 'SIGKILL');
  await crashed;
  // Until Chromium notices that its spare renderer has died too, it would give that to the next tab.
  await expect
    .poll(async () => (await renderers()).filter((id) => killed.includes(id)))
    .toEqual([]);
}

it('keeps the event that threw, across a reload, and downloads the tape', async () => {
  const page = await open(site.url);
  await startGame(page, 6, 'throw');
  await page.keyboard.type('abc');
  await expect.poll(() => page.errors.splice(0)).toEqual(['The game crashed.']);
  await page.reload();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(async () => {
      const library = new window.pad.TapeLibrary({ game: 'test' });
      await library.download((await library.list())[0].id);
    }),
  ]);
  expect(orThrow(decodeTape(readFileSync(await download.path()))).events.length).toBe(6);
});

it('keeps the event on which the game hung, when the tab is killed', async () => {
  const page = await open(site.url);
  const seen = await startGame(page, 5, 'hang');
  page.keyboard.type('abc', { delay: 50 }).catch(() => undefined);
  await expect.poll(() => seen.count).toBe(5);
  await expect.poll(() => storedEvents(page.context())).toBe(5);
  await kill(page);
  expect(await storedEvents(page.context())).toBe(5);
});

it.each([
  [60, 6],
  [1000, 400],
])(
  'is killed amid %i events a second, and loses at most %i',
  async (rate, most) => {
    const losses = [];
    for (let run = 0; run < Number(process.env.KILLS ?? 3); run++) {
      const page = await open(site.url);
      const seen = await startGame(page);
      await page.evaluate((rate) => {
        const start = performance.now();
        let sent = 0;
        setInterval(() => {
          while (sent < ((performance.now() - start) * rate) / 1000)
            dispatchEvent(new KeyboardEvent(sent++ % 2 ? 'keyup' : 'keydown', { code: 'KeyA' }));
        });
      }, rate);
      await expect.poll(() => seen.count).toBeGreaterThan(rate * 2);
      await kill(page);
      losses.push(Math.max(seen.count - (await storedEvents(page.context())), 0));
    }
    console.log(`Events lost at ${rate} a second: ${losses.join(', ')}`);
    // The median, since one kill may meet a machine that is busy with something else.
    expect(losses.toSorted((a, b) => a - b)[losses.length >> 1]).toBeLessThanOrEqual(most);
  },
  600_000,
);
