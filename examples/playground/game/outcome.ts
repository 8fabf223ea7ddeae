import { Replay, ReplayError, type RawInput, type Recording } from 'marblepad';
import { simulation } from './simulation.js';
import { RUN_TICKS } from './world.js';

const LONGEST_MS = 24 * 3_600_000;

export interface Outcome {
  /** How many ticks can be played. */
  readonly ticks: number;
  readonly scores: readonly number[];
  /** What the game threw at the next tick, if it did. */
  readonly crash?: ReplayError;
}

/** Plays a tape to its end. It throws if the tape is not of this game. */
export function outcomeOf(recording: Recording<RawInput>): Outcome {
  if (recording.duration > LONGEST_MS) throw new Error('It lasts over a day.');
  const trial = new Replay(recording, simulation);
  const scoresNow = (): number[] => trial.state.marbles.map(({ score }) => score);
  try {
    trial.seek(RUN_TICKS);
    return { ticks: trial.tick, scores: scoresNow() };
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return { ticks: error.tick - 1, scores: scoresNow(), crash: error };
  } finally {
    trial.dispose();
  }
}
