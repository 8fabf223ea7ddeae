import { NEVER, Observable, type SchedulerLike } from 'rxjs';
import type { InputMapLike } from '../core/bindings/input-map.js';
import { pressPointsOf, type PressPointsOf } from '../core/bindings/press-points.js';
import { checkedRouting, withBuiltInStates } from '../core/layers/input-states.js';
import { check, checkCalled } from '../core/support/check.js';
import type { Stage } from '../streams/stage.js';
import type { StateDefinition } from '../tape/command-codec.js';
import { GameClock } from '../time/game-clock.js';
import { runScheduler } from '../time/run-scheduler.js';
import { InteractionTable, type InteractionSource } from './interaction-table.js';
import type {
  CheckedState,
  InputState,
  Interactions,
  LocalPlayers,
  PipelineOptions,
} from './options.js';

/** The `RULES` from which states that share an action are merged. */
export const MERGES_ACTIONS = 2;
/** The `RULES` from which a pause keeps input from the game, `through` has whole ms, and pads wait together. */
export const PAUSES_INPUT = 3;

/** What a run of the pipeline starts from. */
export interface PipelineSetup {
  readonly fps: number | 'variable';
  readonly pointsOf: PressPointsOf;
  readonly threshold: StateDefinition['threshold'];
  /** The states that the game's options have. */
  readonly states: Map<string, StateDefinition>;
  readonly interactions: InteractionTable;
  readonly players: LocalPlayers | undefined;
}

export interface RunSetup extends Omit<PipelineSetup, 'interactions'> {
  readonly interactions: InteractionSource;
  readonly stage: Pick<Stage<unknown>, 'follow' | 'runNow' | 'out'>;
  readonly scheduler: SchedulerLike;
}

/** Calls `through` once, with an argument that is both a stream and a scheduler, so that an operator shows itself. */
function checkInteractions(name: string, through: Interactions): void {
  const probe = Object.assign(new Observable(), runScheduler(new GameClock()));
  const isValid = typeof through === 'function' && typeof through(probe, NEVER) === 'function';
  const rule = 'a function that returns an operator, as in () => toggle()';
  check(
    isValid,
    `${name}.through`,
    rule,
    typeof through === 'function' ? 'another function' : through,
  );
}

export function checkedState(name: string, state: InputState): CheckedState {
  const checked = checkedRouting(name, state);
  if (state.through) checkInteractions(name, state.through);
  return checked;
}

export const initialStates = (
  map: InputMapLike,
  { states, master, through, resume }: PipelineOptions,
): [string, CheckedState][] =>
  withBuiltInStates<InputState>({ map, through, ...(resume && { resume }) }, master, states).map(
    ([name, state]) => [name, checkedState(name, state)],
  );

/** A state as a tape holds it. Its `through` gets a number in the table. */
export const definitionOf = (
  { interactions, threshold }: PipelineSetup,
  name: string,
  { map, priority, claims, resume, through }: CheckedState,
): StateDefinition => ({
  map,
  priority,
  claims,
  resume,
  through: through ? interactions.add(name, through) : false,
  threshold,
});

export function setupOf(
  states: Iterable<[string, CheckedState]>,
  { fps = 60, threshold = {}, players }: PipelineOptions,
): PipelineSetup {
  checkCalled('players', 'localPlayers', players);
  const setup: PipelineSetup = {
    fps,
    players,
    pointsOf: pressPointsOf(threshold),
    threshold: JSON.parse(JSON.stringify(threshold)) as PipelineSetup['threshold'],
    states: new Map(),
    interactions: new InteractionTable(),
  };
  for (const [name, state] of states) setup.states.set(name, definitionOf(setup, name, state));
  return setup;
}
