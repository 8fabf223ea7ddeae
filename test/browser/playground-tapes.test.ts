import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { choose, endRun, playFor, sees } from '../support/playground.js';
import { scratchFolder } from '../support/scratch.js';

const site = serve('examples/playground');
const open = useChromium();
const scratch = scratchFolder();

async function afterRun(options?) {
  const page = await open(site.url, options);
  await choose(page, 'Play');
  await page.keyboard.press('KeyD', { delay: 300 });
  await playFor(page, 1.2);
  await endRun(page);
  return page;
}

it.each([1280, 360])(
  'steps and speeds a replay, with its bar clear of the arena at %i px',
  async (width) => {
    const page = await afterRun({ viewport: { width, height: 640 } });
    const tick = async () => Number(await page.getByRole('slider').inputValue());
    await choose(page, 'Watch the replay');
    await page.getByRole('slider').fill('30');
    for (const name of ['Step on', 'Step back', 'Step back']) await choose(page, name);
    expect(await tick()).toBe(29);
    for (const name of ['Speed 1×', 'Speed 2×', 'Play']) await choose(page, name);
    await expect.poll(tick).toBeGreaterThan(70);
    const [arena, bar] = await Promise.all(
      ['#arena', '#menu'].map((id) => page.locator(id).boundingBox()),
    );
    expect(arena.y + arena.height).toBeLessThanOrEqual(bar.y);
  },
);

it('lists tapes by date, score and time, says what a cut one lacks, and deletes', async () => {
  const page = await afterRun();
  await choose(page, 'Tapes');
  await sees(page, /\d{4}.*: score \d+ in [1-9] s$/);
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Download')]);
  writeFileSync(scratch('cut.tape'), readFileSync(await download.path()).subarray(0, -12));
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    choose(page, 'Open a file'),
  ]);
  await chooser.setFiles(scratch('cut.tape'));
  await page
    .locator('.bad', { hasText: /breaks off after \d\.\d s, and the rest is missing/ })
    .waitFor();
  await choose(page, 'Back');

  const other = await page.context().newPage();
  await other.goto(site.url);
  await choose(other, 'Tapes');
  await choose(other, 'Delete');
  await sees(other, 'No runs are stored.');
  await choose(page, 'Download');
  await sees(page, 'The download failed. There is no tape');
});

it('does not claim a whole tape after a crash while storage is refused', async () => {
  const page = await open(site.url, {
    before: () => void (IDBObjectStore.prototype.put = () => JSON.parse('{')),
  });
  await choose(page, 'Play');
  await page.keyboard.press('Backquote');
  await page.keyboard.type('crash now\n');
  await sees(page, 'The tape is missing some or all of the run.');
  expect(page.errors.splice(0)).toEqual(['The console asked for a crash.']);
});

it("has an inspector that works under a menu, and knows the second player's keys", async () => {
  const page = await open(site.url);
  await choose(page, 'Input inspector');
  await choose(page, 'Copy as a marble test');
  await sees(page, /Copied\.|Not copied/);
  await choose(page, 'Play');
  await page.keyboard.press('ShiftRight');
  await page.keyboard.press('ArrowLeft', { delay: 50 });
  await sees(page, /player 2: .*move/);
});

it("accepts the tape of a crash in the first of a frame's ticks", async () => {
  const page = await open(site.url, {
    // Every frame seems to take 100 ms, and so has six ticks.
    before: () => {
      const request = requestAnimationFrame;
      let [last, time] = [0, 0];
      window.requestAnimationFrame = (draw) =>
        request((now) => {
          if (now !== last) [last, time] = [now, time + 100];
          draw(time);
        });
    },
  });
  await choose(page, 'Play');
  await page.keyboard.press('Backquote');
  await page.keyboard.type('crash now\n');
  await sees(page, 'The tape has everything up to the crash.');
  expect(page.errors.splice(0)).toEqual(['The console asked for a crash.']);
  await choose(page, 'Reload');
  await choose(page, /The last run broke off/);
  await sees(page, /ends at the crash.*checksums agree/);
});
