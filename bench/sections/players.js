import { race } from '../harness/race.js';
import { printTable, times } from '../harness/table.js';

export async function players() {
  const { one, four } = await race([
    { job: 'players', name: 'one', options: {} },
    { job: 'players', name: 'four', options: { players: 4 } },
  ]);
  printTable('Local players', [
    ['Measure', 'Result'],
    ["Four busy players, against a one-player game's", times(four.ns / one.ns)],
  ]);
}
