import { ADDITIONS, measureSize, USES } from '../../scripts/sizes.js';
import { kB, printTable } from '../harness/table.js';

export async function sizes() {
  const rows = [['', 'Without RxJS', 'With RxJS']];
  for (const use of USES) {
    const [alone, whole] = [await measureSize(use, ['rxjs']), await measureSize(use, [])];
    rows.push([use.name, kB(alone.bytes), kB(whole.bytes)]);
  }
  printTable('Size, minified and gzipped', rows);
  const { bytes } = await measureSize(USES[1], ['rxjs']);
  const added = [['Beside the controller', 'Adds']];
  for (const use of ADDITIONS)
    added.push([use.name, kB((await measureSize(use, ['rxjs'])).bytes - bytes)]);
  printTable('What each further import costs', added);
}
