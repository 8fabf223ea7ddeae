// The failure that the command line keeps while it shrinks a recording.

import { DETERMINISM_ADVICE } from '../../../marbles/assert-deterministic.js';
import { faultKey, faultText } from '../../../marbles/faults.js';
import type { PrintTestOptions } from '../../../marbles/print-test.js';
import { runThrough } from '../../../marbles/run-replay.js';
import type { AnyEvent } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { printable } from '../../core/support/result.js';
import { ReplayError } from '../../game/simulation-run.js';
import { gameIn, importModule, specifierOf, type AnySimulation } from '../game-module.js';

type Fails = (recording: Recording<AnyEvent>) => boolean | Promise<boolean>;

function crashOf(recording: Recording<AnyEvent>, game: AnySimulation): ReplayError | undefined {
  try {
    runThrough(recording, game).dispose();
    return undefined;
  } catch (error) {
    if (error instanceof ReplayError) return error;
    throw error;
  }
}

const isSameFault = (a: ReplayError, b: ReplayError | undefined): boolean =>
  !!b && faultKey(a.cause) === faultKey(b.cause);

export interface Failure {
  /** How the module gives its game, for `printTest`. */
  readonly source: PrintTestOptions;
  /** Undefined if the recording does not fail. */
  readonly fails: Fails | undefined;
}

/** Imports the game, and plays `original` to learn which failure to keep. */
export async function failureIn(path: string, original: Recording<AnyEvent>): Promise<Failure> {
  const module = await importModule(path);
  if (typeof module.fails === 'function') {
    const fails = module.fails as Fails;
    const source = { exports: 'fails', game: specifierOf(path) } as const;
    return { source, fails: (await fails(original)) === false ? undefined : fails };
  }
  const { game, source } = await gameIn(path, module);
  const crash = crashOf(original, game);
  if (!crash) return { source, fails: undefined };
  // Such a game would crash here on input that is harmless in the test's own process.
  const again = crashOf(original, game);
  if (!isSameFault(crash, again) || again?.tick !== crash.tick) {
    const second = again ? `at tick ${again.tick}` : 'not at all';
    throw new Error(
      `${path}: the game threw at tick ${crash.tick}, and in a second replay ${second}. ${DETERMINISM_ADVICE}`,
    );
  }
  console.error(`The error to keep: ${printable(faultText(crash.cause))}`);
  return { source, fails: (recording) => isSameFault(crash, crashOf(recording, game)) };
}
