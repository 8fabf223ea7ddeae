import type { Checksum, StreamedRecording } from '../../src/core/events/recording.js';
import { messageOf, printable } from '../../src/core/support/result.js';
import { ChecksumWatch } from '../../src/game/checksum-watch.js';
import type { Simulation } from '../../src/game/game.js';
import { ReplayError, type SimulationRun } from '../../src/game/simulation-run.js';
import { breachOf, isAtGoal, type WorldChecks } from '../callbacks.js';
import { checkedStates } from '../checked-states.js';
import { ChecksumMaker } from '../checksum-maker.js';
import { thrownAt } from '../faults.js';
import { showsInput } from '../frames.js';
import { controllerSetupOf } from '../input-maps.js';
import { runThrough } from '../run-replay.js';
import { lastInput } from './last-input.js';
import { StateWatch } from './state-watch.js';

/** What one replay of a tape showed. */
export interface TapeRun<World> {
  readonly watch: ChecksumWatch<World>;
  /** The game threw or broke its rule, in lines of text. No update can mend that. */
  readonly fault?: readonly string[];
  /** What the game threw. */
  readonly cause?: unknown;
  /** The input that led to the first checksum that differs. */
  readonly inputAtDifference: readonly string[];
  readonly ticks: number;
  /** Those within the tape's duration. A replay may run one more, for input that no tick had seen. */
  readonly liveTicks: number;
  readonly goalTick?: number;
  /** Whether any tick showed input. */
  readonly hasShownInput: boolean;
  readonly renewed?: Checksum[];
  /** Given only with `states`. */
  readonly stateWatch?: StateWatch;
}

/** Replays a whole tape, and on the way checks its checksums, the rule and the goal. */
export function playTape<Event, Frame, World>(
  recording: StreamedRecording<Event>,
  game: Simulation<Event, Frame, World>,
  { goal, always, states }: WorldChecks<World>,
  renews: boolean,
): TapeRun<World> {
  const watch = new ChecksumWatch(recording.checksums ?? [], game);
  const maker = renews ? new ChecksumMaker(recording, game) : undefined;
  const statesOf = states && checkedStates('The game', states, controllerSetupOf(game.input));
  const result: { -readonly [K in keyof TapeRun<World>]: TapeRun<World>[K] } = {
    watch,
    stateWatch: statesOf && new StateWatch(recording.events),
    inputAtDifference: [],
    ticks: 0,
    liveTicks: 0,
    hasShownInput: false,
  };
  let current: SimulationRun<Event, Frame, World> | undefined;
  let tickTime = 0;
  const inputSoFar = (): string[] =>
    current ? lastInput(recording.events, current.playhead.events.index, current.clock.now()) : [];
  const fail = (text: string, cause: unknown): void => {
    result.fault = [printable(text), ...thrownAt(cause), ...inputSoFar()];
    result.cause = cause;
  };

  function observe(run: SimulationRun<Event, Frame, World>, frame: Frame | undefined): boolean {
    const { tick, world } = (current = run);
    [result.ticks, tickTime] = [tick, run.clock.now()];
    if (run.inputEndedAt === undefined) result.liveTicks = tick;
    const hadDiffered = !!watch.bad;
    watch.see(tick, world);
    if (watch.bad && !hadDiffered && tick > 0) result.inputAtDifference = inputSoFar();
    maker?.see(tick, tickTime, world);
    result.stateWatch?.see(tick, run.playhead.events.index, statesOf!(world));
    result.hasShownInput ||= tick > 0 && showsInput(frame);
    if (goal && result.goalTick === undefined && isAtGoal(goal, world, tick))
      result.goalTick = tick;
    const breach = always && breachOf(always, world);
    if (!breach) return false;
    const reason = 'error' in breach ? `: ${messageOf(breach.error)}` : '.';
    fail(`The rule "always" is broken at tick ${tick}${reason}`, breach.error);
    return true;
  }

  try {
    const run = runThrough(recording, game, observe);
    try {
      watch.end(run.tick);
      if (!result.fault) result.renewed = maker?.finish(run.tick, tickTime, run.world);
    } finally {
      run.dispose();
    }
  } catch (error) {
    if (error instanceof ReplayError) fail(error.message, error.cause);
    else if (!current) fail(`The game threw as it started: ${messageOf(error)}`, error);
    else throw error;
  }
  return result;
}
