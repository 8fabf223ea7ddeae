// Races today's build against an earlier commit's, on today's jobs.
import { measureSize, USES } from '../../scripts/sizes.js';
import { earlierBuild } from '../harness/earlier-build.js';
import { race, resultOf } from '../harness/race.js';
import { duration, kB, printTable, times } from '../harness/table.js';
import { REPLAYS } from './replays.js';

const FRAMES = ['pipe', 'controller'].flatMap((contender) => [
  { name: `Key event, ${contender}`, contender, job: 'key-events' },
  { name: `Idle frame, ${contender}`, contender, job: 'frames' },
  { name: `Busy frame, ${contender}`, contender, job: 'frames', options: { isBusy: true } },
]);

const MEASURES = [
  ...FRAMES,
  { name: 'Busy frame, four players', job: 'players', options: { players: 4 } },
  ...REPLAYS,
];

/** `[then, today]`, in ns. */
async function timesOf({ pace, ...entry }, build) {
  const entries = [
    { ...entry, name: 'then', build },
    { ...entry, name: 'today' },
  ];
  const { then, today } = await race(entries, pace);
  return [then.ns, today.ns];
}

/** An early commit may lack what a job imports, or get its work wrong. */
const succeeds = (work) =>
  work.then(
    () => true,
    () => false,
  );

async function canRun({ pace: { unit = 256 } = {}, ...entry }, build) {
  const work = resultOf({ ...entry, build }, unit);
  return (await succeeds(work)) && (await work) === unit;
}

export async function commit({ against }) {
  if (!against) return console.log('\nThe race with a commit is skipped: give --against COMMIT.');
  const build = earlierBuild(against);
  const rows = [['', against.slice(0, 7), 'Today', 'Today against it']];
  const addRow = (name, figures, format) =>
    rows.push(
      figures
        ? [name, ...figures.map(format), times(figures[1] / figures[0])]
        : [name, 'cannot do it', '—', '—'],
    );
  for (const measure of MEASURES)
    addRow(
      measure.name,
      (await canRun(measure, build)) && (await timesOf(measure, build)),
      duration,
    );
  for (const use of USES) {
    const [then, today] = [measureSize(use, ['rxjs'], build), measureSize(use, ['rxjs'])];
    const sizes = (await succeeds(then)) && (await Promise.all([then, today]));
    addRow(`Size: ${use.name}`, sizes && sizes.map(({ bytes }) => bytes), kB);
  }
  printTable("Today's build against an earlier commit", rows);
}
