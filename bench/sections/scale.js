import { race, resultOf } from '../harness/race.js';
import { printTable, times } from '../harness/table.js';

export async function scale() {
  const sizes = {
    base: {},
    layers: { layers: 30 },
    chords: { chords: 100 },
    actions: { actions: 320 },
  };
  const keys = await race(
    Object.entries(sizes).map(([name, options]) => ({ job: 'scale', name, options })),
  );
  const mice = await race(
    [1000, 8000].map((rate) => ({ job: 'fast-mouse', name: rate, options: { rate } })),
    { unit: 16 },
  );
  const heaps = await resultOf({ job: 'ten-hours', name: 'ten hours' }, 10);
  const growth = Math.round((heaps.at(-1) - heaps[0]) / 1000);
  printTable('Scale, with the controller', [
    ['Measure', 'Result'],
    ['A key event with 30 layers, against 3', times(keys.layers.ns / keys.base.ns)],
    ['With 100 chords, against 10', times(keys.chords.ns / keys.base.ns)],
    ['With 320 actions, against 32', times(keys.actions.ns / keys.base.ns)],
    ['A frame with an 8 kHz mouse, against 1 kHz', times(mice[8000].ns / mice[1000].ns)],
    ['The 8 kHz mouse, as a share of one core', `${((mice[8000].ns * 60) / 1e7).toFixed(2)}%`],
    ['Heap growth from hour 1 to hour 10 of recorded busy frames', `${growth} kB`],
  ]);
}
