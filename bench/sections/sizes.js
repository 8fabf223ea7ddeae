import { ADDITIONS, measureSize, USES } from '../../scripts/sizes.js';
import { printTable } from '../harness/table.js';

const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

export async function sizes() {
  const rows = [['', 'Without RxJS', 'Target', 'With RxJS']];
  for (const use of USES) {
    const [alone, whole] = [await measureSize(use, ['rxjs']), await measureSize(use, [])];
    const verdict = use.target
      ? `≤ ${kB(use.target)}: ${alone.bytes <= use.target ? 'met' : 'missed'}`
      : '';
    rows.push([use.name, kB(alone.bytes), verdict, kB(whole.bytes)]);
  }
  printTable('Size, minified and gzipped', rows);
  const { bytes } = await measureSize(USES[1], ['rxjs']);
  const added = [['Beside the controller', 'Adds']];
  for (const use of ADDITIONS)
    added.push([use.name, kB((await measureSize(use, ['rxjs'])).bytes - bytes)]);
  printTable('What each further import costs', added);
}
