import { resultOf } from '../harness/race.js';
import { inNode } from '../harness/runners.js';
import { printTable, times } from '../harness/table.js';

const SEEDS = [1, 2, 3, 4, 5];
const MAX_STEPS = 4e6;
const GAMES = { platformer: 'Platformer', lander: 'Lander', errands: 'Errands' };
const PLAYERS = { place: 'explore', guess: 'explore without place', monkey: 'The monkey' };

/** Counts of steps do not depend on the machine, so the seeds run side by side. */
async function cellOf(game, player) {
  const entryOf = (seed) => ({ job: 'search', name: game, options: { game, player, seed } });
  const steps = await Promise.all(SEEDS.map((seed) => resultOf(entryOf(seed), MAX_STEPS)));
  return steps.map((count) => (count === null ? 'none' : (count / 1e6).toFixed(2))).join(', ');
}

/** In turns, so that both meet the same machine. Gives the median ns of a search's step, and its ratio to a replay's. */
async function speeds() {
  const runners = [];
  for (const isSearch of [true, false])
    runners.push(await inNode({ job: 'search-speed', name: 'speed', options: { isSearch } }));
  const rows = [];
  while (rows.length < 5) {
    const row = [];
    for (const runner of runners) {
      const { ns, checksum } = await runner.round(1.2e6);
      row.push(ns / checksum);
    }
    rows.push(row);
  }
  await Promise.all(runners.map((runner) => runner.stop()));
  const median = (values) => values.toSorted((a, b) => a - b)[2];
  return [
    median(rows.map(([search]) => search)),
    median(rows.map(([search, replay]) => search / replay)),
  ];
}

export async function search() {
  const rows = [];
  for (const [game, name] of Object.entries(GAMES)) {
    const row = [name];
    for (const player of Object.keys(PLAYERS)) row.push(await cellOf(game, player));
    rows.push(row);
  }
  printTable('Millions of steps to the goal or the crash, for five seeds, of 4 million at most', [
    ['', ...Object.values(PLAYERS)],
    ...rows,
  ]);
  const [ns, ratio] = await speeds();
  const heaps = await resultOf(
    { job: 'search-speed', name: 'heap', options: { weighs: true } },
    MAX_STEPS,
  );
  printTable('A search of a trivial game', [
    ['Measure', 'Result'],
    [
      'A step, against a tick of runReplay',
      `${times(ratio)} (${(Math.round(1e5 / ns) * 1e4).toLocaleString('en')} steps a second)`,
    ],
    [
      'Live heap at each million steps, when every tick is a new place',
      heaps.map((bytes) => `${Math.round(bytes / 1e6)} MB`).join(', '),
    ],
  ]);
}
