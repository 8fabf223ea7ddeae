import { describe, expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';

describe('a deterministic game in Chromium, in Tokyo', () => {
  const site = serve('test/browser/determinism');
  const open = useChromium();
  const EPOCH = Date.UTC(2000, 0);

  it.each([
    ['Temporal.Now.instant', () => Temporal.Now.instant().epochMilliseconds, EPOCH + 50],
    ['Temporal.Now.timeZoneId', () => Temporal.Now.timeZoneId(), 'UTC'],
    ['Temporal.Now.zonedDateTimeISO', () => Temporal.Now.zonedDateTimeISO('Asia/Tokyo').hour, 9],
    [
      'Temporal.Now.plainDateTimeISO',
      () => `${Temporal.Now.plainDateTimeISO()}`,
      '2000-01-01T00:00:00.05',
    ],
    ['Temporal.Now.plainDateISO', () => `${Temporal.Now.plainDateISO()}`, '2000-01-01'],
    ['Temporal.Now.plainTimeISO', () => `${Temporal.Now.plainTimeISO()}`, '00:00:00.05'],
    ['performance.timeOrigin', () => performance.timeOrigin, EPOCH],
    ['document.timeline.currentTime', () => document.timeline.currentTime, 50],
    [
      'Intl.DateTimeFormat',
      () => Intl.DateTimeFormat('en-GB', { timeStyle: 'short' }).format(),
      '00:00',
    ],
    ['new Date()', () => [new Date().getHours(), new Date().constructor === Date], [0, true]],
    ['crypto.randomUUID', () => crypto.randomUUID(), expect.stringMatching(/^[\da-f-]{36}$/)],
    [
      'crypto.getRandomValues',
      () => crypto.getRandomValues(new Uint32Array(1))[0],
      expect.any(Number),
    ],
    [
      'requestAnimationFrame',
      (seen = []) => (
        requestAnimationFrame((time) => seen.push(time)),
        cancelAnimationFrame(requestAnimationFrame(() => seen.push(0))),
        seen
      ),
      [67],
    ],
    [
      'requestIdleCallback',
      (seen = []) => (requestIdleCallback(() => seen.push(performance.now())), seen),
      [67],
    ],
    ['setTimeout', (seen = []) => (clearTimeout(`${setTimeout(() => seen.push(1))}`), seen), []],
  ])('repeats %s, which checkDeterminism names', async (name, call, expected) => {
    const page = await open(site.url, { timezoneId: 'Asia/Tokyo' });
    const [first, again, refusal] = await page.evaluate(`window.tryOut(${call})`);
    expect([first, again, refusal]).toEqual([expected, first, expect.stringContaining(name)]);
    expect(
      await page.evaluate(() => [new Date(0).getHours(), performance.timeOrigin > 1e12]),
    ).toEqual([9, true]);
  });
});
