import { pageTapes } from 'marblepad/vite';
import { existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import puppeteer from 'puppeteer-core';
import { build, createServer } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { programs } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { serveFiles, useBlankPages } from '../support/sites.js';

const { record, replay } = useBlankPages();
const inScratch = scratchFolder();
const hasEngines = existsSync('examples/engines/node_modules') || process.env.CI;

async function hold(page, keys, ms) {
  for (const key of keys) await page.keyboard.down(key);
  await page.waitForTimeout(ms);
  for (const key of keys) await page.keyboard.up(key);
}

async function moveTheBall(page) {
  await page.waitForLoadState('networkidle');
  await hold(page, ['KeyD'], 500);
  await hold(page, ['KeyW', 'Space'], 500);
}

/** `rule` matches up to the end of one number in the game's rules. */
const GAMES = {
  'engines/phaser': { rule: /SPEED = [\d.]+/, play: moveTheBall },
  'engines/pixi': { rule: /SPEED = [\d.]+/, play: moveTheBall },
  'engines/three': {
    rule: /PUSH = [\d.]+/,
    async play(page) {
      await page.getByText('Score').waitFor();
      await hold(page, ['KeyW'], 1200);
      await hold(page, ['KeyA', 'Space'], 600);
    },
  },
  'engines/kaplay': {
    rule: /GRAVITY = [\d.]+/,
    async play(page) {
      await page.locator('canvas[aria-label^="Score"]').waitFor();
      for (let jump = 0; jump < 3; jump++) await hold(page, ['Space', 'ArrowRight'], 500);
    },
  },
  'first-person': {
    rule: /player\.x \+= [\d.]+/,
    async play(page) {
      await page.locator('input').fill('5');
      await page.locator('canvas').click();
      await page.waitForFunction(() => document.pointerLockElement);
      await page.mouse.move(400, 200, { steps: 5 });
      await page.mouse.down();
      await hold(page, ['KeyW', 'KeyD'], 500);
      await page.mouse.up();
    },
  },
};

/** Builds an example once. The result gives its files, with the rule's number multiplied by a factor. */
async function builder(folder, rule) {
  const mark = {
    name: 'mark',
    transform: (code, id) =>
      id.endsWith(`${folder}/main.ts`) ? code.replace(rule, '$& * RULE_FACTOR') : null,
  };
  const { output } = await build({
    root: resolve('examples', folder),
    logLevel: 'error',
    plugins: [mark],
    build: { write: false, chunkSizeWarningLimit: Infinity },
  });
  expect(output.filter(({ code }) => code?.includes('RULE_FACTOR'))).toHaveLength(1);
  return (factor) =>
    Object.fromEntries(
      output.map(({ fileName, code, source }) => [
        `/${fileName.replace('index.html', '')}`,
        code?.replaceAll('RULE_FACTOR', factor) ?? source,
      ]),
    );
}

const delaysOf = (files, step) =>
  Object.fromEntries(Object.keys(files).map((path, index) => [path, (step * index) % 400]));

for (const [folder, { rule, play }] of Object.entries(GAMES))
  describe.runIf(hasEngines || folder === 'first-person')(`examples/${folder}, as a page`, () => {
    it('replays with delayed assets, and fails when a number in its rules changes', async () => {
      const filesWith = await builder(folder, rule);
      const site = await serveFiles(filesWith(1));
      site.delays = delaysOf(site.files, 70);
      const { tape } = await record(site.url, play);
      site.delays = delaysOf(site.files, 310);
      const { ok, message, frames } = await replay(site.url, tape);
      expect(ok, message).toBe(true);
      expect(frames).toBeGreaterThan(10);

      Object.assign(site, { files: filesWith(1.02), delays: {} });
      const changed = await replay(site.url, tape);
      expect([changed.ok, changed.message]).toEqual([
        false,
        expect.stringContaining('What the page draws first differs'),
      ]);
      expect(changed.differsAt).toBeGreaterThan(0);
    });
  });

// Playwright drives only a Firefox of its own, so the tape is opened in the overlay.
it.runIf(programs['firefox-esr'] || process.env.CI)(
  "replays Chromium's tape of the first-person example in Firefox",
  async () => {
    const server = await createServer({
      root: resolve('examples/first-person'),
      cacheDir: inScratch('cache'),
      logLevel: 'silent',
      optimizeDeps: { include: ['rxjs', 'io-ts'] },
      plugins: [pageTapes({ folder: inScratch() })],
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    const [url] = (await server.listen()).resolvedUrls.local;
    writeFileSync(inScratch('walk.tape'), (await record(url, GAMES['first-person'].play)).tape);

    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: programs['firefox-esr'],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    for (const name of ['Tapes', 'walk.tape'])
      await (await page.waitForSelector(`>>> button::-p-text(${name})`)).click();
    const textOf = (selector) => page.$eval(selector, (found) => found.textContent).catch(() => '');
    await expect
      .poll(() => textOf('>>> [role=status] p'))
      .toMatch(/^All \d+ frames agree in what the page draws.$/);
    expect(await textOf('output')).toMatch(/^1 shots/);
  },
);
