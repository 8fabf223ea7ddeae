// What counts as "the same failure" while the command line shrinks a recording.

import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { runThrough } from '../../../marbles/run-replay.js';
import type { AnyEvent } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { messageOf, printable } from '../../core/support/result.js';
import type { Simulation } from '../../game/game.js';
import { ReplayError } from '../../game/simulation-run.js';

type AnySimulation = Simulation<AnyEvent, unknown, unknown>;
type Fails = (recording: Recording<AnyEvent>) => boolean | Promise<boolean>;
type GameModule = Partial<AnySimulation> & { default?: AnySimulation; fails?: Fails };

const TYPESCRIPT_HINT = 'For TypeScript, install tsx and set NODE_OPTIONS=--import=tsx.';
/** Enough to tell the callers of a shared `assert` apart. */
const FRAMES_COMPARED = 3;

interface Crash {
  readonly tick: number;
  /** With N for each number, since a position or a count changes as the recording shrinks. */
  readonly text: string;
  /** Where it was thrown. Two faults often have one message, such as "undefined (reading 'x')". */
  readonly site: string;
}

function siteOf(error: unknown): string {
  // The stack runs out at a different place each time.
  if (!(error instanceof Error) || /call stack size/.test(error.message)) return '';
  const places = error.stack?.match(/(?<=^\s+at .*)[^\s(]+:\d+:\d+(?=\)?$)/gm) ?? [];
  return places.slice(0, FRAMES_COMPARED).join();
}

function crashOf(recording: Recording<AnyEvent>, game: AnySimulation): Crash | undefined {
  try {
    runThrough(recording, game);
    return undefined;
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    const { tick, cause } = error;
    const text = cause instanceof Error ? `${cause.name}: ${cause.message}` : inspect(cause);
    return { tick, text: text.replace(/-?\d+(\.\d+)?(e[-+]?\d+)?/g, 'N'), site: siteOf(cause) };
  }
}

const isSameFault = (a: Crash, b: Crash | undefined): boolean =>
  a.text === b?.text && a.site === b.site;

async function importGame(path: string): Promise<GameModule> {
  if (!existsSync(path)) throw new Error(`${path}: no such file or directory`);
  try {
    return (await import(pathToFileURL(path).href)) as GameModule;
  } catch (error) {
    const hint = /\.[cm]?tsx?$/.test(path) ? ` ${TYPESCRIPT_HINT}` : '';
    throw new Error(`${path}: ${messageOf(error)}${hint && '.'}${hint}`, { cause: error });
  }
}

export interface Failure {
  /** How the module gives its game, for `printTest`. */
  readonly exports: 'fails' | 'name' | 'default';
  /** Undefined if the recording does not fail. */
  readonly fails: Fails | undefined;
}

/** Imports the game, and plays `original` to learn which failure to keep. */
export async function failureIn(path: string, original: Recording<AnyEvent>): Promise<Failure> {
  const module = await importGame(path);
  if (typeof module.fails === 'function')
    return {
      exports: 'fails',
      fails: (await module.fails(original)) === false ? undefined : module.fails,
    };
  const exports = module.input ? 'name' : 'default';
  const game = (module.input ? module : module.default) as AnySimulation | undefined;
  if (typeof game?.input !== 'function')
    throw new Error(
      `${path}: export "input", "start" and "step", an object of them as the default, or a function "fails".`,
    );
  const crash = crashOf(original, game);
  if (!crash) return { exports, fails: undefined };
  // Such a game would crash here on input that is harmless in the test's own process.
  const again = crashOf(original, game);
  if (!isSameFault(crash, again) || again?.tick !== crash.tick) {
    const second = again ? `at tick ${again.tick}` : 'not at all';
    throw new Error(
      `${path}: the game threw at tick ${crash.tick}, and in a second replay ${second}. Look for Math.random, a real clock, or state that outlives a run.`,
    );
  }
  console.error(`The error to keep: ${printable(crash.text)}`);
  return { exports, fails: (recording) => isSameFault(crash, crashOf(recording, game)) };
}
