import { checkFields } from '../../src/core/support/check.js';
import { printable } from '../../src/core/support/result.js';
import type { Simulation } from '../../src/game/game.js';
import { loadGame } from '../../src/game/load-game.js';
import { checkGame } from '../../src/game/runner.js';
import type { BindingsOptions } from '../bindings/with-bindings.js';
import { checkCallbacks, checksIn, type WorldChecks } from '../callbacks.js';
import { recordingOf, type Replayable } from '../run-replay.js';
import { checkTape, type TapeReport } from './check-tape.js';

/** `goal`, `always` and `states` replace the game's own. The tape must reach a `goal` that is given here. */
export interface ToReplayOptions<World> extends BindingsOptions, WorldChecks<World> {}

/** What vitest and Jest give a matcher as `this`. */
export interface MatcherContext {
  readonly isNot?: boolean;
  readonly snapshotState?: unknown;
  /** Vitest waits for these before it ends the test. */
  readonly task?: { promises?: Promise<unknown>[] };
}

const OPTIONS = ['bindings', 'renamed', 'goal', 'always', 'states'] as const;

const ADVICE = {
  outdated: 'If the game is right, renew the checksums with -u.',
  outdatedInMemory: 'To have -u renew the checksums, give toReplay the path of a file.',
  lost: 'No update can mend that. To find a new way near the old one, use explore with "from".',
};

/** Only `-u` gives `'all'`. The default, `'new'`, writes the snapshots that are missing, but no tape. */
function isUpdating({ isNot, snapshotState }: MatcherContext): boolean {
  const state = (snapshotState ?? {}) as { snapshotUpdateState?: string; _updateSnapshot?: string };
  return !isNot && (state.snapshotUpdateState ?? state._updateSnapshot) === 'all';
}

function textOf(name: string | undefined, { status, lines }: TapeReport<unknown>): string {
  const advice =
    status === 'lost'
      ? [ADVICE.lost]
      : status === 'outdated'
        ? [name ? ADVICE.outdated : ADVICE.outdatedInMemory]
        : [];
  const prefix = name ? `${printable(name)}${status === 'updated' ? ' is updated.' : ':'} ` : '';
  return prefix + [...lines, ...advice].join('\n');
}

function failureOf(
  { isNot }: MatcherContext,
  name: string | undefined,
  report: TapeReport<unknown>,
): string | undefined {
  if (report.status === 'passed' || report.status === 'updated') return undefined;
  if (isNot && report.provesNothing) throw new Error(textOf(name, report));
  return textOf(name, report);
}

/** Returns why the tape fails, if it does. */
export async function whyNotReplayed<Event, Frame, World>(
  context: MatcherContext,
  tape: string | URL | Replayable<Event>,
  game: Simulation<Event, Frame, World>,
  options: ToReplayOptions<World>,
): Promise<string | undefined> {
  checkGame('toReplay', game, 'input');
  checkFields('toReplay: the options', options, OPTIONS);
  const own = checksIn<World>(game);
  const { goal = own.goal, always = own.always, states = own.states } = options;
  checkCallbacks('toReplay', { goal, always, states });
  const check = { ...options, goal, always, states, mustReachGoal: !!options.goal };
  await loadGame(game);
  if (typeof tape !== 'string' && !(tape instanceof URL))
    return failureOf(context, undefined, checkTape(recordingOf(tape), game, check));
  // Imported late, so that the other matchers also run in a browser.
  const { pathOf, verifyFile } = await import('../../src/node/verify-file.js');
  const path = pathOf(tape);
  const report = verifyFile(path, game, { ...check, update: isUpdating(context) });
  if (report.status === 'updated') console.log(textOf(path, report));
  return failureOf(context, path, report);
}
