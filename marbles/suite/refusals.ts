// What no update may make pass.

import { isOfNothing } from '../../src/core/checksums/comparison.js';
import type { Checksum, StreamedRecording } from '../../src/core/events/recording.js';
import { EMPTY_STATE } from '../../src/game/checksum-watch.js';
import type { Simulation } from '../../src/game/game.js';
import { isPlayersInput } from '../../src/game/input-words.js';
import { DETERMINISM_ADVICE } from '../assert-deterministic.js';
import type { WorldChecks } from '../callbacks.js';
import { hasMark, hasStateMark } from '../tape-marks.js';
import { isUnchanging, newNaN } from './changes.js';
import { playTape, type TapeRun } from './play-tape.js';

function hasInput({ events }: StreamedRecording<unknown>): boolean {
  for (const { event } of events) if (isPlayersInput(event)) return true;
  return false;
}

function missingCheck<World>(
  tape: StreamedRecording<unknown>,
  { goal, always, states }: WorldChecks<World>,
): string | undefined {
  if (hasMark(tape, 'goal') && !goal)
    return 'The tape is a way to a goal, and no "goal" was given to check that it still gets there.';
  if (hasMark(tape, 'always') && !always)
    return 'The tape once broke a rule, and no "always" was given to check that it no longer does.';
  if (hasStateMark(tape) && !states)
    return 'The tape enters a state that the world decides, and no "states" was given to check that it still may.';
  return undefined;
}

function brokenWorld(old: readonly Checksum[], renewed: readonly Checksum[]): string | undefined {
  if (renewed.every(isOfNothing)) return EMPTY_STATE;
  const nan = newNaN(old, renewed);
  if (nan) return `A number is lost: ${nan}.`;
  if (old.length < 2 || isUnchanging(old)) return undefined;
  return isUnchanging(renewed.filter(({ tick }) => tick >= old[0].tick))
    ? 'The world used to change along this tape, and now it is the same at every checksum.'
    : undefined;
}

/** Why the new checksums of this run would hide a fault, or make a test that proves nothing, if they would. */
export function refusalOf<Event, Frame, World>(
  played: StreamedRecording<Event>,
  game: Simulation<Event, Frame, World>,
  checks: WorldChecks<World>,
  run: TapeRun<World>,
): string | undefined {
  const checksums = run.renewed!;
  const missing = missingCheck(played, checks);
  if (missing) return missing;
  if (!run.hasShownInput && hasInput(played))
    return "None of the tape's input reaches the game. Its bindings have changed, or it is another game's tape.";
  const broken = brokenWorld([...(played.checksums ?? [])], checksums);
  if (broken) return broken;
  const again = playTape({ ...played, checksums }, game, checks, false);
  if (!again.fault && !again.watch.bad && again.ticks === run.ticks) return undefined;
  const difference = again.fault?.[0] ?? (again.watch.bad ? again.watch.verdict() : '');
  return `The game is not deterministic, as a second replay shows. ${difference} ${DETERMINISM_ADVICE}`;
}
