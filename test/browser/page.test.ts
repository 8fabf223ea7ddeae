import { describe, expect, it } from 'vitest';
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

describe('on a phone', () => {
  const framesOf = (page) =>
    page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );

  it('scrolls until the game binds a finger, and leaves a button its tap', async () => {
    const page = await open(site.url, { hasTouch: true });
    await page.evaluate(() => {
      document.body.style.height = '5000px';
      document.body.insertAdjacentHTML(
        'beforeend',
        '<button style="position:fixed;top:0">Go</button>',
      );
      window.heard = [];
      document.querySelector('button').onclick = () => window.heard.push('click');
      window.controller = window.pad.createController({ jump: ['Space'] });
      window.controller.on('jump', 'press', () => window.heard.push('jump'));
    });
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    const swipe = async () => {
      await framesOf(page);
      await touch('touchStart', { x: 200, y: 300 });
      for (let y = 290; y >= 200; y -= 10) await touch('touchMove', { x: 200, y });
      await touch('touchEnd');
      await framesOf(page);
    };
    await page.evaluate(() => window.controller.setMap('game', { jump: ['Touch0'] }));
    await page.tap('button');
    await expect.poll(() => page.evaluate(() => window.heard)).toEqual(['click']);
    await swipe();
    expect(await page.evaluate(() => [window.heard, scrollY])).toEqual([['click', 'jump'], 0]);
    await page.evaluate(() => window.controller.setMap('game', { jump: ['Space'] }));
    await swipe();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  });

  it('gives a tap to a game in a worker', async () => {
    const page = await open(site.url, { hasTouch: true });
    await page.evaluate(() => {
      const worker = window.startWorker();
      window.heard = [];
      worker.onmessage = ({ data }) => typeof data === 'string' && window.heard.push(data);
      window.pad.forwardInput(worker);
    });
    await page.waitForFunction(() => document.documentElement.style.touchAction === 'none');
    await page.tap('canvas');
    await expect
      .poll(() => page.evaluate(() => window.heard))
      .toEqual(['ready', 'jump press', 'jump release']);
  });
});

it('tells the game of a lock that the browser refuses', async () => {
  const page = await open(site.url);
  await page.evaluate((url) => {
    const sandbox = 'allow-scripts allow-same-origin';
    document.body.innerHTML = `<iframe sandbox="${sandbox}" src="${url}"></iframe>`;
    return new Promise((resolve) => (document.querySelector('iframe').onload = () => resolve(0)));
  }, site.url);
  const [, frame] = page.frames();
  await frame.evaluate(() => {
    window.heard = [];
    window.pad
      .pointerLock(document.querySelector('canvas'), { unadjustedMovement: true })
      .subscribe((isLocked) => window.heard.push(isLocked));
  });
  for (const expected of [2, 3]) {
    await frame.click('canvas', { position: { x: 9, y: 9 } });
    await expect
      .poll(() => frame.evaluate(() => window.heard))
      .toEqual(Array(expected).fill(false));
  }
});
