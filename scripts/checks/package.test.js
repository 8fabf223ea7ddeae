// Installs the package outside the repository, as users get it.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.js';
import { entryPoints } from '../entry-points.js';
import { ADDITIONS, CONTROLLER, measureSize, USES } from '../sizes.js';
import { run, runOrThrow } from './programs.js';

const { version, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const pinned = (name) => `${name}@${devDependencies[name]}`;
const ENTRIES = Object.keys(entryPoints);
const scratch = scratchFolder();
const tarball = scratch(`marblepad-${version}.tgz`);

beforeAll(
  () => void runOrThrow('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch()),
);

describe('the tarball', () => {
  it.each([
    ['publint', '--strict'],
    ['attw', '--no-color'],
  ])('passes %s', (tool, flag) => {
    const { status, output } = run('.', 'npx', tool, tarball, flag);
    expect(status, output).toBe(0);
  });
});

describe.each([
  ['the tarball', 'packed', tarball],
  ['a git URL', 'cloned', `git+${pathToFileURL(resolve('.'))}`],
])('installed from %s', (_, name, source) => {
  const game = scratch(name);
  const install = (...packages) =>
    runOrThrow(game, 'npm', 'install', '--no-audit', '--no-fund', ...packages);
  const exportsOf = (expression) =>
    runOrThrow(
      game,
      'node',
      '-e',
      `Promise.resolve(${expression}).then((all) => console.log(Object.keys(all).sort().join()))`,
    );

  let installing;

  beforeAll(() => {
    mkdirSync(game);
    writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
    installing = run(game, 'npm', 'install', '--no-audit', '--no-fund', pinned('rxjs'), source);
  });

  it('installs with no warning about scripts', () => {
    expect(installing.status, installing.output).toBe(0);
    expect(installing.output).not.toMatch(/warn.*(script|prepare)/);
  });

  it('loads the testing kit without vitest and fast-check', () => {
    const has = (other) => existsSync(join(game, 'node_modules', other));
    expect([has('vitest'), has('fast-check')]).toEqual([false, false]);
    expect(exportsOf(`import('marblepad/marbles')`)).toContain('marbleTest');
  });

  it('replays a recording, and runs the command', () => {
    for (const file of ['game.js', 'main.js', 'scripted-play.jsonl']) {
      copyFileSync(join('examples/replay', file), join(game, file));
    }
    runOrThrow(game, 'npx', '--no', 'marblepad', 'convert', 'scripted-play.jsonl', 'play.tape');
    expect(runOrThrow(game, 'node', 'main.js', join(game, 'play.tape'))).toBe(
      runOrThrow('.', 'node', 'examples/replay/main.js'),
    );
  });

  describe('with the optional packages', () => {
    beforeAll(
      () => void install(...['fast-check', 'vitest', 'typescript', '@types/node'].map(pinned)),
    );

    it.each(ENTRIES)('gives the same exports of %s to import and to require', (entry) => {
      const imported = exportsOf(`import('${entry}')`);
      expect(imported).toMatch(/\w/);
      expect(exportsOf(`require('${entry}')`)).toBe(imported);
    });

    it('has types for both kinds of module', () => {
      const code = `${ENTRIES.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n')}
        import { createController, inputMap } from 'marblepad';
        import { inspectController } from 'marblepad/inspector';
        export const controller = createController(inputMap({ jump: 'Space' }));
        inspectController(controller);
        // @ts-expect-error It would pass if the types had not been found.
        controller.action('jmup');`;
      const files = ['uses.mts', 'uses.cts'];
      for (const file of files) writeFileSync(join(game, file), code);
      const flags = '--strict --declaration --outDir out --skipLibCheck --module nodenext'.split(
        ' ',
      );
      expect(run(game, 'npx', 'tsc', ...flags, ...files)).toMatchObject({ status: 0, output: '' });
    });
  });
});

describe('a bundle', () => {
  const limited = (uses) => uses.filter(({ limit }) => limit);

  it.each(limited(USES))('of $name is at most $limit bytes', async (use) => {
    const { bytes, files } = await measureSize(use, ['rxjs']);
    expect(bytes).toBeLessThanOrEqual(use.limit);
    const unwanted =
      /fp-ts|io-ts|inspector|marbles|player-controls|pipe-host|pad-settings|\/(players|ui|determinism)\//;
    const isUnwanted = (file) =>
      unwanted.test(file) || (file.includes('/net/') && !use.code.includes('/net'));
    expect(files.filter(isUnwanted)).toEqual([]);
  });

  it('has no code for spectators or rejoining with plainRollback', async () => {
    const foldersOf = async (name) => {
      const { files } = await measureSize({ code: `export { ${name} } from 'marblepad/net';` }, [
        'rxjs',
      ]);
      return ['feed', 'rejoin', 'channel'].filter((folder) =>
        files.some((file) => file.includes(`/net/${folder}/`)),
      );
    };
    expect([await foldersOf('plainRollback'), await foldersOf('rollback')]).toEqual([
      [],
      ['feed', 'rejoin'],
    ]);
  });

  it.each(limited(ADDITIONS))('grows by at most $limit bytes with $name', async (use) => {
    const [alone, together] = await Promise.all(
      [CONTROLLER, use].map((each) => measureSize(each, ['rxjs'])),
    );
    expect(together.bytes - alone.bytes).toBeLessThanOrEqual(use.limit);
  });
});
