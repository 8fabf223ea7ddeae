import { isOfNothing } from '../../src/core/checksums/comparison.js';
import type { Checksum, StreamedRecording } from '../../src/core/events/recording.js';
import { EMPTY_STATE } from '../../src/game/checksum-watch.js';
import type { Simulation } from '../../src/game/game.js';
import { isPlayersInput } from '../../src/game/input-words.js';
import { PARTIAL_HASH } from '../../src/game/verify-replay.js';
import { DETERMINISM_ADVICE } from '../assert-deterministic.js';
import { withBindings, type BindingsOptions } from '../bindings/with-bindings.js';
import type { WorldChecks } from '../callbacks.js';
import { CHECKSUM_SPACING } from '../checksum-maker.js';
import { hasMark, withMark } from '../tape-marks.js';
import { changesBetween } from './changes.js';
import { playTape, type TapeRun } from './play-tape.js';

export interface TapeCheck<World> extends BindingsOptions, WorldChecks<World> {
  /** Whether the tape must reach the goal even if it is not marked so. */
  readonly mustReachGoal?: boolean;
  readonly update?: boolean;
}

export type TapeReport<Event> = {
  readonly lines: readonly string[];
  /** What the game threw. */
  readonly cause?: unknown;
  /** It does not pass, and yet it shows no difference. */
  readonly provesNothing?: boolean;
} & (
  | {
      /** An update would mend a tape that is `'outdated'`, and never one that has `'failed'` or `'lost'` the goal. */
      readonly status: 'passed' | 'outdated' | 'failed' | 'lost';
    }
  | { readonly status: 'updated'; readonly recording: StreamedRecording<Event> }
);

const NO_FIELD =
  'The tape has no kept state there, so the field is not known. An update adds some.';
const INCOMPLETE =
  'The tape is incomplete: it was saved mid-run, cut short or damaged, so its end cannot be checked.';
const UNCHANGING =
  'The world is the same at every checksum. If it is only a handle, as into WebAssembly, give the game a checksumOf.';

const failed = (...lines: string[]): TapeReport<never> => ({ status: 'failed', lines });

/** Why the checksums do not show that this replay is the recorded run. Empty if they do. */
function doubtsOf<World>(
  { incomplete }: StreamedRecording<unknown>,
  { watch, ticks, inputAtDifference }: TapeRun<World>,
): string[] {
  if (watch.bad)
    return [watch.verdict(), ...(watch.detail ? [] : [NO_FIELD]), ...inputAtDifference];
  if (!watch.good) return ['The tape has no checksums, so there is nothing to compare with.'];
  if (watch.good.tick === 0 && ticks > 0)
    return [`The tape has no checksum of any of its ${ticks} ticks, only of the start.`];
  return incomplete ? [INCOMPLETE] : [];
}

/** The ticks after the last checksum, unless they are as few as a checksum each second leaves. */
function uncheckedTail<World>({ watch, ticks }: TapeRun<World>): number {
  const count = ticks - (watch.good?.tick ?? 0);
  return count > CHECKSUM_SPACING ? count : 0;
}

function summaryOf<World>(count: number, run: TapeRun<World>): string {
  const { watch, goalTick } = run;
  const unchecked = uncheckedTail(run);
  const tail = unchecked > 0 ? ` The last ${unchecked} ticks have none.` : '';
  const goal = goalTick === undefined ? '' : ` It reaches the goal at tick ${goalTick}.`;
  const all = count === 1 ? 'Its checksum agrees.' : `All ${count} checksums agree.`;
  return all + (watch.isPartial ? PARTIAL_HASH : '') + tail + goal;
}

function hasInput({ events }: StreamedRecording<unknown>): boolean {
  for (const { event } of events) if (isPlayersInput(event)) return true;
  return false;
}

/** Why new checksums would make a test that proves nothing, if they would. */
function refusalOf<Event, Frame, World>(
  played: StreamedRecording<Event>,
  game: Simulation<Event, Frame, World>,
  checks: WorldChecks<World>,
  run: TapeRun<World>,
  checksums: readonly Checksum[],
): string | undefined {
  if (hasMark(played, 'goal') && !checks.goal)
    return 'The tape is a way to a goal, and no "goal" was given to check that it still gets there.';
  if (hasMark(played, 'always') && !checks.always)
    return 'The tape once broke a rule, and no "always" was given to check that it no longer does.';
  if (checksums.every(isOfNothing)) return EMPTY_STATE;
  if (!run.hasShownInput && hasInput(played))
    return "None of the tape's input reaches the game. Its bindings have changed, or it is another game's tape.";
  const again = playTape({ ...played, checksums }, game, checks, false);
  if (!again.fault && !again.watch.bad && again.ticks === run.ticks) return undefined;
  const difference = again.fault?.[0] ?? (again.watch.bad ? again.watch.verdict() : '');
  return `The game is not deterministic, as a second replay shows. ${difference} ${DETERMINISM_ADVICE}`;
}

/**
 * Checks one tape as a test. With `update`, it gives a tape that is outdated with new checksums,
 * unless those would hide a fault. The input is never changed.
 */
export function checkTape<Event, Frame, World>(
  recording: StreamedRecording<Event>,
  game: Simulation<Event, Frame, World>,
  options: TapeCheck<World>,
): TapeReport<Event> {
  const { goal, mustReachGoal, update = false } = options;
  const played = withBindings(recording, game.input, options);
  const run = playTape(played, game, options, update);
  const { watch, fault, cause, goalTick } = run;
  if (fault) return { status: 'failed', lines: fault, cause };
  const doubts = doubtsOf(recording, run);
  if (goal && goalTick === undefined && (mustReachGoal || hasMark(recording, 'goal'))) {
    const lines = [`The tape does not reach the goal in its ${run.ticks} ticks.`];
    return { status: 'lost', lines: watch.bad ? [...lines, ...doubts] : lines };
  }
  const old = [...(recording.checksums ?? [])];
  const getsMark = goalTick !== undefined && !hasMark(recording, 'goal');
  const isWeak = watch.isPartial || watch.isEmpty || uncheckedTail(run) > 0;
  if (!update || (doubts.length === 0 && !getsMark && !isWeak)) {
    if (doubts.length > 0) return { status: 'outdated', lines: doubts, provesNothing: !watch.bad };
    if (watch.isEmpty) return { ...failed(EMPTY_STATE), provesNothing: true };
    return { status: 'passed', lines: [summaryOf(old.length, run)] };
  }

  const checksums = run.renewed!;
  const refusal = refusalOf(played, game, options, run, checksums);
  if (refusal) return failed(`It is not updated. ${refusal}`);
  const renewed = { ...recording, checksums, incomplete: undefined };
  const lines = changesBetween(old, checksums, watch.bad);
  if (watch.isPartial) lines.push('Its checksums now cover the whole world.');
  if (checksums.length > 1 && checksums.every(({ hash }) => hash === checksums[0].hash))
    lines.push(UNCHANGING);
  if (recording.incomplete) lines.push('It was incomplete, and now ends where it broke off.');
  if (getsMark) lines.push(`It reaches the goal at tick ${goalTick}, and from now on must.`);
  else if (goal && goalTick === undefined) lines.push('It does not reach the goal.');
  return { status: 'updated', lines, recording: getsMark ? withMark(renewed, 'goal') : renewed };
}
