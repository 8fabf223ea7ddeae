import { race, resultOf } from '../harness/race.js';
import { duration, printTable, times } from '../harness/table.js';

const MB = (bytes) => `${Math.round(bytes / 1e6)} MB`;

const replayOf = (name, options, rounds) => ({
  name,
  job: 'whole-replay',
  options,
  pace: { unit: 1, rounds },
});

export const REPLAYS = [
  replayOf('Ten seconds through controllerPipeline, on a GameClock', { seconds: 10 }),
  replayOf("Ten seconds of a controller's tape, by runReplay", { seconds: 10, isTest: true }),
  replayOf("Ten seconds of a pipe's tape, by runReplay", {
    seconds: 10,
    isTest: true,
    isPipe: true,
  }),
  replayOf('An hour through controllerPipeline, on a GameClock', { seconds: 3600 }, 5),
  replayOf("An hour of a controller's tape, by runReplay", { seconds: 3600, isTest: true }, 5),
];

async function wholeReplays() {
  const timed = await race(REPLAYS, { unit: 1 });
  const tickOf = ({ name, options }) => timed[name].ns / (60 * options.seconds);
  const hour = tickOf(REPLAYS[3]);
  printTable('Whole replays, with their set-up', [
    ['', 'Time', 'A tick, against one of the hour on a GameClock'],
    ...REPLAYS.map((each) => [
      each.name,
      duration(timed[each.name].ns),
      times(tickOf(each) / hour),
    ]),
  ]);
}

async function peakMemory(hours) {
  const entry = { job: 'long-tape', name: `A replay of ${hours} hours` };
  const size = await resultOf({ ...entry, options: { isWriting: true } }, hours);
  const peak = await resultOf({ ...entry, flags: ['--max-old-space-size=256'] }, hours);
  return [
    `Peak memory of the process, replaying ${hours} h of two pads (${MB(size)}) in a 256 MB heap`,
    MB(peak),
  ];
}

export async function replays() {
  await wholeReplays();
  const seek = (name, options) => ({ job: 'seek', name, options });
  const { one, ten, plain } = await race(
    [
      seek('one', { hours: 1, hasClone: true }),
      seek('ten', { hours: 10, hasClone: true }),
      seek('plain', { hours: 1 }),
    ],
    { unit: 2, rounds: 3, heats: 3 },
  );
  printTable('Long replays', [
    ['Measure', 'Result'],
    [
      'A seek near the end of 1 hour without clone, against with it',
      `${Math.round(plain.ns / one.ns)} (with it: ${(one.ns / 1e6).toFixed(2)} ms)`,
    ],
    ['A seek with clone at 10 hours, against 1 hour', times(ten.ns / one.ns)],
    await peakMemory(1),
    await peakMemory(10),
  ]);
}
