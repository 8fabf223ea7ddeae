import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { DEFAULT_MAX_STEPS } from '../../../marbles/explore/settings.js';
import { printTest, type PrintTestOptions } from '../../../marbles/print-test.js';
import type { RawInput } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { printable, quote } from '../../core/support/result.js';
import { Atlas } from '../explore/atlas.js';
import { drawMap } from '../explore/draw-map.js';
import { FindingsFolder, frontierIn, type Saved } from '../explore/findings-folder.js';
import { Lanes, type Ready } from '../explore/lanes.js';
import { countFlag, numberFlag, type CliCommand } from './command.js';
import { readRecording } from './files.js';
import { clearProgress, showStatus } from './progress.js';
import { tapesIn } from './tape-folder.js';
import { BINDINGS_OPTIONS, bindingsOf } from './verify.js';

const MOST_JOBS = 256;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const HEADINGS = {
  goal: 'The goal is reached',
  crash: 'The game crashes',
  broken: 'The rule "always" is broken',
};

const count = (number: number, noun: string): string =>
  `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

function say(text: string): void {
  clearProgress();
  console.error(text);
}

function openingOf({ exports, unentered }: Ready, jobs: number, seed: string): string {
  const sought = [
    'a crash',
    ...(exports.includes('always') ? ['a broken rule'] : []),
    ...(exports.includes('goal') ? ['the goal'] : []),
  ];
  const list = new Intl.ListFormat('en', { type: 'disjunction' }).format(sought);
  const place = exports.includes('place')
    ? ''
    : ' The game exports no "place", so the search picks its own.';
  const states =
    unentered.length > 0
      ? ` The game exports no "states", so only a tape can enter ${unentered.map((name) => quote(name)).join(', ')}.`
      : '';
  return `Looking for ${list}, with --seed ${printable(seed)} --jobs ${jobs}.${place}${states}`;
}

function describe({ kind, tick, details, recording, path, isShrunk }: Saved): string {
  const size = `${count(recording.events.length, 'event')}${isShrunk ? '' : ', not shrunk'}`;
  return [`${HEADINGS[kind]} at tick ${tick}: ${printable(path)} (${size})`, ...details].join(
    '\n  ',
  );
}

/** The first fault, or else the goal, as a test on the standard output. */
function printFirst(findings: readonly Saved[], source: PrintTestOptions): void {
  const first = findings.find(({ kind }) => kind !== 'goal') ?? findings.at(0);
  try {
    if (first) process.stdout.write(printTest(first.recording, source));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    say('It is too long to print as a test. Check its tape with marblepad verify.');
  }
}

export const explore: CliCommand = {
  operands: ['GAME'],
  summary: 'Play a game in search of a crash, a broken rule or its goal',
  options: {
    from: { type: 'string', value: 'PATH', help: 'start from this tape, or folder of tapes' },
    out: { type: 'string', value: 'FOLDER', help: 'for the tapes and the map (default: findings)' },
    test: { type: 'boolean', help: 'print the first finding as a vitest test' },
    steps: { type: 'string', value: 'N', help: 'the most steps in all (default: 4 million a job)' },
    ticks: { type: 'string', value: 'N', help: 'the longest run to try (default: a million)' },
    seed: { type: 'string', value: 'TEXT', help: 'default: 1' },
    jobs: { type: 'string', value: 'N', help: 'threads (default: one for each core)' },
    'keep-going': { type: 'boolean', help: 'do not stop at the first finding' },
    resume: { type: 'boolean', help: 'go on from where the last search in --out got to' },
    ...BINDINGS_OPTIONS,
  },
  async run([gamePath], flags): Promise<number> {
    const isJobs = (value: number): boolean =>
      Number.isInteger(value) && value >= 1 && value <= MOST_JOBS;
    const jobs =
      numberFlag(flags, 'jobs', isJobs, `from 1 to ${MOST_JOBS}`) ?? availableParallelism();
    const maxSteps = countFlag(flags, 'steps', 1) ?? DEFAULT_MAX_STEPS * jobs;
    const [seed, keepGoing] = [String(flags.seed ?? 1), !!flags['keep-going']];
    const folder = new FindingsFolder(String(flags.out ?? 'findings'));
    const frontier = frontierIn(folder.path);
    if (flags.resume && !existsSync(frontier))
      throw new Error(`${folder.path}: there is no search to resume in this folder.`);
    const resumed = flags.resume ? tapesIn(frontier) : [];
    const from = [...(flags.from ? tapesIn(String(flags.from)) : []), ...resumed].map((path) => ({
      path,
      recording: readRecording(path, {}) as Recording<RawInput>,
    }));
    const setup = {
      gamePath,
      from,
      seed,
      maxSteps,
      keepGoing,
      maxTicks: countFlag(flags, 'ticks', 1),
      ...bindingsOf(flags),
    };

    const atlas = new Atlas();
    const startedAt = performance.now();
    let game: Ready | undefined;
    const totals = (): string =>
      `${count(atlas.steps, 'step')}, ${count(atlas.places.size, 'place')}, ${count(folder.findings.length, 'finding')}, ${Math.round((performance.now() - startedAt) / 1000)} s`;
    const lanes = new Lanes(jobs, setup, {
      ready(message): void {
        folder.open();
        game = message;
        say(openingOf(game, jobs, seed));
      },
      progress(lane, survey): void {
        atlas.note(lane, survey);
        const isShrinking = folder.findings.some(({ isShrunk }) => !isShrunk);
        showStatus(
          `${Math.floor((100 * atlas.steps) / maxSteps)}%: ${totals()}${isShrinking ? ', shrinking' : ''}`,
        );
      },
      found: (lane, found) => folder.add(lane, found),
      rested: () => folder.findings.map(({ key }) => key),
    });
    const interrupt = (): void => lanes.interrupt();
    for (const signal of SIGNALS) process.on(signal, interrupt);
    let ways: Recording<RawInput>[] | undefined;
    try {
      ways = await lanes.run();
    } finally {
      for (const signal of SIGNALS) process.off(signal, interrupt);
      // Even if the search has failed, what it found before is on the disk, and is said.
      for (const finding of folder.findings) say(describe(finding));
    }

    const { findings } = folder;
    const misses =
      !!game?.exports.includes('goal') && !findings.some(({ kind }) => kind === 'goal');
    if (findings.length === 0) say(misses ? 'No way to the goal was found.' : 'Nothing was found.');
    else if (!keepGoing && findings.every(({ kind }) => kind === 'goal'))
      say('The search ends at the goal. To look on for faults, add --keep-going.');
    if (game) {
      folder.saveMap(drawMap(gamePath, [...atlas.places.values()], findings, atlas.names));
      say(
        `${lanes.isInterrupted ? 'Interrupted after' : 'In all:'} ${totals()}. The map is ${printable(folder.mapPath)}`,
      );
    }
    if (!ways) say('A thread was stopped while busy. A step of the game may never end.');
    else if (ways.length > 0 && (lanes.isInterrupted || keepGoing || findings.length === 0)) {
      folder.saveFrontier(ways, resumed);
      say('To go on from here, add --resume.');
    }
    if (flags.test && game) printFirst(findings, game.source);
    if (findings.some(({ kind }) => kind !== 'goal')) return 1;
    return lanes.isInterrupted ? 130 : misses ? 1 : 0;
  },
};
