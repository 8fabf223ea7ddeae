import { NEVER, Observable, type SchedulerLike } from 'rxjs';
import { toInputMap, type InputMapLike } from '../core/bindings/input-map.js';
import { pressPointsOf, type PressPointsOf } from '../core/bindings/press-points.js';
import { checkedClaim, type FixedClaim } from '../core/layers/claim-set.js';
import { check } from '../core/support/check.js';
import type { Stage } from '../streams/stage.js';
import type { StateDefinition } from '../tape/command-codec.js';
import { GameClock } from '../time/game-clock.js';
import { runScheduler } from '../time/run-scheduler.js';
import type { Engine } from './engine.js';
import { InteractionTable, type InteractionSource } from './interaction-table.js';
import type { CheckedState, InputState, Interactions, PipelineOptions } from './options.js';
import type { PlayerGroup } from './player-group.js';

export const GAME = 'game';
export const MASTER = 'master';

/** The `RULES` from which states that share an action are merged. */
export const MERGES_ACTIONS = 2;
/** Those from which a pause keeps input from the game, `through` has whole ms, and pads wait together. */
export const PAUSES_INPUT = 3;

/** What a run of the pipeline starts from. */
export interface PipelineSetup {
  readonly fps: number | 'variable';
  readonly pointsOf: PressPointsOf;
  readonly threshold: StateDefinition['threshold'];
  /** The states that the game's options have. */
  readonly states: Map<string, StateDefinition>;
  readonly interactions: InteractionTable;
  readonly groupOf: ((engine: Engine) => PlayerGroup) | undefined;
}

export interface RunSetup extends Omit<PipelineSetup, 'interactions'> {
  readonly interactions: InteractionSource;
  readonly stage: Pick<Stage<unknown>, 'follow' | 'runNow' | 'out'>;
  readonly scheduler: SchedulerLike;
}

/** Throws where an option was given the function that makes its value. */
export function checkCalled(option: string, maker: string, given: unknown): void {
  const rule = `${maker}(), with the parentheses`;
  check(typeof given !== 'function', `The option ${option}`, rule, 'a function');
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

/** Throws for nonsense in a state that a game has written. */
export function checkedState(name: string, state: InputState): CheckedState {
  const place = `The state "${name}"`;
  check(typeof state === 'object' && !!state, place, 'an object with a map', state);
  const { map, priority = 1, claims, resume, through } = state;
  check(Number.isFinite(priority), `${name}.priority`, 'a number', priority);
  const checkedList = (field: string, list: readonly FixedClaim[]): FixedClaim[] => {
    check(Array.isArray(list), `${name}.${field}`, 'a list', JSON.stringify(list));
    return list.map((claim) => checkedClaim(claim, `${name}.${field}`));
  };
  if (through) checkInteractions(name, through);
  return {
    ...state,
    map: toInputMap(map, place),
    ...(claims && { claims: checkedList('claims', claims) }),
    ...(resume && resume !== true && { resume: checkedList('resume', resume) }),
  };
}

export function initialStates(
  map: InputMapLike,
  { states = {}, master = {}, through, resume }: PipelineOptions,
): [string, CheckedState][] {
  for (const name of [GAME, MASTER]) {
    if (Object.hasOwn(states, name))
      throw new RangeError(`The state "${name}" is built in. Choose another name.`);
  }
  const all: [string, InputState][] = [
    [MASTER, { map: master, priority: Number.MAX_SAFE_INTEGER, claims: [] }],
    [GAME, { map, priority: 0, through, ...(resume && { resume }) }],
    ...Object.entries(states),
  ];
  return all.map(([name, state]) => [name, checkedState(name, state)]);
}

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
    groupOf: players?.groupOf as PipelineSetup['groupOf'],
    pointsOf: pressPointsOf(threshold),
    threshold: JSON.parse(JSON.stringify(threshold)) as PipelineSetup['threshold'],
    states: new Map(),
    interactions: new InteractionTable(),
  };
  for (const [name, state] of states) setup.states.set(name, definitionOf(setup, name, state));
  return setup;
}
