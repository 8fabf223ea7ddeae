import { basename } from 'node:path';
import { loadPlay } from '../../scripts/checks/play-files.js';
import { race, resultOf } from '../harness/race.js';
import { against, printTable, times } from '../harness/table.js';

const MILLION = 1_000_000;
const entry = (job, name, options) => ({ job, name, options });

async function longPlay(path) {
  if (!path) return ['Recorded play', 'skipped: give --play FILE'];
  const { play } = await race([entry('long-play', 'play', { path })], { unit: 1, rounds: 11 });
  const speed = (loadPlay(path).duration * 1e6) / play.ns;
  const rounded = Number(speed.toPrecision(2)).toLocaleString('en');
  return [`${basename(path)}, decoded and replayed at 60 Hz`, `${rounded} times real time`];
}

export async function tapes({ play }) {
  const replays = ['loop', 'playback', 'kept'].map((mode) =>
    entry('replay', mode, { mode, length: MILLION }),
  );
  const { loop, playback } = await race(replays.slice(0, 2), { unit: MILLION, rounds: 11 });
  const kept = await resultOf(replays[2], 1);
  const sinks = await race(
    ['none', 'memory', 'file'].map((sink) => entry('recording', sink, { sink })),
  );
  const sizes = await race(
    [
      entry('tape-size', 'short', { length: MILLION }),
      entry('tape-size', 'long', { length: 10 * MILLION }),
    ],
    { unit: 10 * MILLION, rounds: 1 },
  );
  printTable('Recording and replay', [
    ['Measure', 'Result'],
    ['A million events replayed, against a plain loop', against(playback.ns / loop.ns, 2)],
    ['Heap kept after them', `${Math.round(kept / 1000)} kB`],
    await longPlay(play),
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
