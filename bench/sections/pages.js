import { replayPage } from '../../dist/esm/src/tools/playwright/index.js';
import { pageTapes } from '../../dist/esm/src/tools/vite/index.js';
import { execSync } from 'node:child_process';
import { appendFileSync, cpSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createServer } from 'vite';
import { withChromium } from '../harness/chromium.js';
import { duration, kB, printTable, times } from '../harness/table.js';

const PLAY_MS = 120_000;
const COST_MS = 5000;
const ROUNDS = 3;
/** Beside the engines' install, and a copy, since the benchmark edits it. */
const ROOT = resolve('examples/engines/.bench-platformer');

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function serve(plugins, cache) {
  const cacheDir = resolve('node_modules/.vite', cache);
  const server = await createServer({
    root: ROOT,
    cacheDir,
    plugins,
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0 },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  await page.goto(url);
  await page.locator('canvas').waitFor();
  await page.waitForTimeout(1000);
  return page;
}

/** Scripted play: it runs and jumps, and turns round every 20 s. */
async function play(page, ms) {
  for (const start = Date.now(); Date.now() - start < ms;) {
    const way = Math.floor((Date.now() - start) / 20_000) % 2 ? 'ArrowLeft' : 'ArrowRight';
    await page.keyboard.down(way);
    await page.keyboard.press('Space', { delay: 150 });
    await page.waitForTimeout(500);
    await page.keyboard.up(way);
  }
}

/** The main thread's time in script, in ns a frame. */
async function scriptTime(browser, url) {
  const page = await open(browser, url);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(
      ({ name }) => name === 'ScriptDuration',
    ).value;
  await page.evaluate(
    'window.count = 0; (function tick() { count++; requestAnimationFrame(tick); })()',
  );
  const before = await spent();
  await play(page, COST_MS);
  const ns = (1e9 * ((await spent()) - before)) / (await page.evaluate('count'));
  await page.close();
  return ns;
}

async function timed(work) {
  const start = performance.now();
  return { result: await work(), ms: performance.now() - start };
}

/** From writing the file until the overlay has handed over, with every checksum agreeing. */
async function comeBack(page) {
  const loaded = page.waitForEvent('framenavigated');
  appendFileSync(join(ROOT, 'main.ts'), '// Saved.\n');
  await loaded;
  const notice = page.getByRole('status');
  await notice.waitFor({ timeout: PLAY_MS });
  const text = await notice.textContent();
  if (!text.startsWith('Back where you were')) throw new Error(text);
}

async function measure(browser, plain, taped) {
  const costs = [];
  while (costs.length < ROUNDS)
    costs.push([await scriptTime(browser, plain.url), await scriptTime(browser, taped.url)]);

  const page = await open(browser, taped.url);
  await play(page, PLAY_MS);
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByLabel('Name').fill('run');
  await page.keyboard.press('Enter');
  await page.getByText('Saved').waitFor();
  const returns = [];
  while (returns.length < ROUNDS) returns.push((await timed(() => comeBack(page))).ms);
  await page.close();

  const tape = join(ROOT, 'tapes/run.tape');
  const replays = [];
  while (replays.length < ROUNDS) {
    const blank = await browser.newPage();
    replays.push(await timed(() => replayPage(blank, tape, { url: taped.url })));
    if (!replays.at(-1).result.ok) throw new Error(replays.at(-1).result.message);
    await blank.close();
  }

  const against = (ms) =>
    `${(PLAY_MS / median(ms)).toFixed(0)} (${ms.map((each) => (each / 1000).toFixed(1)).join(', ')} s)`;
  const [bare, recorded] = [0, 1].map((side) => duration(median(costs.map((pair) => pair[side]))));
  printTable('Two minutes of the Phaser platformer', [
    ['Measure', 'Result'],
    [
      'Script time a frame with the recorder, against without',
      `${times(median(costs.map(([a, b]) => b / a)))} (${recorded} against ${bare})`,
    ],
    ['replayPage, loading included, in times real time', against(replays.map(({ ms }) => ms))],
    ['Coming back after a save, in times real time', against(returns)],
    [
      'The tape',
      `${kB(statSync(tape).size)} for ${replays[0].result.frames.toLocaleString('en')} frames`,
    ],
  ]);
}

export async function pages() {
  execSync('node scripts/make-ready.js examples/engines');
  rmSync(ROOT, { recursive: true, force: true });
  cpSync('examples/engines/platformer', ROOT, { recursive: true });
  const servers = [await serve([], 'bench-plain'), await serve([pageTapes()], 'bench-taped')];
  try {
    await withChromium((browser) => measure(browser, ...servers), ['--enable-unsafe-swiftshader']);
  } finally {
    for (const server of servers) await server.close();
    rmSync(ROOT, { recursive: true });
  }
}
