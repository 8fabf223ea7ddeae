import type { Page, Request, Route } from 'playwright-core';
import { check } from '../../core/support/check.js';
import { pageScript, sourceOf } from '../page-script.js';
import { MAY_IMPORT, rewriteImports } from '../rewrite-imports.js';
import { DRIVER, type Driver, type DriverSettings } from './protocol.js';

export const TIMED_OUT = Symbol('timed out');

export async function within<T>(ms: number, work: Promise<T>): Promise<T | typeof TIMED_OUT> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<typeof TIMED_OUT>(
    (resolve) => (timer = setTimeout(resolve, ms, TIMED_OUT)),
  );
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

export function checkPage(place: string, page: Page): void {
  check(
    typeof page?.addInitScript === 'function',
    `${place}: the first argument`,
    "Playwright's Page",
    page,
  );
}

/** Gives undefined if the document has no driver. */
export const askDriver = <Key extends keyof Driver>(
  page: Page,
  key: Key,
): Promise<Awaited<ReturnType<Driver[Key]>> | undefined> =>
  page.evaluate(`globalThis[Symbol.for(${JSON.stringify(DRIVER)})]?.${key}()`);

/** The page fetches the script, so that the test's own routes apply, which `route.fetch` would bypass. */
async function scriptWithImports(request: Request): Promise<string | undefined> {
  const argument = [DRIVER, request.url(), MAY_IMPORT.source] as const;
  return request.frame().evaluate(([name, url, pattern]) => {
    const driver = Reflect.get(globalThis, Symbol.for(name)) as Driver | undefined;
    return driver?.scriptMatching(url, pattern);
  }, argument);
}

async function routeScript(route: Route, request: Request): Promise<void> {
  const code =
    request.resourceType() === 'script' &&
    (await scriptWithImports(request).catch(() => undefined));
  const body = code && (await rewriteImports(code));
  const headers = {
    'content-type': 'text/javascript; charset=utf-8',
    'access-control-allow-origin': '*',
  };
  await (body ? route.fulfill({ body, headers }) : route.fallback());
}

const attached = new WeakSet<Page>();

/** Puts the driver into each document that the page loads, until the returned function is called. */
export async function attach(
  place: string,
  page: Page,
  settings: DriverSettings,
  checksumOf: unknown,
): Promise<() => Promise<void>> {
  const source =
    checksumOf === undefined ? undefined : sourceOf(`${place}: checksumOf`, checksumOf);
  if (attached.has(page))
    throw new Error(
      `${place}: this page is already being recorded or replayed. Await recorder.stop() or replayPage first.`,
    );
  attached.add(page);
  const script = await page.addInitScript({ content: pageScript('driver', settings, source) });
  if (!script) throw new Error(`${place} needs Playwright 1.59 or later.`);
  const handler = (route: Route, request: Request): Promise<void> =>
    routeScript(route, request).catch(() => undefined);
  await page.route('**/*', handler);
  return async () => {
    attached.delete(page);
    // A page that hangs does not answer, but its next document is rid of both.
    await within(2000, Promise.allSettled([script.dispose(), page.unroute('**/*', handler)]));
  };
}
