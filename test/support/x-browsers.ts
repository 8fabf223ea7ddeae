// Browsers in an X server of their own, which get real events from xdotool.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { launch } from 'puppeteer-core';
import { Builder } from 'selenium-webdriver';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { chromiumArgs, programs } from './programs.js';

async function withPuppeteer(options) {
  const browser = await launch({ ...options, headless: false, defaultViewport: null });
  const [page] = await browser.pages();
  return {
    goto: (url) => page.goto(url),
    evaluate: (work, argument) => page.evaluate(work, argument),
    close: () => browser.close(),
  };
}

async function withWebKit(env) {
  const service = new DriverService(programs['webkit2gtk-driver'], {
    loopback: true,
    port: await freePort(),
    get args() {
      return [`--port=${this.port}`];
    },
    env: { ...env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(await service.start())
    .withCapabilities({ browserName: 'MiniBrowser' })
    .build();
  await driver.manage().window().setRect({ x: 0, y: 0, width: 900, height: 700 });
  return {
    goto: (url) => driver.get(url),
    evaluate: (work, argument) => driver.executeScript(work, argument ?? null),
    close: () => driver.quit().finally(() => service.kill()),
  };
}

const freePort = async () =>
  (await import('selenium-webdriver/net/portprober.js')).findFreePort('127.0.0.1');

const LAUNCHERS = {
  chromium: (env) =>
    withPuppeteer({
      env,
      executablePath: programs.chromium,
      args: [...chromiumArgs, '--window-position=0,0', '--window-size=900,700'],
    }),
  firefox: (env) =>
    withPuppeteer({
      env,
      browser: 'firefox',
      executablePath: programs['firefox-esr'],
      args: ['--width=900', '--height=700'],
    }),
  webkit: withWebKit,
};

/** None, unless every program is there. */
export const X_BROWSERS = Object.values(programs).every(Boolean) ? Object.keys(LAUNCHERS) : [];

/** Gives `goto`, `evaluate`, `close`, and `x`, which runs xdotool. The page's title must have "marblepad". */
export async function openInX(name, url) {
  const server = spawn(
    programs.xvfb,
    '-displayfd 1 -screen 0 1280x900x24 -nolisten tcp'.split(' '),
  );
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
  const x = (command) =>
    execFileSync(programs.xdotool, command.split(' '), { env, encoding: 'utf8' }).trim();
  const page = await LAUNCHERS[name](env);
  await page.goto(url);
  const [browserWindow] = x('search --sync --onlyvisible --name marblepad|MiniBrowser').split('\n');
  return {
    ...page,
    x,
    focus: () => x(`windowfocus ${browserWindow}`),
    close: () => page.close().finally(() => server.kill()),
  };
}
