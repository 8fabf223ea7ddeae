// Real X events, since a scripted browser neither repeats keys nor loses the focus.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from 'puppeteer-core';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { serve } from '../support/browsers.js';
import { chromiumArgs, programs } from '../support/programs.js';

const site = serve('test/browser/page');
const BROWSERS = {
  chromium: {
    executablePath: programs.chromium,
    args: [...chromiumArgs, '--window-position=0,0', '--window-size=900,700'],
  },
  firefox: {
    browser: 'firefox',
    executablePath: programs['firefox-esr'],
    args: ['--width=900', '--height=700'],
  },
};

describe.skipIf(!Object.values(programs).every(Boolean)).each(Object.keys(BROWSERS))(
  '%s',
  (name) => {
    let env, page, browserWindow;
    const x = (command) =>
      execFileSync(programs.xdotool, command.split(' '), { env, encoding: 'utf8' }).trim();
    const heard = () => page.evaluate(() => window.heard.join(' '));
    const hears = (events) => expect.poll(heard).toBe(events);
    const holds = (test) => expect.poll(() => page.evaluate(test)).toBe(true);

    beforeAll(async () => {
      const server = spawn(programs.xvfb, [
        '-displayfd',
        '1',
        '-screen',
        '0',
        '1280x900x24',
        '-nolisten',
        'tcp',
      ]);
      env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
      const browser = await launch({
        ...BROWSERS[name],
        headless: false,
        defaultViewport: null,
        env,
      });
      [page] = await browser.pages();
      await page.goto(site.url);
      browserWindow = x('search --sync --onlyvisible --name marblepad').split('\n')[0];
      return () => browser.close().finally(() => server.kill());
    });

    beforeEach(async () => {
      x('keyup w mouseup 1 mouseup 3');
      await page.goto(site.url);
      x(`windowfocus ${browserWindow} mousemove 300 350 click 1`);
      await holds(() => document.hasFocus());
      await sleep(600);
      await page.evaluate(() => {
        const { pad, rxjs } = window;
        const used$ = new rxjs.BehaviorSubject({});
        Object.assign(window, { heard: [], motion: [0, 0], repeats: 0, used$ });
        addEventListener('keydown', ({ repeat }) => (window.repeats += repeat));
        rxjs
          .merge(pad.keyboard(), pad.mouse({ preventDefault: [used$] }))
          .subscribe(({ control, value, x, y, delta, cancelled }) => {
            if (delta) window.motion = [window.motion[0] + x, window.motion[1] + y];
            if (x === undefined)
              window.heard.push(cancelled ? `${control}!` : (value ? '+' : '-') + control);
          });
      });
    });

    it('makes one press of a key that repeats', async () => {
      x('keydown w');
      await holds(() => window.repeats > 3);
      x('keyup w');
      await hears('+KeyW -KeyW');
    });

    it('cancels a key when the focus goes to the address bar', async () => {
      x('keydown w');
      await hears('+KeyW');
      x('keydown Control_L key l keyup Control_L');
      await holds(() => !document.hasFocus());
      expect(await heard()).toMatch(/^\+KeyW .*KeyW!/);
      x('keyup w key Escape sleep 0.3 mousemove 300 380 click 1');
      await holds(() => document.hasFocus());
      await sleep(300);
      await page.evaluate(() => void (window.heard = []));
      x('key w');
      await hears('+KeyW -KeyW');
    });

    it('cancels what is held when the context menu opens', async () => {
      x('keydown w sleep 0.1 mousedown 3');
      x('sleep 1.5 keyup w mouseup 3 sleep 0.3 key Escape sleep 0.3');
      await hears('+KeyW +MouseRight KeyW! MouseRight!');
    });

    it('gives four edges for two overlapping buttons, and keeps a key where the menu is prevented', async () => {
      await page.evaluate(() => window.used$.next({ aim: ['MouseRight'] }));
      x('keydown w sleep 0.1 mousedown 1 mousedown 3 mouseup 1 mouseup 3 sleep 0.1 keyup w');
      await hears('+KeyW +MouseLeft +MouseRight -MouseLeft -MouseRight -KeyW');
    });

    it('sums motion under pointer lock, and cancels a key when Escape ends the lock', async () => {
      await page.evaluate(
        () =>
          void window.pad
            .pointerLock(document.querySelector('canvas'))
            .subscribe((isLocked) => (window.isLocked = isLocked)),
      );
      x('click 1');
      await holds(() => window.isLocked);
      x('sleep 0.5 mousemove_relative 1 1 sleep 0.5');
      await page.evaluate(() => Object.assign(window, { motion: [0, 0], heard: [] }) && 0);
      x(
        'mousemove_relative 10 0 sleep 0.3 mousemove_relative 20 0 sleep 0.3 mousemove_relative -- -5 7',
      );
      await expect.poll(() => page.evaluate(() => window.motion)).toEqual([25, 7]);
      x('keydown w sleep 0.1 key Escape');
      await holds(() => !window.isLocked);
      x('keyup w');
      await expect.poll(heard).toMatch(/^\+KeyW .*KeyW!/);
    });
  },
);
