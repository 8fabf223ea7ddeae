// Compiles the manual's code against the built package, and runs the tests in it.
import * as marblepad from 'marblepad';
import MarkdownIt from 'markdown-it';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { run, runOrThrow } from './programs.js';

const OUT = resolve('build/docs');
const COMMAND = resolve('dist/esm/src/node/bin.js');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'examples/README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const read = (path) => readFileSync(path, 'utf8');
const tokensOf = (page) => new MarkdownIt().parse(read(page), {});
const blocksOf = (page, ...languages) =>
  tokensOf(page).filter(({ type, info }) => type === 'fence' && languages.includes(info));
const folderOf = (page) => join(OUT, page.replace(/\W/g, '-'));
const vitest = (...args) => run(OUT, 'npx', 'vitest', 'run', '--root', OUT, ...args);

function applyDiff(path, diff) {
  const [old, changed] = diff.split('\n').map((line) => line.slice(1));
  expect(read(path)).toContain(old);
  writeFileSync(path, read(path).replace(old, changed));
}

/** Runs the commands of a console block, and gives the block as it really turns out. */
function transcriptOf(folder, block) {
  const outputOf = ([program, ...args]) => {
    if (program === 'rm') return rmSync(join(folder, args[0])) ?? '';
    return run(folder, 'node', ...(program === 'npx' ? args.with(0, COMMAND) : args)).output;
  };
  return block
    .match(/^\$ .*/gm)
    .map((line) => `${line}\n${outputOf(line.split(' ').slice(1))}`)
    .join('');
}

beforeAll(() => {
  rmSync(OUT, { recursive: true, force: true });
  for (const page of PAGES) {
    mkdirSync(folderOf(page), { recursive: true });
    // A block that starts with a file's name can be imported by the page's others.
    for (const { content, info, map } of blocksOf(page, 'ts', 'js')) {
      const [, name = `line-${map[0] + 1}.${info}`] =
        /^\/\/ ([\w.-]+\.[jt]s)\n/.exec(content) ?? [];
      writeFileSync(join(folderOf(page), name), content);
    }
  }
  const compilerOptions = {
    noUncheckedIndexedAccess: true,
    noEmit: true,
    declaration: false,
    rootDir: '../..',
    outDir: null,
  };
  const include = ['.', '../../scripts/checks/docs-scope.d.ts'];
  const config = { extends: '../../tsconfig.json', compilerOptions, include };
  writeFileSync(join(OUT, 'tsconfig.json'), JSON.stringify(config));
  writeFileSync(join(OUT, 'vitest.config.js'), 'export default {};');
});

describe('the manual', () => {
  it('compiles', () => {
    expect(run(OUT, 'npx', 'tsc', '-p', OUT)).toMatchObject({ status: 0, output: '' });
  });

  it('has tests that pass', () => {
    const { status, output } = vitest('.test.ts');
    expect(status, output).toBe(0);
  });

  it('goes from a crash to a test that fails, and passes once the game is mended', () => {
    const page = 'docs/crash-to-test.md';
    const folder = folderOf(page);
    expect(run(folder, 'node', 'play.js').output).toContain('TypeError');
    const printed = runOrThrow(folder, 'node', COMMAND, 'shrink', 'crash.tape', 'game.js');
    expect(read(join(folder, 'crash.test.js'))).toBe(`// crash.test.js\n${printed}`);
    expect(vitest('crash.test')).toMatchObject({
      status: 1,
      output: expect.stringContaining('weight'),
    });

    applyDiff(join(folder, 'game.js'), blocksOf(page, 'diff')[0].content);
    expect(vitest('crash.test').status).toBe(0);
  });

  it('goes from a folder of tapes, through a retuning, to a green suite, as it says', () => {
    const page = 'docs/tape-suite.md';
    const folder = folderOf(page);
    const game = join(folder, 'game.ts');
    const withoutSeconds = (text) => text.replace(/, \d+ s\./, '.');
    for (const { info, content } of blocksOf(page, 'console', 'diff')) {
      if (info === 'diff') applyDiff(game, content);
      else expect(withoutSeconds(transcriptOf(folder, content))).toBe(withoutSeconds(content));
    }

    const suite = (...flags) =>
      run(folder, 'npx', 'vitest', 'run', '--root', OUT, 'tapes.spec', ...flags);
    const tape = () => readFileSync(join(folder, 'tapes/stroll.tape'));
    expect(suite().status).toBe(0);
    const before = tape();
    applyDiff(game, '-falls: 0 }\n+falls: 0, coins: 0 }');
    expect(suite()).toMatchObject({ status: 1, output: expect.stringContaining('with -u') });
    expect(tape()).toEqual(before);
    expect(suite('-u')).toMatchObject({ status: 0, output: expect.stringContaining('is updated') });
    expect(suite().status).toBe(0);
  });

  it("shrinks a crash of the README's game, which is TypeScript with named exports", () => {
    const folder = folderOf('README.md');
    const faulty = read(join(folder, 'game.ts')).replace(
      'world.jumps++',
      'throw new Error("Fell")',
    );
    writeFileSync(join(folder, 'faulty.ts'), faulty);
    const args = [COMMAND, 'shrink', resolve('examples/replay/scripted-play.jsonl'), 'faulty.ts'];
    writeFileSync(join(folder, 'fell.test.js'), runOrThrow(folder, 'node', ...args));
    expect(vitest('fell.test')).toMatchObject({
      status: 1,
      output: expect.stringContaining('Fell'),
    });
  });

  it('shows files that load', () => {
    const { decodeJsonLines, inputMap, loadBindings, loadCalibration, orThrow } = marblepad;
    const [lines, bindings, calibration] = blocksOf('docs/formats.md', 'jsonl', 'json');
    expect(orThrow(decodeJsonLines(lines.content))).toMatchObject({ duration: 20 });
    expect(orThrow(loadBindings(bindings.content, inputMap({ jump: [] }))).map.jump).toHaveLength(
      2,
    );
    expect(orThrow(loadCalibration(calibration.content))).toHaveProperty(['054c:09cc']);
  });

  it.each(PAGES)('links from %s only to what exists', (page) => {
    const anchorsOf = (path) =>
      read(path)
        .match(/^#+ .*/gm)
        .map((line) =>
          line
            .toLowerCase()
            .replace(/^#+ |[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
    const broken = tokensOf(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
      .filter((link) => {
        const [file, anchor] = link.split('#');
        const path = file ? join(dirname(page), file) : page;
        return (
          !link.startsWith('https:') &&
          !(existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)))
        );
      });
    expect(broken).toEqual([]);
  });
});

describe('the API reference', () => {
  it('is what `npm run docs` makes', () => {
    const fresh = join(OUT, 'api');
    runOrThrow('.', 'npx', 'typedoc', '--options', 'scripts/typedoc.config.js', '--out', fresh);
    const pagesIn = (folder) => readdirSync(folder).map((name) => [name, read(join(folder, name))]);
    expect(pagesIn('docs/api')).toEqual(pagesIn(fresh));
  });

  it('draws every operator', () => {
    const entries = readdirSync('docs/api').flatMap((name) =>
      read(`docs/api/${name}`).split(/^### /m),
    );
    const undrawn = readdirSync('operators')
      .filter((file) => file.endsWith('.ts'))
      .map((file) => file.slice(0, -3).replace(/-(.)/g, (_, letter) => letter.toUpperCase()))
      .filter(
        (name) => !entries.find((entry) => entry.startsWith(`${name}()`))?.includes('```text'),
      );
    expect(undrawn).toEqual([]);
  });
});
