import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('test/browser/page');
const open = useChromium();

it.each([true, false])(
  'plays a game in a worker, which starts before the page forwards: %s',
  async (isEarly) => {
    const page = await open(site.url, { before: installStandInPads });
    const hears = (...events) =>
      expect.poll(() => page.evaluate(() => window.heard)).toEqual(['ready', ...events]);
    const prevents = (expected) =>
      expect
        .poll(() =>
          page.evaluate(
            () => !dispatchEvent(new KeyboardEvent('keydown', { code: 'Space', cancelable: true })),
          ),
        )
        .toBe(expected);
    await page.evaluate((isEarly) => {
      const worker = window.startWorker();
      const forward = () => (window.forwarding = window.pad.forwardInput(worker));
      window.heard = [];
      window.standIn.plugIn(0).buttons[0].value = 1;
      worker.onmessage = ({ data }) => {
        if (typeof data === 'string') window.heard.push(data);
        if (isEarly && data === 'ready') forward();
      };
      if (!isEarly) forward();
      window.restart = () => (window.forwarding.unsubscribe(), window.standIn.unplug(0), forward());
    }, isEarly);
    await hears('jump press');
    await page.evaluate(() => void window.restart());
    await prevents(true);
    await page.keyboard.press('KeyM');
    await hears(
      'jump press',
      'jump unplug',
      'jump press',
      'open press',
      'jump layer',
      'open layer',
    );
    await page.keyboard.up('Space');
    await prevents(false);
  },
);

it('follows a swipe to its end where there is no target', async () => {
  const page = await open(site.url, { hasTouch: true });
  await page.evaluate(() => {
    document.body.style.height = '5000px';
    window.heard = [];
    window.pad
      .touches()
      .subscribe(({ x, value, cancelled }) => x ?? window.heard.push(cancelled ?? value));
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: 200, y: 300 });
  for (let y = 290; y >= 200; y -= 10) await touch('touchMove', { x: 200, y });
  await touch('touchEnd');
  await expect.poll(() => page.evaluate(() => window.heard)).toEqual([1, 0]);
});
