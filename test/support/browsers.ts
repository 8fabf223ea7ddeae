import { resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromiumArgs, programs } from './programs.js';
import { scratchFolder } from './scratch.js';

/** Builds a folder's page against the built package, and serves it for the file's tests. */
export function serve(root, settings = {}) {
  const site = { url: '' };
  const config = {
    root: resolve(root),
    logLevel: 'error',
    ...settings,
    build: { outDir: scratchFolder()(), emptyOutDir: true },
  };
  beforeAll(async () => {
    await build(config);
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    site.url = server.resolvedUrls.local[0];
    return () => server.close();
  });
  return site;
}

/** Opens pages in one Chromium, each with storage of its own. An unexpected error fails the test. */
export function useChromium(args = chromiumArgs) {
  let browser;
  beforeAll(
    async () => void (browser = await chromium.launch({ executablePath: programs.chromium, args })),
  );
  afterAll(() => browser?.close());
  return async (url, { before, ...options } = {}) => {
    const context = await browser.newContext(options);
    const page = Object.assign(await context.newPage(), { errors: [] });
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => page.errors.push(error.message));
    onTestFinished(async () => {
      await context.close();
      expect(page.errors).toEqual([]);
    });
    if (before) await context.addInitScript(before);
    await page.goto(url);
    return page;
  };
}
