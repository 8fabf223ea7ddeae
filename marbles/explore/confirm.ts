// Nothing that a search sees counts until a replay from the start has seen it too.

import { checkedPartOf } from '../../src/core/checksums/checked-part.js';
import { keptState } from '../../src/core/checksums/kept-state.js';
import type { RawInput } from '../../src/core/events/events.js';
import type { Recording } from '../../src/core/events/recording.js';
import { ReplayError } from '../../src/game/simulation-run.js';
import type { WorldChecks } from '../callbacks.js';
import { ChecksumMaker } from '../checksum-maker.js';
import { runThrough } from '../run-replay.js';
import { stateMark, withMarks } from '../tape-marks.js';
import { enteredAfter } from './director.js';
import { outcomeAt, outcomeKey } from './outcomes.js';
import type { Settings } from './settings.js';
import type { Explored, Finding, Outcome } from './types.js';

/** The world as text, or undefined for one that a checksum refuses, as for a function in it. */
export function stateOf<World>(game: Explored<World>, world: World): string | undefined {
  const part = checkedPartOf(game, world);
  try {
    return keptState(part);
  } catch {
    return undefined;
  }
}

/** Only a search for the goal stops there. */
export const checksFor = <World>(
  { goal, always }: WorldChecks<World>,
  { kind }: Outcome,
): WorldChecks<World> => (kind === 'goal' ? { goal, always } : { always });

interface Replayed {
  readonly outcome: Outcome | undefined;
  /** The world at the end, or before the step that crashed. */
  readonly state: string | undefined;
}

function replay<World>(
  game: Explored<World>,
  recording: Recording<RawInput>,
  checks: WorldChecks<World>,
  last: number,
): Replayed {
  let outcome: Outcome | undefined;
  let state: string | undefined;
  try {
    runThrough(recording, game, ({ world, tick }) => {
      outcome = outcomeAt(checks, world, tick);
      if (tick === last) state = stateOf(game, world);
      return !!outcome;
    }).dispose();
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    outcome = { kind: 'crash', tick: error.tick, error: error.cause };
  }
  return { outcome, state };
}

function withChecksums<World>(
  game: Explored<World>,
  recording: Recording<RawInput>,
): Recording<RawInput> {
  const maker = new ChecksumMaker(recording, game);
  let time = 0;
  const run = runThrough(recording, game, ({ tick, clock, world }) =>
    maker.see(tick, (time = clock.now()), world),
  );
  const checksums = maker.finish(run.tick, time, run.world);
  run.dispose();
  return { ...recording, checksums };
}

/** The finding, if two replays both come to the outcome, in the same tick and with the same world. */
export function confirmed<World>(
  settings: Settings<World>,
  recording: Recording<RawInput>,
  expected: Outcome,
): Finding | undefined {
  const { game } = settings;
  const { kind, tick } = expected;
  const checks = checksFor(settings, expected);
  const [first, second] = [1, 2].map(() =>
    replay(game, recording, checks, kind === 'crash' ? tick - 1 : tick),
  );
  const agrees = ({ outcome }: Replayed): boolean =>
    outcome?.tick === tick && outcomeKey(outcome) === outcomeKey(expected);
  if (!agrees(first) || !agrees(second) || first.state !== second.state) return undefined;
  // A fault's tape has no checksums, since those would make a test that passes for as long as the fault is there.
  if (kind === 'crash') return { ...first.outcome!, recording };
  if (kind === 'broken') return { ...first.outcome!, recording: withMarks(recording, 'always') };
  const checked = first.state === undefined ? recording : withChecksums(game, recording);
  const entered = settings.states ? recording.events.flatMap((timed) => enteredAfter([timed])) : [];
  return { kind, tick, recording: withMarks(checked, 'goal', ...entered.map(stateMark)) };
}
