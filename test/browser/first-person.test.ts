import { expect, it, onTestFinished } from 'vitest';
import { serve } from '../support/browsers.js';
import { openInX, X_BROWSERS } from '../support/x-browsers.js';

const site = serve('examples/first-person');

it.skipIf(X_BROWSERS.length === 0)(
  'turns and shoots only under the lock, and walks beside its slider',
  async () => {
    const { x, evaluate, focus, close } = await openInX('chromium', site.url);
    onTestFinished(close);
    const shows = (text) =>
      expect.poll(() => evaluate(() => document.querySelector('output').value)).toMatch(text);
    const pointAt = async (selector) => {
      const place = await evaluate((selector) => {
        const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
        return [screenX + x + width / 2, screenY + outerHeight - innerHeight + y + height / 2];
      }, selector);
      x(`mousemove ${place.map(Math.round).join(' ')}`);
    };
    focus();
    await pointAt('input');
    x('click 1 keydown w');
    await shows(/^0 shots, 0°, [1-9]/);
    x('keyup w');
    await pointAt('canvas');
    x('click 1');
    await expect.poll(() => evaluate(() => !!document.pointerLockElement)).toBe(true);
    x('sleep 0.5');
    await shows(/^0 shots, 0°/);
    x(
      'mousemove_relative 1 0 sleep 0.3 mousemove_relative 50 0 sleep 0.3 mousemove_relative 50 0 click 1',
    );
    // A hundred pixels at the slider's 0.005 radians each.
    await shows(/^1 shots, 29°/);
  },
);
