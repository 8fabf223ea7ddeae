import { race, resultOf } from '../harness/race.js';
import { kB, printTable, times } from '../harness/table.js';

const NAMES = ['marblepad', 'telegraph', 'netplayjs', 'rollback-netcode'];
const RUNS = 10;

const mean = (runs, field) => runs.reduce((sum, run) => sum + run[field], 0) / runs.length;

async function rejoining(path) {
  const rows = [
    ['', 'Time', 'Sent to the returner', "The other's stalled ticks", "CPU, against the match's"],
  ];
  for (const [name, options] of [
    ['From the input', {}],
    ['With catchUpTicks: 2000', { catchUpTicks: 2000 }],
    ['From a saved world of 50 kB', { isSaved: true }],
  ]) {
    const entry = {
      job: 'rejoin',
      name,
      contender: 'online/marblepad',
      options: { path, ...options },
    };
    const runs = await resultOf(entry, RUNS);
    const [seconds, bytes, stalls, cpu] = ['seconds', 'bytes', 'stalls', 'cpu'].map((field) =>
      mean(runs, field),
    );
    rows.push([name, `${seconds.toFixed(1)} s`, kB(bytes), stalls.toFixed(1), times(cpu)]);
  }
  printTable('Rejoining after ten minutes', rows);
}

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
    rows.push([
      name,
      Math.round(mean(runs, 'bytes')).toLocaleString('en'),
      `${(100 * mean(runs, 'stalled')).toFixed(2)}%`,
      `${frozen}`,
      times(timed[name].ns / best),
    ]);
  }
  printTable('Online play, at a round trip of 100 ms and 5% loss', rows);
  await rejoining(path);
}
