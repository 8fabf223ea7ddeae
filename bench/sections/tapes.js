import { basename } from 'node:path';
import { loadPlay } from '../../scripts/checks/play-files.js';
import { race, resultOf } from '../harness/race.js';
import { printTable, times } from '../harness/table.js';

const MILLION = 1_000_000;
const entry = (job, name, options) => ({ job, name, options });

async function longPlay(path) {
  if (!path) return [['Recorded play', 'skipped: give --play FILE']];
  const { stock, clock } = await race(
    [
      entry('long-play', 'stock', { path }),
      entry('long-play', 'clock', { path, isOnGameClock: true }),
    ],
    { unit: 1, rounds: 5 },
  );
  const { duration } = loadPlay(path);
  const speedOf = ({ ns }) =>
    `${Number(((duration * 1e6) / ns).toPrecision(2)).toLocaleString('en')} times real time`;
  return [
    [`${basename(path)}, decoded and replayed at 60 Hz`, speedOf(stock)],
    ['The same on a GameClock', speedOf(clock)],
  ];
}

export async function tapes({ play }) {
  const replays = ['loop', 'playback', 'clock', 'kept'].map((mode) =>
    entry('replay', mode, { mode, length: MILLION }),
  );
  const { loop, playback, clock } = await race(replays.slice(0, 3), { unit: MILLION, rounds: 5 });
  const kept = await resultOf(replays[3], 1);
  const sinks = await race(
    ['none', 'memory', 'file'].map((sink) => entry('recording', sink, { sink })),
  );
  const sizes = await race(
    [
      entry('tape-size', 'short', { length: MILLION }),
      entry('tape-size', 'long', { length: 10 * MILLION }),
    ],
    { unit: 10 * MILLION, rounds: 1, heats: 1 },
  );
  printTable('Recording and replay', [
    ['Measure', 'Result'],
    ['A million events replayed, against a plain loop', times(playback.ns / loop.ns)],
    ['The same on a GameClock', times(clock.ns / loop.ns)],
    ['Heap kept after them', `${Math.round(kept / 1000)} kB`],
    ...(await longPlay(play)),
    [
      'A key event recorded to memory, against not recorded',
      times(sinks.memory.ns / sinks.none.ns),
    ],
    ['The same to a file, with a write for each event', times(sinks.file.ns / sinks.none.ns)],
    [
      'An event encoded and decoded in a tape of 10 million, against 1 million',
      times(sizes.long.ns / sizes.short.ns),
    ],
  ]);
}
