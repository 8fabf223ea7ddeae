import { race, resultOf } from '../harness/race.js';
import { against, printTable, times } from '../harness/table.js';

const NAMES = ['marblepad', 'telegraph', 'netplayjs', 'rollback-netcode'];
const RUNS = 10;

const mean = (runs, field) => runs.reduce((sum, run) => sum + run[field], 0) / runs.length;
const judged = (name, text, target, isMet) =>
  name === NAMES[0] ? `${text} (${target}: ${isMet ? 'met' : 'missed'})` : text;

export async function online({ match: path }) {
  if (!path) return console.log('\nOnline play is skipped: give --match FILE, with two pads.');
  const entryOf = (name, options) => ({
    job: 'online',
    name,
    contender: `online/${name}`,
    options: { path, ...options },
  });
  const timed = await race(
    NAMES.map((name) => entryOf(name, { isTimed: true })),
    { unit: 10_000, rounds: 3, heats: 3 },
  );
  const best = Math.min(...NAMES.slice(1).map((name) => timed[name].ns));
  const rows = [
    [
      '',
      'Bytes a second',
      'Stalled ticks',
      `Runs of ${RUNS} that froze or threw, with bursts`,
      'CPU a tick',
    ],
  ];
  for (const name of NAMES) {
    const runs = (await resultOf(entryOf(name), RUNS)).filter(
      ({ isFrozen }) => name === NAMES[0] || !isFrozen,
    );
    const frozen = (await resultOf(entryOf(name, { burst: 4 }), RUNS)).filter(
      ({ isFrozen }) => isFrozen,
    ).length;
    const [bytes, stalled, cpu] = [
      mean(runs, 'bytes'),
      mean(runs, 'stalled'),
      timed[name].ns / best,
    ];
    rows.push([
      name,
      judged(name, Math.round(bytes).toLocaleString('en'), '≤ 1,300', bytes <= 1300),
      judged(name, `${(100 * stalled).toFixed(2)}%`, '< 1%', stalled < 0.01),
      judged(name, `${frozen}`, '0', frozen === 0),
      name === NAMES[0] ? against(cpu, 1) : times(cpu),
    ]);
  }
  printTable('Online play, at a round trip of 100 ms and 5% loss', rows);
}
