import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { shrink as shrinkRecording } from '../../../marbles/shrink.js';
import { printTest } from '../../../marbles/print-test.js';
import { runThrough } from '../../../marbles/run-replay.js';
import type { AnyEvent } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { messageOf, printable } from '../../core/support/result.js';
import { ReplayError, type Simulation } from '../../replay/simulation.js';
import { countFlag, FORCE_OPTION, FPS_OPTION, type CliCommand } from './command.js';
import { checkOutput, outputFormatOf, readRecording, writeRecording } from './files.js';

type Game = Simulation<AnyEvent, unknown, unknown>;
const TYPESCRIPT_HINT = 'For TypeScript, install tsx and set NODE_OPTIONS=--import=tsx.';

type Fails = (recording: Recording<AnyEvent>) => boolean | Promise<boolean>;

/** Numbers in a message, such as a position, change as the recording shrinks. */
function crashOf(recording: Recording<AnyEvent>, game: Game): string | undefined {
  try {
    runThrough(recording, game);
    return undefined;
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return messageOf(error.cause).replace(/-?\d+(\.\d+)?/g, 'N');
  }
}

type GameModule = Partial<Game> & { default?: Game; fails?: Fails };

async function importGame(path: string): Promise<GameModule> {
  if (!existsSync(path)) throw new Error(`${path}: no such file or directory`);
  try {
    return (await import(pathToFileURL(path).href)) as GameModule;
  } catch (error) {
    const hint = /\.[cm]?tsx?$/.test(path) ? ` ${TYPESCRIPT_HINT}` : '';
    throw new Error(`${path}: ${messageOf(error)}${hint && '.'}${hint}`, { cause: error });
  }
}

function failureTestOf(path: string, module: GameModule, original: Recording<AnyEvent>): Fails {
  if (typeof module.fails === 'function') return module.fails;
  const game = (module.input ? module : module.default) as Game | undefined;
  if (typeof game?.input !== 'function')
    throw new Error(
      `${path}: export "input", "start" and "step", an object of them as the default, or a function "fails".`,
    );
  const crash = crashOf(original, game);
  if (crash !== undefined) console.error(`The error to keep: ${printable(crash)}`);
  return (recording) => crash !== undefined && crashOf(recording, game) === crash;
}

export const shrink: CliCommand = {
  operands: ['FILE', 'GAME.js'],
  summary: 'Shrink a recording that crashes a game, and print it as a test',
  options: {
    out: {
      type: 'string',
      value: 'FILE',
      help: 'also save the shrunk recording (.tape, .jsonl or .stem)',
    },
    tries: { type: 'string', value: 'N', help: 'the most replays (default: 1000)' },
    fps: FPS_OPTION,
    force: FORCE_OPTION,
  },
  async run([path, gamePath], flags): Promise<number> {
    const maxTries = countFlag(flags, 'tries', 1) ?? 1000;
    const out = flags.out as string | undefined;
    if (out && outputFormatOf(out, flags)) checkOutput(out, path, flags);
    const recording = readRecording(path, flags);
    const module = await importGame(gamePath);
    const fails = failureTestOf(gamePath, module, recording);
    if (!(await fails(recording))) {
      console.error(
        `marblepad: ${printable(path)} does not fail to begin with, so there is nothing to shrink.`,
      );
      return 1;
    }
    let spent = 0;
    const small = await shrinkRecording(recording, fails, {
      maxTries,
      onProgress({ tries, events }): void {
        spent = tries;
        if (tries % 50 === 0) console.error(`${tries} tries: ${events} events`);
      },
    });
    const caveat = spent === maxTries ? ' The tries ran out, so it may shrink further.' : '';
    console.error(
      `Shrank ${recording.events.length} events to ${small.events.length} in ${spent} tries.${caveat}`,
    );
    if (out) writeRecording(out, small, flags);
    const from = relative('.', gamePath)
      .replaceAll('\\', '/')
      .replace(/\.([cm]?)tsx?$/, '.$1js');
    const game = from.startsWith('../') ? from : `./${from}`;
    const exports = module.fails ? 'fails' : module.input ? 'name' : 'default';
    console.log(printTest(small, { game, exports }).trimEnd());
    return 0;
  },
};
