import { build } from 'esbuild';
import { pageTapeContents } from 'marblepad/page';
import { expect, it } from 'vitest';
import { serveFiles, useBlankPages } from '../support/sites.js';

const { newPage, replay } = useBlankPages();

async function shippedGame() {
  const contents = `
    import { seededRandom, unseeded } from 'marblepad/determinism';
    import { startPageRecorder } from 'marblepad/page';
    window.recorder = startPageRecorder({ game: 'test', onCrash: (_, tape) => (window.crashTape = [...tape]) });
    const show = () => (document.body.textContent = [Math.random(), unseeded(Math.random), Date.now(), seededRandom(1)()]);
    show();
    onkeydown = ({ code }) => void (code === 'KeyX' ? null.boom : show());`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    write: false,
    format: 'esm',
  });
  const html =
    '<!doctype html><script>Math.random()</script><body><script type="module" src="game.js"></script>';
  const { url } = await serveFiles({ '/': html, '/game.js': outputFiles[0].text });
  const page = await newPage();
  await page.goto(url);
  await page.waitForTimeout(100);
  await page.keyboard.press('Space');
  const ask = async (key) => {
    const bytes = await page.evaluate(
      async (key) => [...((await window.recorder[key]()) ?? [])],
      key,
    );
    return bytes.length > 0 ? Uint8Array.from(bytes) : undefined;
  };
  return { url, page, ask };
}

it("a shipped recorder's tape replays in Playwright", async () => {
  const { url, page, ask } = await shippedGame();
  const { ok, message, page: replayed } = await replay(url, await ask('save'));
  expect(ok, message).toBe(true);
  expect(await replayed.textContent('body')).toBe(await page.textContent('body'));
});

it("leaves a player's crypto real, and says that the tape does not cover it", async () => {
  const { url, page, ask } = await shippedGame();
  const token = await page.evaluate(() => crypto.randomUUID());
  const { message, page: replayed } = await replay(url, await ask('save'));
  expect(message).toContain("does not cover: crypto's random numbers.");
  expect(await replayed.evaluate(() => crypto.randomUUID())).not.toBe(token);
});

it('gives the tape of a crash at once, and again on the next visit, but not after that', async () => {
  const { url, page, ask } = await shippedGame();
  await page.keyboard.press('KeyX');
  const tape = Uint8Array.from(
    await (await page.waitForFunction(() => window.crashTape)).jsonValue(),
  );
  expect((await replay(url, tape)).error).toContain('boom');
  await page.reload();
  await expect.poll(() => ask('lastCrash')).toBeDefined();
  const kept = await ask('lastCrash');
  expect([pageTapeContents(kept).hasCrashed, (await replay(url, kept)).error]).toEqual([
    true,
    expect.stringContaining('boom'),
  ]);
  await page.reload();
  await page.waitForTimeout(500);
  expect(await ask('lastCrash')).toBeUndefined();
});
