import MarkdownIt from 'markdown-it';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { useChromium } from '../support/browsers.js';
import { scratchFolder } from '../support/scratch.js';

const open = useChromium();
const scratch = scratchFolder();

it("runs the manual's page with one script tag, straight from the disk", async () => {
  const { content } = new MarkdownIt()
    .parse(readFileSync('docs/toolchains.md', 'utf8'), {})
    .find(({ info }) => info === 'html');
  writeFileSync(scratch('index.html'), content);
  copyFileSync('dist/marblepad.min.js', scratch('marblepad.min.js'));
  const page = await open(pathToFileURL(scratch('index.html')).href);
  await page.keyboard.press('Space');
  await page.getByText('Jumps: 1').waitFor();
  await page.getByRole('button', { name: 'Controls' }).click();
  await page.getByRole('button', { name: 'Jump, Keyboard and mouse: Space' }).click();
  await page.keyboard.press('KeyJ');
  await page.getByRole('button', { name: 'Jump, Keyboard and mouse: J' }).waitFor();
  await page.getByRole('button', { name: 'Done' }).click();
  await page.keyboard.press('KeyJ');
  await page.getByText('Jumps: 2').waitFor();
  expect(
    await page.evaluate(
      () =>
        window.marblepad.createController({}).action$ instanceof window.marblepad.rxjs.Observable,
    ),
  ).toBe(true);
});
