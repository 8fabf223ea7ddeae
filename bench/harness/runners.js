// Starts a job in a Node process or in a Chromium page. Both give `round(count)` and `stop()`.
import { build } from 'esbuild';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const folder = mkdtempSync(join(tmpdir(), 'marblepad-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

/** The files of a built package's entry points, by the names that import them. */
function entryFilesOf(folder) {
  const { exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return Object.fromEntries(
    Object.entries(exports)
      .filter(([, target]) => target.import)
      .map(([path, target]) => [`marblepad${path.slice(1)}`, join(folder, target.import.default)]),
  );
}

/** `marblepad` is the package in `packageFolder`. */
export async function bundle(contents, options, packageFolder = join(root, '..')) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
    alias: entryFilesOf(packageFolder),
    mainFields: ['module', 'main'],
    logLevel: 'silent',
    ...options,
  });
  return outputFiles[0].text;
}

const importsOf = ({ job, contender }) => `
  import './harness/busy-page.js';
  import { setUp } from './jobs/${job}.js';
  ${contender ? `import * as contender from './contenders/${contender}.js';` : 'const contender = undefined;'}`;

let bundles = 0;

export async function inNode(entry) {
  const code = `
    import './harness/fake-browser.js';
    import { serveJob } from './harness/worker.js';
    ${importsOf(entry)}
    serveJob((options) => setUp(options, contender));`;
  const path = join(folder, `${++bundles}.cjs`);
  writeFileSync(
    path,
    await bundle(
      code,
      { platform: 'node', format: 'cjs', banner: { js: '"use strict";' } },
      entry.build,
    ),
  );
  const execArgv = [
    '--expose-gc',
    ...(entry.flags ?? []),
    ...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? []),
  ];
  const child = fork(path, [JSON.stringify({ folder, ...entry.options })], { execArgv });
  const exited = once(child, 'exit');
  const ask = async (message) => {
    child.send(message);
    const [answer] = await Promise.race([once(child, 'message'), exited]);
    if (typeof answer !== 'object') throw new Error(`${entry.name} crashed.`);
    return answer;
  };
  return {
    round: (count) => ask({ count }),
    weigh: (count) => ask({ count, weigh: true }),
    stop() {
      child.disconnect();
      return exited;
    },
  };
}

export const inChromium = (browser) => async (entry) => {
  const page = await browser.newPage();
  const code = `
    import './harness/real-browser.js';
    ${importsOf(entry)}
    window.run = setUp(${JSON.stringify(entry.options)}, contender);`;
  await page.addScriptTag({ content: await bundle(code), type: 'module' });
  await page.waitForFunction(() => window.run);
  const timed = (count) => {
    const start = performance.now();
    const checksum = window.run(count);
    return { checksum, ns: (performance.now() - start) * 1e6 };
  };
  return { round: (count) => page.evaluate(timed, count), stop: () => page.close() };
};
