import { replayPage } from 'marblepad/playwright';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { firefox } from 'playwright-core';
import { build } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { programs } from '../support/programs.js';
import { serveFiles, useBlankPages } from '../support/sites.js';

const { record, replay } = useBlankPages();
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
  const mark = { name: 'mark', transform: (code, id) => (id.endsWith(`${folder}/main.ts`) ? code.replace(rule, '$& * RULE_FACTOR') : null) };
  const { output } = await build({ root: resolve('examples', folder), logLevel: 'error', plugins: [mark], build: { write: false, chunkSizeWarningLimit: Infinity } });
  expect(output.filter(({ code }) => code?.includes('RULE_FACTOR'))).toHaveLength(1);
  return (factor) =>
    Object.fromEntries(
      output.map(({ fileName, code, source }) => [`/${fileName.replace('index.html', '')}`, code?.replaceAll('RULE_FACTOR', factor) ?? source]),
    );
}

const delaysOf = (files, step) => Object.fromEntries(Object.keys(files).map((path, index) => [path, (step * index) % 400]));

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
      expect([changed.ok, changed.message]).toEqual([false, expect.stringContaining('What the page draws first differs')]);
      expect(changed.differsAt).toBeGreaterThan(0);
    });
  });

it.runIf(programs['firefox-esr'] || process.env.CI)("replays Chromium's tape of the first-person example in Firefox", async () => {
  const { rule, play } = GAMES['first-person'];
  const filesWith = await builder('first-person', rule);
  const site = await serveFiles(filesWith(1));
  const { tape } = await record(site.url, play);
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath: programs['firefox-esr'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const { ok, message } = await replayPage(page, tape, { url: site.url });
  expect(ok, message).toBe(true);
  expect(await page.locator('output').textContent()).toMatch(/^1 shots/);
  site.files = filesWith(1.02);
  expect((await replayPage(page, tape, { url: site.url })).message).toContain('first differs');
});
