import { fileStorage, fileTape } from 'marblepad/node';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const inScratch = scratchFolder();
const newFolder = () => fs.mkdtempSync(inScratch('case-'));
const SAMPLE = 'test/fixtures/formats/actions-v1.tape';

async function succeed(...args) {
  const { status, stderr } = await runCli(...args);
  if (status !== 0) throw new Error(stderr);
}

// Every name ends in ".json", as fileStorage's must.
describe.skipIf(process.platform === 'win32').each([
  ['convert --force', (path) => succeed('convert', SAMPLE, path, '--to', 'jsonl', '--force')],
  ['svg --force', (path) => succeed('svg', SAMPLE, path, '--force')],
  ["fileTape's overwrite", async (path) => fileTape(path, { overwrite: true }).end(0)],
  [
    'fileStorage',
    async (path) => fileStorage(dirname(path)).setItem(basename(path, '.json'), '{}'),
  ],
])('%s', (_, write) => {
  it('follows links to a file that is not there yet', async () => {
    const folder = newFolder();
    fs.mkdirSync(join(folder, 'deep/er'), { recursive: true });
    fs.symlinkSync('deep/er', join(folder, 'short'));
    fs.symlinkSync('../target', join(folder, 'deep/er/second'));
    fs.symlinkSync('short/second', join(folder, 'first.json'));
    await write(join(folder, 'first.json'));
    expect(fs.readlinkSync(join(folder, 'first.json'))).toBe('short/second');
    expect(fs.readdirSync(join(folder, 'deep'))).toEqual(['er', 'target']);
    expect(fs.statSync(join(folder, 'first.json')).size).toBeGreaterThan(0);
  });

  it('takes the longest name, and keeps the mode of the file that it replaces', async () => {
    const path = join(newFolder(), `${'n'.repeat(250)}.json`);
    fs.writeFileSync(path, '', { mode: 0o600 });
    await write(path);
    const { size, mode } = fs.statSync(path);
    expect([size > 0, mode & 0o777, fs.readdirSync(dirname(path)).length]).toEqual([
      true,
      0o600,
      1,
    ]);
  });

  it('refuses a circle of links, and leaves it', async () => {
    const path = join(newFolder(), 'self.json');
    fs.symlinkSync('self.json', path);
    await expect(write(path)).rejects.toThrow('too many symbolic links');
    expect(fs.readlinkSync(path)).toBe('self.json');
  });
});

it.skipIf(process.platform === 'win32')(
  'asks for --force before it writes through a link',
  async () => {
    fs.symlinkSync('nowhere', inScratch('link.jsonl'));
    expect((await runCli('convert', SAMPLE, inScratch('link.jsonl'))).stderr).toContain(
      'Use --force',
    );
    expect(fs.readlinkSync(inScratch('link.jsonl'))).toBe('nowhere');
  },
);

it('keeps settings apart whose keys are too long for a file name', () => {
  const storage = fileStorage(newFolder());
  const keys = ['game', 'menu'].map((state) => `${'伝説'.repeat(15)}:marblepad-bindings-${state}`);
  for (const key of keys) storage.setItem(key, key);
  expect([...keys, 'other'].map((key) => storage.getItem(key))).toEqual([...keys, null]);
});

it.skipIf(process.platform === 'win32')(
  'does not take a file that it cannot reach for no file',
  () => {
    const folder = newFolder();
    fs.symlinkSync('keys.json', join(folder, 'keys.json'));
    expect(() => fileStorage(folder).getItem('keys')).toThrow('too many symbolic links');
  },
);
