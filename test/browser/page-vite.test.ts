import { decodeTape, orThrow } from 'marblepad';
import { pageTapes } from 'marblepad/vite';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:http';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { build, createServer } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chromiumArgs, programs } from '../support/programs.js';
import { useBlankPages } from '../support/sites.js';

const { newPage, replay } = useBlankPages();
const FROZEN = 'test/fixtures/formats/page-v1.tape';

const main = ({ speed = 2, colour = 'red', each = '' } = {}) => `
  const { start } = await import('./level.js');
  const world = (window.world = { x: start, isWalking: false, luck: Math.random(), visits: Number(localStorage.visits ?? 0) + 1 });
  localStorage.visits = world.visits;
  window.version = ${JSON.stringify(`${speed} ${colour} ${each}`)};
  addEventListener('keydown', ({ code }) => code === 'KeyD' && (world.isWalking = true));
  addEventListener('keydown', ({ code }) => code === 'KeyP' && fetch('/score', { method: 'POST' }).catch(() => {}));
  addEventListener('keyup', ({ code }) => code === 'KeyD' && (world.isWalking = false));
  const pen = document.querySelector('canvas').getContext('2d');
  window.ticks = 0;
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    ticks++;
    if (world.isWalking) world.x += ${speed};
    ${each}
    pen.clearRect(0, 0, 300, 150);
    pen.fillStyle = '${colour}';
    pen.fillRect(world.x, 20, 9, 9);
  });
  import.meta.hot?.accept();`;

