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

async function runOnce({ pace: { unit = 256 } = {}, ...entry }, build) {
  const right = await resultOf({ ...entry, build }, unit);
  if (right !== unit) throw new Error(`It got ${right} of ${unit} operations right.`);
}

/** An early commit may lack what a job imports, or get its work wrong. Gives the reason, if so. */
const problemOf = (work) =>
  work.then(
    () => undefined,
    (error) => error.errors?.[0].text.replace(/ in ".*?"/, '') ?? error.message,
  );

export async function commit({ against }) {
  if (!against) return console.log('\nThe race with a commit is skipped: give --against COMMIT.');
  const build = earlierBuild(against);
  const short = against.slice(0, 7);
  const rows = [['', short, 'Today', `Today ÷ ${short}`]];
  const skipped = [];

  async function addRow(name, trial, measure, format) {
    console.error(`${name}…`);
    const problem = await problemOf(trial);
    if (problem) return skipped.push(`- ${name}: ${problem}`);
    const [then, today] = await measure();
    rows.push([name, format(then), format(today), times(today / then)]);
  }

  for (const each of MEASURES)
    await addRow(each.name, runOnce(each, build), () => timesOf(each, build), duration);
  for (const use of USES) {
    const sizeOf = async (folder) => (await measureSize(use, ['rxjs'], folder)).bytes;
    const both = () => Promise.all([sizeOf(build), sizeOf()]);
    await addRow(`${use.name}, gzipped without RxJS`, sizeOf(build), both, kB);
  }
  printTable(`Today's build against ${short}, where below 1 is better`, rows);
  if (skipped.length > 0) console.log(`\n${short} cannot do these:\n\n${skipped.join('\n')}`);
}
