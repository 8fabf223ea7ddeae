// toReplay in a vitest of its own, since only that has a real -u.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { bytesOf, played, project, runner, stroll } from '../support/runner-game.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const recording = played(runner(), stroll);
const tape = Buffer.from(bytesOf(recording));

/** Each test has a tape of its own name, which `path` is. */
const TESTS = {
  same: 'await expect(path).toReplay(runner())',
  retuned: 'await expect(path).toReplay(faster)',
  url: 'await expect(new URL(path, import.meta.url)).toReplay(faster)',
  bare: 'await expect(path).toReplay(runner())',
  bytes: 'await expect(readFileSync(path)).toReplay(faster)',
  crash: 'await expect(path).toReplay(runner({ step: (world) => world.legs.bend() }))',
  rule: 'await expect(path).toReplay(faster, { always: (world) => world.x < 400 })',
  ownRule: 'await expect(path).toReplay({ ...faster, always: (world) => world.x < 400 })',
  goal: 'await expect(path).toReplay(faster, { goal: (world) => world.x > 999 })',
  not: 'await expect(path).not.toReplay(faster)',
  notSame: 'await expect(path).not.toReplay(runner())',
  missing: 'await expect("none.tape").toReplay(runner())',
  notMissing: 'await expect("none.tape").not.toReplay(runner())',
};

function projectWith(name, tests) {
  const bodies = Object.entries(tests).map(
    ([test, body]) => `it('${test}', async () => { const path = '${test}.tape'; ${body}; });`,
  );
  return project(inScratch(name), {
    ...Object.fromEntries(Object.keys(tests).map((test) => [`${test}.tape`, tape])),
    'bare.tape': bytesOf({ ...recording, checksums: undefined }),
    'vitest.config.mjs': `export default { cacheDir: '.vite', test: { server: { deps: { external: [/\\/dist\\/esm\\//] } } } };`,
    'tapes.test.mjs': `
      import { marbleMatchers } from 'marblepad/marbles/vitest';
      import { readFileSync } from 'node:fs';
      import { expect, it } from 'vitest';
      import { runner } from '${pathToFileURL(resolve('test/support/runner-game.js'))}';
      expect.extend(marbleMatchers);
      const faster = runner({ speed: 3 });
      ${bodies.join('\n')}`,
  });
}

function vitest(path, flags = [], more = {}) {
  const tapes = readdirSync(path()).filter((name) => name.endsWith('.tape'));
  const before = tapes.map((name) => readFileSync(path(name)));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|CI$|GITHUB_ACTIONS|UPDATE_SNAPSHOT)/.test(name),
  );
  const args = ['run', '--reporter=default', '--reporter=json', '--outputFile=out.json', ...flags];
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve('node_modules/vitest/vitest.mjs'), ...args],
    { cwd: path(), encoding: 'utf8', env: { ...Object.fromEntries(inherited), ...more } },
  );
  const results = JSON.parse(readFileSync(path('out.json'), 'utf8')).testResults[0].assertionResults;
  return {
    status,
    output: stdout + stderr,
    passed: results.filter((result) => result.status === 'passed').map(({ title }) => title),
    failures: Object.fromEntries(results.map((each) => [each.title, each.failureMessages.join()])),
    written: tapes.filter((name, at) => !readFileSync(path(name)).equals(before[at])),
  };
}

describe('a suite of tapes under vitest', () => {
  let path, plain, inCi, updating, afterwards;
  beforeAll(() => {
    path = projectWith('suite', TESTS);
    plain = vitest(path);
    inCi = vitest(path, [], { CI: 'true' });
    updating = vitest(path, ['-u']);
    afterwards = vitest(path);
  }, 120_000);

  it('fails after a retuning and writes nothing, in CI or outside it', () => {
    for (const run of [plain, inCi])
      expect(run).toMatchObject({ status: 1, passed: ['same', 'not'], written: [] });
    expect(plain.failures.retuned).toMatch(/retuned\.tape: .*tick 50[^]*Held: KeyD[^]*with -u/);
    expect(plain.failures.bare).toContain('has no checksums');
  });

  it('has -u renew the outdated files and no others, and say so', () => {
    expect(updating.written).toEqual(['bare.tape', 'retuned.tape', 'url.tape']);
    expect(updating.output).toContain('retuned.tape is updated. 3 of 3 checksums changed');
    for (const { passed } of [updating, afterwards])
      expect(passed).toEqual(['same', 'retuned', 'url', 'bare', 'not']);
  });

  it.each([
    ['crash', 'threw at tick 1'],
    ['rule', '"always" is broken'],
    ['ownRule', '"always" is broken'],
    ['goal', 'does not reach the goal'],
    ['bytes', 'give toReplay the path of a file'],
    ['notSame', 'Expected the tape not to replay'],
    ['missing', 'none.tape: no such file'],
    ['notMissing', 'none.tape: no such file'],
  ])('stays red under -u: %s', (name, words) => {
    expect(updating.failures[name]).toContain(words);
    expect(existsSync(path('none.tape'))).toBe(false);
  });
});

it('fails the run if the last test forgets to await a tape that differs', () => {
  const load = '() => new Promise((done) => setTimeout(done, 300))';
  const forgot = `expect(path).toReplay({ ...faster, load: ${load} })`;
  const { status, output } = vitest(projectWith('forgetful', { forgot }));
  expect([status, output]).toEqual([1, expect.stringContaining('forgot.tape: The replay differs')]);
});
