// What a real browser does to saved settings and tapes: other tabs, its caches and its quota.
import { chromium } from 'playwright-core';
import { launch } from 'puppeteer-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { chromiumArgs, programs } from '../support/programs.js';

const site = serve('test/browser/controls');
const open = useChromium();
const KEY = 'test:marblepad-bindings-game';
const jumpKeyOf = (page) => page.evaluate(() => window.controller.states.game.map.jump[0]);
const rebindJump = (page, key) =>
  page.evaluate((key) => {
    const { controller } = window;
    controller.setMap('game', { ...controller.states.game.map, jump: [key] });
  }, key);

async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(site.url);
  return tab;
}

describe('saved settings', () => {
  it('need a name in the storage that the origin shares, however it is passed', async () => {
    const page = await open(site.url);
    for (const name of ['localStorage', 'sessionStorage']) {
      await expect(
        page.evaluate((name) => void window.pad.calibrationStore({ storage: window[name] }), name),
      ).rejects.toThrow("calibrationStore needs the game's name");
    }
  });

  it('hear of their own storage alone', async () => {
    const page = await open(site.url);
    const heard = await page.evaluate(async () => {
      const heard = [];
      for (const name of ['localStorage', 'sessionStorage']) {
        const store = window.pad.calibrationStore({ game: 'a', storage: window[name] });
        store.watch(() => heard.push(name));
      }
      const frame = document.body.appendChild(document.createElement('iframe')).contentWindow;
      const after = async (change) => {
        change();
        await new Promise((resolve) => addEventListener('storage', resolve, { once: true }));
        return heard.splice(0);
      };
      return [
        await after(() => frame.sessionStorage.setItem('a:marblepad-calibration', '{}')),
        await after(() => frame.sessionStorage.clear()),
        await after(() => frame.localStorage.setItem('a:marblepad-calibration', '{}')),
      ];
    });
    expect(heard).toEqual([['sessionStorage'], ['sessionStorage'], ['localStorage']]);
  });

  it('are read again by a page that comes back from the back/forward cache', async () => {
    const browser = await chromium.launch({
      executablePath: programs.chromium,
      args: chromiumArgs,
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    // Chromium queues the events for a cached page, which the standard does not promise.
    await page.addInitScript(() =>
      addEventListener('storage', (event) => event.stopImmediatePropagation()),
    );
    await page.goto(site.url);
    await page.evaluate(() =>
      addEventListener('pageshow', ({ persisted }) => {
        if (persisted) console.log(`cached ${window.controller.states.game.map.jump}`);
      }),
    );
    await page.goto(`${site.url}?elsewhere`);
    await rebindJump(page, 'KeyJ');
    const shown = page.waitForEvent('console', (message) => message.text().startsWith('cached'));
    await page.evaluate(() => history.back());
    expect((await shown).text()).toBe('cached KeyJ');
  });

  it('keep the options of two tabs, when the first is hidden at once', async () => {
    const first = await open(site.url);
    const second = await anotherTab(first);
    for (const page of [first, second]) await page.getByRole('tab', { name: 'Gamepad' }).click();
    const checkbox = (page, name) => page.getByRole('checkbox', { name });
    // As a hidden tab does, it gets no more frames.
    await first.getByRole('slider', { name: 'Move: Dead zone' }).evaluate((input) => {
      window.controller.update = () => undefined;
      input.value = '0.3';
      input.dispatchEvent(new Event('input'));
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await checkbox(second, 'Fire: Toggle').check();
    await checkbox(second, 'Look: Invert Y').check();
    await expect.poll(() => checkbox(first, 'Look: Invert Y').isChecked()).toBe(true);
    expect(await first.evaluate((key) => JSON.parse(localStorage[key]).options, KEY)).toEqual({
      move: { deadzone: 0.3 },
      fire: { toggle: true },
      look: { invertY: true },
    });
  });

  it('of a newer release outlast "Reset all", and the menu says that it has not saved', async () => {
    const page = await open(site.url);
    const newer = '{"format":"marblepad-bindings","version":3}';
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, newer]);
    await page.reload();
    await rebindJump(page, 'KeyJ');
    await page.getByRole('button', { name: 'Reset all' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Reset all' }).click();
    expect(await page.textContent('.mp-status')).toContain('Not saved');
    expect(await jumpKeyOf(page)).toBe('Space');
    expect(await page.evaluate((key) => localStorage[key], KEY)).toBe(newer);
  });
});

/** Stores tapes of random bytes, and gives the errors, the new ids and those in the library. */
async function storeTapes([count, bytes]) {
  const { pad, controller } = window;
  const library = new pad.TapeLibrary(controller, { maxTapes: 100 });
  const [errors, made] = [[], []];
  while (made.length < count && errors.length === 0) {
    const startup = new Uint8Array(bytes).map(() => Math.random() * 256);
    const onError = (error) => errors.push(error.cause.name);
    const tape = controller.record(library.create({ startup, onError }));
    controller.stop();
    await tape.flush();
    made.unshift(tape.id);
  }
  return { errors, made, kept: (await library.list()).map(({ id }) => id) };
}

function expectRoomMade({ errors, made, kept }) {
  expect([errors, kept]).toEqual([[], made.slice(0, kept.length)]);
  expect(kept.length).toBeGreaterThan(3);
  expect(kept.length).toBeLessThan(made.length);
}

describe('tapes', () => {
  it('cannot be deleted from another tab until the one that records is closed', async () => {
    const page = await open(site.url);
    const id = await page.evaluate(async () => {
      const { pad, controller } = window;
      const tape = controller.record(new pad.TapeLibrary(controller).create());
      await tape.flush();
      return tape.id;
    });
    const other = await anotherTab(page);
    const remove = () =>
      other.evaluate(
        (id) => new window.pad.TapeLibrary(window.controller).delete(id).catch(String),
        id,
      );
    expect(await remove()).toContain('is still being recorded');
    await page.close();
    await expect.poll(remove).toBeUndefined();
  });

  it('all stay when other data has put the origin over its quota', async () => {
    const page = await open(site.url);
    const session = await page.context().newCDPSession(page);
    const { origin } = new URL(site.url);
    // Chromium caches the space that is left, so the quota is small from the start.
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 4e6 });
    const { made } = await page.evaluate(storeTapes, [10, 20_000]);
    await page.evaluate(async () => {
      await (await caches.open('other')).put('/data', new Response(new Uint8Array(3e6)));
    });
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1e6 });
    // Chromium refuses once it next looks.
    const { errors, kept } = await page.evaluate(storeTapes, [90, 100_000]);
    expect([errors, kept.slice(-10)]).toEqual([['QuotaExceededError'], made]);
  });

  it('make room for new ones, where they are what fills the quota', async () => {
    const page = await open(site.url);
    const session = await page.context().newCDPSession(page);
    const { origin } = new URL(site.url);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 3e6 });
    expectRoomMade(await page.evaluate(storeTapes, [50, 60_000]));
  });

  it.runIf(programs['firefox-esr'])('make room in Firefox too', async () => {
    const browser = await launch({
      browser: 'firefox',
      executablePath: programs['firefox-esr'],
      extraPrefsFirefox: { 'dom.quotaManager.temporaryStorage.fixedLimit': 2048 },
    });
    onTestFinished(() => browser.close());
    const [page] = await browser.pages();
    await page.goto(site.url);
    expectRoomMade(await page.evaluate(storeTapes, [40, 60_000]));
  });
});