/** In `build`, so that a saved test finds `marblepad` and Playwright. */
function project() {
  mkdirSync('build', { recursive: true });
  const root = resolve(mkdtempSync('build/page-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (name, content) => writeFileSync(join(root, name), content);
  write(
    'index.html',
    '<!doctype html><link rel="icon" href="data:,"><canvas></canvas><input id="who"><script type="module" src="main.js"></script>',
  );
  write('level.js', 'export const start = 10;');
  write('main.js', main());
  return { root, write };
}

async function devServer(options) {
  const { root, write } = project();
  const server = await createServer({
    root,
    logLevel: 'silent',
    plugins: [pageTapes(options)],
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  onTestFinished(() => server.close());
  return { root, write, url: server.resolvedUrls.local[0] };
}

async function playing(options) {
  const dev = await devServer(options);
  const page = await newPage();
  await page.goto(dev.url);
  const until = (check, argument) =>
    expect.poll(() => page.evaluate(check, argument).catch(() => false)).toBeTruthy();
  await until(() => window.ticks > 0);
  await page.keyboard.down('KeyD');
  await until(() => window.world.x > 50);
  await page.keyboard.up('KeyD');
  return {
    ...dev,
    page,
    until,
    world: () => page.evaluate(() => window.world),
    click: (name) => page.getByRole('button', { name }).first().click(),
    says: (words) =>
      expect
        .poll(() =>
          page
            .getByRole('status')
            .textContent()
            .catch(() => ''),
        )
        .toContain(words),
    async edit(rules) {
      const loaded = page.waitForEvent('load');
      dev.write('main.js', main(rules));
      await loaded;
    },
  };
}

describe('saving a file', () => {
  it('comes back to the same place and storage, lets go of held keys, and hands over', async () => {
    const game = await playing({ checksumOf: () => window.world });
    const before = await game.world();
    await game.edit({ colour: 'blue' });
    await game.says('Back where you were.');
    expect([await game.world(), await game.page.evaluate(() => window.version)]).toEqual([
      before,
      '2 blue ',
    ]);
    await game.page.keyboard.down('KeyD');
    await game.until((x) => window.world.x > x + 20, before.x);
    await game.edit({ colour: 'green' });
    await game.says('Back where you were.');
    expect(await game.world()).toMatchObject({ isWalking: false, luck: before.luck, visits: 1 });
    expect((await game.world()).x).toBeGreaterThan(before.x + 20);
  });

  it('says that new rules took the game elsewhere, goes back when they are undone, and starts afresh', async () => {
    const game = await playing();
    const before = await game.world();
    await game.edit({ speed: 3 });
    await game.says('The new code took the game elsewhere');
    expect((await game.world()).x).toBe(10 + 1.5 * (before.x - 10));
    await game.edit({ each: 'if (world.x > 20) null.boom;' });
    await game.says('The new code crashed on your input.');
    await game.edit();
    await game.says('Back where you were.');
    expect(await game.world()).toEqual(before);
    await game.click('Start afresh');
    await game.until(() => window.world.x === 10 && window.world.visits === 2);
  });

  it('starts afresh, and says why, if a replay could change real saves', async () => {
    const game = await playing();
    await game.page.evaluate(() => void indexedDB.open('saves'));
    await game.edit({ colour: 'blue' });
    await game.says('The page has started afresh. The run used IndexedDB');
    await game.until(() => window.world.x === 10);
  });

  it("comes back after a syntax error, also if Vite's box was clicked away, and stays paused", async () => {
    const game = await playing();
    const before = await game.world();
    await game.edit({ each: '}}}' });
    await game.says('The new code did not load.');
    await game.page.locator('vite-error-overlay').waitFor();
    await game.page.mouse.click(5, 5);
    await game.page.keyboard.press('Escape');
    await game.click('Pause');
    await game.edit();
    await game.says('Back where you were.');
    expect(await game.world()).toEqual(before);
    await game.page.getByRole('button', { name: 'Step' }).waitFor();
  });

  it('waits while the window is behind the editor, and goes on with the first key', async () => {
    const game = await playing();
    const before = await game.world();
    await game.page.addInitScript(() => (Document.prototype.hasFocus = () => false));
    await game.edit({ each: '// A comment.' });
    await game.page.getByText('Waiting for you').waitFor();
    const ticks = await game.page.evaluate(() => window.ticks);
    await game.page.waitForTimeout(200);
    expect(await game.page.evaluate(() => window.ticks)).toBe(ticks);
    await game.page.keyboard.down('KeyD');
    await game.until((x) => window.world.x > x, before.x);
  });

  it('does not send a request again that may change something', async () => {
    const game = await playing();
    const posts = [];
    game.page.on('request', (sent) => sent.url().endsWith('/score') && posts.push(sent));
    await Promise.all([game.page.waitForResponse('**/score'), game.page.keyboard.press('KeyP')]);
    await game.edit({ each: '// A comment.' });
    await game.says('Not sent again, and so failed: POST score.');
    expect(posts).toHaveLength(1);
  });
});

describe('the overlay', () => {
  it('pauses and steps, and the game hears none of its clicks', async () => {
    const game = await playing();
    await game.page.evaluate(() =>
      ['click', 'mousedown', 'mouseup'].forEach((type) =>
        addEventListener(type, () => (window.heard = type), true),
      ),
    );
    await game.click('Pause');
    const ticks = await game.page.evaluate(() => window.ticks);
    await game.click('Step');
    await game.page.waitForTimeout(200);
    expect(await game.page.evaluate(() => [window.ticks, window.heard])).toEqual([
      ticks + 1,
      undefined,
    ]);
    await game.click('Play');
    await game.until((ticks) => window.ticks > ticks + 5, ticks);
  });

  it('shows what a tape holds, and saves a test that Playwright passes, fails and updates', async () => {
    const game = await playing();
    await game.page.locator('#who').pressSequentially('<b>Ann');
    await game.click('Save');
    await game.page.getByText('#who: <b>Ann').waitFor();
    await game.page.getByLabel('Name').fill('first walk');
    await game.page.keyboard.press('Enter');
    await game.says('Saved tapes/first walk.tape and tapes/first walk.spec.ts.');
    await game.page.close();

    const launchOptions = { executablePath: programs.chromium, args: chromiumArgs };
    game.write(
      'playwright.config.js',
      `export default ${JSON.stringify({ use: { launchOptions }, outputDir: 'results' })};`,
    );
    async function playwright(...args) {
      const child = spawn(
        process.execPath,
        [resolve('node_modules/@playwright/test/cli.js'), 'test', ...args],
        { cwd: game.root },
      );
      const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
      return { output, status };
    }
    expect(await playwright()).toMatchObject({ status: 0 });
    game.write('main.js', main({ speed: 3 }));
    expect(await playwright()).toEqual({
      status: 1,
      output: expect.stringContaining('first differs at frame'),
    });
    expect(await playwright('-u')).toEqual({
      status: 0,
      output: expect.stringContaining('It is updated.'),
    });
    expect((await replay(game.url, join(game.root, 'tapes/first walk.tape'))).ok).toBe(true);
  });

  it('saves from under a modal dialog, and leaves a token out of the address', async () => {
    const { url, write, root } = await devServer();
    write(
      'main.js',
      `${main()}; document.body.appendChild(document.createElement('dialog')).showModal();`,
    );
    const page = await newPage();
    await page.goto(`${url}?level=2&api_key=abc#access_token=def`);
    await page.locator('dialog marblepad-tapes').getByRole('button', { name: 'Save' }).click();
    await page.getByLabel('Name').fill('modal');
    await page.keyboard.press('Enter');
    await page.getByText('Saved').waitFor();
    expect(readFileSync(join(root, 'tapes/modal.spec.ts'), 'utf8')).toContain(
      'new URL("/?level=2",',
    );
    const { ok, message } = await replay(url, join(root, 'tapes/modal.tape'));
    expect(ok, message).toBe(true);
  });

  it('opens an earlier run, speeds it up, and hands over without touching storage', async () => {
    const game = await playing();
    const before = await game.world();
    await game.page.waitForTimeout(3000);
    await game.page.reload();
    await game.until(() => window.world.visits === 2);
    await game.click('Tapes');
    await Promise.all([game.page.waitForEvent('load'), game.click(/, 0:\d\d$/)]);
    await game.click('Pause');
    for (const speed of ['1×', '2×', '4×']) await game.click(speed);
    await game.page.getByRole('button', { name: 'Max' }).waitFor();
    await game.click('Play');
    await game.says('frames agree');
    expect(await game.world()).toEqual(before);
    await game.click('Take over');
    await game.page.keyboard.down('KeyD');
    await game.until((x) => window.world.x > x, before.x);
    await game.page.reload();
    await game.until(() => window.world.visits === 3);
  });

  it('keeps the tape of a hang, which then hangs its replay', async () => {
    const { url, write } = await devServer();
    write('main.js', main({ each: 'while (world.x > 20);' }));
    const hung = await newPage();
    await hung.goto(url);
    await hung.waitForFunction(() => window.ticks > 30);
    await hung.keyboard.down('KeyD');
    await hung.waitForTimeout(1000);
    await hung.close();

    const page = await hung.context().newPage();
    write('main.js', main());
    await expect.poll(async () => (await fetch(`${url}main.js`)).text()).not.toContain('while');
    await page.goto(url);
    await page.getByRole('button', { name: 'Tapes' }).click();
    await page.getByRole('button', { name: /cut short/ }).click();
    await page.getByText('The tape is incomplete').waitFor();
    const saved = page.waitForRequest((sent) => sent.method() === 'POST');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByLabel('Name').fill('hang');
    await page.keyboard.press('Enter');
    const tape = (await saved).postDataBuffer();
    await page.close();
    expect(orThrow(decodeTape(tape)).incomplete).toBe(true);
    write('main.js', main({ each: 'while (world.x > 20);' }));
    await expect.poll(async () => (await fetch(`${url}main.js`)).text()).toContain('while');
    expect((await replay(url, tape, { timeout: 3000 })).message).toContain('The page hung');
  });
});

describe('the dev server', () => {
  async function saving() {
    const { url, root } = await devServer();
    const [, token] = /data-token="(.*?)"/.exec(await (await fetch(url)).text());
    const facts = { address: `${url}?a=\`\${1}"`, locale: '"); evil("', pixelRatio: 1 };
    async function save(name, { headers = {}, body = readFileSync(FROZEN) } = {}) {
      const query = new URLSearchParams({ name, page: JSON.stringify(facts) });
      const sent = request(`${url}__marblepad/saved?${query}`, {
        method: 'POST',
        headers: { 'x-marblepad-token': token, ...headers },
      });
      const [response] = await once(sent.end(body), 'response');
      return { status: response.statusCode, ...JSON.parse(await text(response)) };
    }
    return {
      root,
      save,
      files: () =>
        readdirSync(root, { recursive: true }).filter(
          (name) => name.includes('.tape') || name.includes('.spec'),
        ),
    };
  }

  it.each([
    ['no token', { 'x-marblepad-token': '' }],
    ['another origin', { origin: 'http://localhost:1' }],
    ['another site', { 'sec-fetch-site': 'same-site' }],
  ])('refuses a request with %s', async (_, headers) => {
    const { save, files } = await saving();
    expect([(await save('a', { headers })).status, files()]).toEqual([403, []]);
  });

  it("writes only a page's tape, under a plain name, and replaces nothing", async () => {
    const { root, save, files } = await saving();
    for (const name of ['../a', 'a/b', '', '.a', 'a.ts'])
      expect((await save(name)).error).toContain('cannot name a tape');
    expect((await save('a', { body: 'alert(1)' })).error).toContain('This is not a tape');
    expect(
      (await save('a', { body: readFileSync('test/fixtures/formats/pipe-v3.tape') })).error,
    ).toContain("not a page's");
    expect(files()).toEqual([]);
    mkdirSync(join(root, 'tapes'));
    symlinkSync(join(root, 'outside.js'), join(root, 'tapes/link.spec.ts'));
    expect((await save('link')).error).toContain('is taken');
    expect((await save('a')).status).toBe(200);
    expect((await save('a')).error).toContain('is taken');
    expect(files().sort()).toEqual(['tapes/a.spec.ts', 'tapes/a.tape', 'tapes/link.spec.ts']);
    expect(readFileSync(join(root, 'tapes/a.spec.ts'), 'utf8')).toContain(
      String.raw`locale: "\"); evil(\"",`,
    );
  });
});

it('a production build is the same with and without the plugin', async () => {
  const { root } = project();
  const built = async (plugins) =>
    (await build({ root, plugins, logLevel: 'silent', build: { write: false } })).output.map(
      ({ code, source }) => code ?? source,
    );
  expect(await built([pageTapes()])).toEqual(await built([]));
});
