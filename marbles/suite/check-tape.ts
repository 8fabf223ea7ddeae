import { refusePageTape } from '../../src/core/events/page-tapes.js';
import type { StreamedRecording } from '../../src/core/events/recording.js';
import { EMPTY_STATE } from '../../src/game/checksum-watch.js';
import type { Simulation } from '../../src/game/game.js';
import { PARTIAL_HASH } from '../../src/game/verify-replay.js';
import { withBindings, type BindingsOptions } from '../bindings/with-bindings.js';
import type { WorldChecks } from '../callbacks.js';
import { hasMark, stateMark, withMarks, type Mark } from '../tape-marks.js';
import { changesBetween, isUnchanging } from './changes.js';
import { playTape, type TapeRun } from './play-tape.js';
import { refusalOf } from './refusals.js';

export interface TapeCheck<World> extends BindingsOptions, WorldChecks<World> {
  /** Whether the tape must reach the goal even if it is not marked so. */
  readonly mustReachGoal?: boolean;
  readonly update?: boolean;
  /** An update can rewrite a file, so a file must say what it tests before it passes. */
  readonly isFile?: boolean;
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
  'The world is the same at every checksum, so this tape tests little. If it is only a handle, as into WebAssembly, give the game a checksumOf.';
const ON_CURRENT_BINDINGS = 'They are of the current bindings, so check it on those from now on.';
const ENTERS_STATES = 'Its checksums agree, and it enters its states when "states" asks for them.';
const NOT_HELD = 'It is not yet held to that, so a later change could lose it unseen.';
const HELD_TO_STATES = 'It enters its states when "states" asks for them, and from now on must.';

const failed = (...lines: string[]): TapeReport<never> => ({ status: 'failed', lines });

/** Why the checksums do not show that this replay is the recorded run. Empty if they do. */
function doubtsOf<World>(
  { incomplete }: StreamedRecording<unknown>,
  { watch, ticks, liveTicks, inputAtDifference }: TapeRun<World>,
): string[] {
  if (watch.bad)
    return [watch.verdict(), ...(watch.detail ? [] : [NO_FIELD]), ...inputAtDifference];
  if (!watch.good) return ['The tape has no checksums, so there is nothing to compare with.'];
  if (watch.good.tick === 0 && ticks > 0)
    return [`The tape has no checksum of any of its ${ticks} ticks, only of the start.`];
  if (incomplete) return [INCOMPLETE];
  if (watch.good.tick >= liveTicks) return [];
  return [
    `Its checksums agree, but end at tick ${watch.good.tick} of ${liveTicks}, so the rest cannot be checked.`,
  ];
}

function summaryOf<World>(count: number, { watch, goalTick }: TapeRun<World>): string {
  const goal = goalTick === undefined ? '' : ` It reaches the goal at tick ${goalTick}.`;
  const all = count === 1 ? 'Its checksum agrees.' : `All ${count} checksums agree.`;
  return all + (watch.isPartial ? PARTIAL_HASH : '') + goal;
}

/** What this run has shown the tape to be a test of, and it does not yet say. */
function newMarksOf<World>(tape: StreamedRecording<unknown>, run: TapeRun<World>): Mark[] {
  const states = [...(run.stateWatch?.asked ?? [])].map(stateMark);
  const marks: Mark[] = run.goalTick === undefined ? states : ['goal', ...states];
  return marks.filter((mark) => !hasMark(tape, mark));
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
  refusePageTape(recording);
  const { goal, mustReachGoal, update = false } = options;
  const played = withBindings(recording, game.input, options);
  const run = playTape(played, game, options, update);
  const { watch, fault, cause, goalTick } = run;
  if (fault) return { status: 'failed', lines: fault, cause };
  const doubts = doubtsOf(recording, run);
  const mustReach = !!goal && (mustReachGoal || hasMark(recording, 'goal'));
  const astray = run.stateWatch?.verdict(run.ticks, (state) =>
    hasMark(recording, stateMark(state)),
  );
  if (astray || (mustReach && goalTick === undefined)) {
    const reason = astray ?? `The tape does not reach the goal in its ${run.ticks} ticks.`;
    if (recording.incomplete && !astray) return failed(INCOMPLETE, reason);
    return { status: mustReach ? 'lost' : 'failed', lines: [reason, ...(watch.bad ? doubts : [])] };
  }
  const old = [...(recording.checksums ?? [])];
  const marks = newMarksOf(recording, run);
  const hasGaps = new Set(old.map(({ tick }) => tick)).add(0).size <= run.ticks;
  const isWeak = watch.isPartial || watch.isEmpty || hasGaps || marks.length > 0;
  if (!update || (doubts.length === 0 && !isWeak)) {
    if (doubts.length > 0) return { status: 'outdated', lines: doubts, provesNothing: !watch.bad };
    if (watch.isEmpty) return { ...failed(EMPTY_STATE), provesNothing: true };
    const unheld = options.isFile ? marks.filter((mark) => mark !== 'goal' || !mustReach) : [];
    if (unheld.length > 0) {
      const lines = [
        unheld.includes('goal') ? summaryOf(old.length, run) : ENTERS_STATES,
        NOT_HELD,
      ];
      return { status: 'outdated', lines, provesNothing: true };
    }
    return { status: 'passed', lines: [summaryOf(old.length, run)] };
  }

  const refusal = refusalOf(played, game, options, run);
  if (refusal) return failed(`It is not updated. ${refusal}`);
  const checksums = run.renewed!;
  const lines = changesBetween(old, checksums, watch.bad);
  if (watch.isPartial) lines.push('Its checksums now cover the whole world.');
  if (isUnchanging(checksums)) lines.push(UNCHANGING);
  if (watch.bad && options.bindings === 'current') lines.push(ON_CURRENT_BINDINGS);
  if (recording.incomplete) lines.push('It was incomplete, and now ends where it broke off.');
  if (marks.some((mark) => mark !== 'goal')) lines.push(HELD_TO_STATES);
  if (marks.includes('goal'))
    lines.push(`It reaches the goal at tick ${goalTick}, and from now on must.`);
  else if (goal && goalTick === undefined) lines.push('It does not reach the goal.');
  const renewed = { ...recording, checksums, incomplete: undefined };
  return { status: 'updated', lines, recording: withMarks(renewed, ...marks) };
}
