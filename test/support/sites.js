import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';
import { recordPage, replayPage } from 'marblepad/playwright';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { chromiumArgs, programs } from './programs.js';

const TYPES = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.css': 'text/css',
};

/** Serves `files` by path until the test ends. A file may be a function of the request, and `delays` holds ms by path. */
export async function serveFiles(files) {
  const site = { files, delays: {}, requests: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    site.requests.push(`${request.method} ${pathname}`);
    await new Promise((resolve) => setTimeout(resolve, site.delays[pathname] ?? 0));
    const file = site.files[pathname];
    const body = typeof file === 'function' ? await file(request) : file;
    const headers = {
      'content-type': TYPES[extname(pathname)] ?? 'text/plain',
      'cache-control': 'no-store',
    };
    response.writeHead(body === undefined ? 404 : 200, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/` });
}

/** A page whose script notes what it sees with `see`, each time with the page's time and a random number. */
export const logging = (
  script,
  body = '',
) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
  window.log = [];
  window.see = (...what) => log.push([performance.now(), Math.random(), what.join(' ')]);
  window.hear = (target, types, fields = '') => types.split(' ').forEach((type) =>
    target.addEventListener(type, (event) => see(type, ...fields.split(' ').filter(Boolean).map((field) => event[field]))));
</script><body style="margin: 0">${body}<script type="module">${script}</script>`;

export const seenBy = async (page) =>
  (await page.evaluate(() => window.log)).map((line) => line[2]);
export const untilSeen = (page, text) =>
  page.waitForFunction((text) => window.log.some((line) => line[2].startsWith(text)), text);

/** Gives blank pages of one Chromium, each with storage of its own. */
export function useBlankPages(args = [...chromiumArgs, '--enable-unsafe-swiftshader']) {
  let browser;
  beforeAll(
    async () => void (browser = await chromium.launch({ executablePath: programs.chromium, args })),
  );
  afterAll(() => browser?.close());

  async function newPage(options) {
    const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(20_000);
    return context.newPage();
  }

  async function record(url, play, { before, context, ...options } = {}) {
    const page = await newPage(context);
    const prepared = await before?.(page);
    const recorder = await recordPage(page, options);
    await page.goto(url);
    await play(page, prepared);
    const tape = await recorder.stop();
    const log = await page.evaluate(() => window.log);
    await page.close();
    return { tape, log };
  }

  async function replay(url, tape, { context, ...options } = {}) {
    const page = await newPage(context);
    return { page, ...(await replayPage(page, tape, { url, ...options })) };
  }

  return { newPage, record, replay };
}
