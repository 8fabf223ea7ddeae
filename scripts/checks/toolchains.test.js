// Runs one set of a user's tests from the tarball, in each runner and with the oldest and newest peers.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.js';
import { entryPoints } from '../entry-points.js';
import { run, runOrThrow } from './programs.js';

const scratch = scratchFolder();
const tarball = scratch(
  `marblepad-${JSON.parse(readFileSync('package.json', 'utf8')).version}.tgz`,
);

beforeAll(
  () => void runOrThrow('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch()),
);

function projectWith(name, ...packages) {
  const folder = scratch(name);
  const write = (file, text) => writeFileSync(join(folder, file), text);
  beforeAll(() => {
    mkdirSync(folder);
    write('package.json', '{}');
    runOrThrow(folder, 'npm', 'install', '--no-audit', '--no-fund', tarball, ...packages);
  });
  const passes = (...command) => {
    const { status, output } = run(folder, ...command);
    expect(status, output).toBe(0);
    return output;
  };
  return { write, passes };
}

const MODULES = { pad: 'marblepad', kit: 'marblepad/marbles', assert: 'node:assert' };
const MATCHERS = { matchers: 'marblepad/marbles/vitest' };
const MONKEY = { fc: 'fast-check', monkey: 'marblepad/marbles/fast-check' };
const lines = (modules, lineOf) => Object.entries(modules).map(lineOf).join('\n');
const imports = (modules) =>
  lines(modules, ([name, path]) => `import * as ${name} from '${path}';`);
const requires = (modules) =>
  lines(modules, ([name, path]) => `const ${name} = require('${path}');`);

const TESTS = `
  const map = pad.inputMap({ jump: 'Space' });
  const input = (raw$, clock) => raw$.pipe(pad.bind(map), pad.threshold(), pad.actionState(pad.ticks(60, clock)));
  const marbles = (expected) => kit.marbleTest(({ raw, expectLanes }) =>
    expectLanes(raw('Space  -p=r').pipe(pad.bind(map), pad.threshold())).toBe(expected));
  it('marbles', () => {
    marbles('jump  -p=r');
    assert.throws(() => marbles('jump  -pr-'), /first difference/);
  });
  it('tapes', () => {
    const recording = { ...kit.parseDiagram('Space  -pr'), startup: pad.encodeStartup({ seed: 'é' }) };
    for (const encode of [pad.encodeTape, pad.encodeJsonLines]) {
      const { outputs } = kit.runReplay(pad.orThrow(pad.decodeRecording(Buffer.from(pad.orThrow(encode(recording))))), { input });
      assert.ok(outputs[0].event.justPressed('jump'));
    }
  });`;
const MATCHER_TESTS = `
  expect.extend(matchers.marbleMatchers);
  it('matchers', () => {
    expect(kit.parseDiagram('Space  -pr')).toMatchDiagram('Space  -pr');
    expect(kit.parseDiagram('Space  -pr')).not.toMatchDiagram('Space  pr-');
    expect(kit.parseDiagram('Space  -pr')).toReplayDeterministically({ input });
  });`;
const MONKEY_TEST = `
  it('monkey', () => fc.assert(
    fc.property(monkey.arbitraryRecording(map), (recording) => void kit.assertDeterministic(recording, { input })),
    { seed: 1, numRuns: 10 },
  ));`;

// The newest peers need Node 22. LATER_NODE is the path of one, if this is not.
const laterNode =
  process.env.LATER_NODE ?? (parseInt(process.versions.node) >= 22 && process.execPath);

describe.each([
  [
    'oldest',
    process.execPath,
    'rxjs@7.8.0',
    'fast-check@3.0.0',
    'vitest@3.2.0',
    'playwright-core@1.59.1',
    'typescript@5.7.2',
    '@types/node@20.19.43',
  ],
  [
    'newest',
    laterNode,
    'rxjs@7.8.2',
    'fast-check@5.0.1',
    'vitest@5.1.2',
    'playwright-core@1.66.1',
    'typescript@7.1.2',
    '@types/node@24.19.5',
  ],
])('with the %s peers', (name, node, ...packages) => {
  if (!node) return it.skip('needs Node 22');
  const { write, passes } = projectWith(name, ...packages);

  it('passes in vitest', () => {
    write(
      'game.test.mjs',
      `import { expect, it } from 'vitest';${imports({ ...MODULES, ...MATCHERS, ...MONKEY })}${TESTS}${MATCHER_TESTS}${MONKEY_TEST}`,
    );
    expect(passes(node, 'node_modules/vitest/vitest.mjs', 'run', 'game.test')).toContain(
      '4 passed',
    );
  });

  it.each([
    ['mjs', imports],
    ['cjs', requires],
  ])('passes in node:test, as .%s', (ending, load) => {
    write(
      `own.${ending}`,
      `${load({ ...MODULES, ...MONKEY, test: 'node:test' })}const { it } = test;${TESTS}${MONKEY_TEST}`,
    );
    expect(passes(node, '--test', '--test-reporter=tap', `own.${ending}`)).toContain('# pass 3');
  });

  it('compiles, declarations and all', () => {
    const entries = Object.keys(entryPoints).filter((entry) => !entry.endsWith('vitest'));
    write(
      'uses.mts',
      `${entries.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n')}
      import { createController, inputMap } from 'marblepad';
      // @ts-expect-error It would pass if the types had not been found.
      createController(inputMap({ jump: 'Space' })).action('jmup');`,
    );
    passes(
      'npx',
      'tsc',
      ...'--strict --noEmit --module nodenext --target es2022 --types node uses.mts'.split(' '),
    );
  });
});

describe('Jest', () => {
  const { write, passes } = projectWith(
    'jest',
    'rxjs@7.8.2',
    'fast-check@4.11.1',
    'jest@30.5.2',
    'jest-environment-jsdom@30.5.2',
  );

  it.each(['node', 'jsdom'])('passes in %s', (environment) => {
    const [setUp] = /^Object\.assign\(globalThis.*/m.exec(
      readFileSync('docs/toolchains.md', 'utf8'),
    );
    write(
      'game.test.js',
      `${environment === 'jsdom' ? setUp : ''}\n${requires({ ...MODULES, ...MATCHERS, ...MONKEY })}${TESTS}${MATCHER_TESTS}${MONKEY_TEST}`,
    );
    expect(passes('npx', 'jest', `--env=${environment}`)).toContain('4 passed');
  });
});
