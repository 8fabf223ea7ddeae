// Follows docs/first-game.md from an empty folder, with the packed build.
import MarkdownIt from 'markdown-it';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { useChromium } from '../../test/support/browsers.js';
import { padOn, DOWN, EAST, START } from '../../test/support/pad-hand.js';
import { scratchFolder } from '../../test/support/scratch.js';
import { installStandInPads } from '../../test/support/stand-in-pads.js';
import { run, runOrThrow } from './programs.js';

const open = useChromium();
const scratch = scratchFolder();
const game = scratch('game');
const [commands, ...files] = new MarkdownIt()
  .parse(readFileSync('docs/first-game.md', 'utf8'), {})
  .filter(({ type }) => type === 'fence');

const frames = (page, count) =>
  page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);

it('goes from an empty folder to a replay test that passes, and fails once the rules change', async () => {
  mkdirSync(game);
  runOrThrow('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch());
  for (const line of commands.content.trim().split('\n'))
    runOrThrow(game, ...line.replace('path/to', '..').split(' '));
  for (const { content } of files) writeFileSync(join(game, /\w[\w.]+/.exec(content)[0]), content);
  runOrThrow(game, 'npx', 'vite', 'build');
  const server = await preview({ root: game, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());

  const page = await open(server.resolvedUrls.local[0], { before: installStandInPads });
  const choose = (name) => page.getByRole('button', { name }).click();
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  await page.keyboard.down('KeyD');
  await frames(page, 10);
  await page.keyboard.up('KeyD');
  await page.keyboard.press('Escape');
  await choose('Jump, Keyboard and mouse: Space');
  await page.keyboard.press('KeyJ');
  await page.keyboard.press('Escape');
  await page.locator('body > dialog').waitFor({ state: 'hidden' });
  await padOn(page).tap(START, DOWN);
  expect(await focused()).toMatch(/Run/);
  await padOn(page).tap(EAST);
  await page.keyboard.press('KeyJ');
  await frames(page, 70);
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), choose('Save the run')]);
  await download.saveAs(join(game, 'run.tape'));

  expect(runOrThrow(game, 'npx', 'vitest', 'run')).toContain('1 passed');
  writeFileSync(join(game, 'game.ts'), files[0].content.replace('4 *', '5 *'));
  expect(run(game, 'npx', 'vitest', 'run')).toMatchObject({
    status: 1,
    output: expect.stringMatching(/differs at tick \d+/),
  });
});
