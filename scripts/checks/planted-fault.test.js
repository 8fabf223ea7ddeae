// Plants a fault in a copy of the playground, and goes from the search to a test that tells the two apart.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { run } from './programs.js';

const OUT = resolve('build/planted-fault');
const RULES = join(OUT, 'game/world.ts');

it("finds a marble that leaves the playground's field at a corner, and prints a test of it", () => {
  rmSync(OUT, { recursive: true, force: true });
  for (const folder of ['game', 'input'])
    cpSync(`examples/playground/${folder}`, join(OUT, folder), { recursive: true });
  writeFileSync(join(OUT, 'vitest.config.js'), 'export default {};');
  const sound = readFileSync(RULES, 'utf8');
  // Only one wall in a tick.
  writeFileSync(RULES, sound.replace('if (inside(marble.y)', 'else if (inside(marble.y)'));

  const command = resolve('dist/esm/src/node/bin.js');
  const search = run(OUT, 'node', command, 'explore', 'game/search.ts', '--test', '--jobs', '1');
  expect(search).toMatchObject({ status: 1, output: expect.stringContaining('is broken at tick') });
  writeFileSync(join(OUT, 'found.test.ts'), search.stdout);

  const test = () => run(OUT, 'npx', 'vitest', 'run', '--root', OUT, 'found.test');
  expect(test()).toMatchObject({ status: 1, output: expect.stringMatching(/tick \d+: expected/) });
  writeFileSync(RULES, sound);
  expect(test().status).toBe(0);
});
