import type { SchedulerLike } from 'rxjs';
import type { InputMap } from '../../core/bindings/input-map.js';
import { pressPointsOf, type PressPointsOf } from '../../core/bindings/press-points.js';
import type { Stage } from '../../streams/stage.js';
import type { StateDefinition } from '../../tape/command-codec.js';
import type { Engine } from './engine.js';
import type { InputState, Interactions, PipelineOptions } from './options.js';
import type { Party } from './party.js';

export const GAME = 'game';
export const MASTER = 'master';

/**
 * A tape's `prime` says by which rules it was played, so that its checksums hold for good. Under
 * rules 1, each state that shared an action's name overwrote what the others said.
 */
export const MERGES_ACTIONS = 2;

/** What a run of the pipeline starts from. */
export interface PipelineSetup {
  readonly fps: number | 'variable';
  readonly pointsOf: PressPointsOf;
  readonly states: Map<string, StateDefinition>;
  /** Each state's `through`, which is code and so cannot be on a tape. */
  readonly interactions: Map<string, Interactions>;
  readonly partyOf: ((engine: Engine) => Party) | undefined;
}

export interface RunSetup extends PipelineSetup {
  readonly stage: Pick<Stage<unknown>, 'follow' | 'runNow' | 'out'>;
  readonly scheduler: SchedulerLike;
}

export function initialStates(
  map: InputMap,
  { states = {}, master = {}, through, resume }: PipelineOptions,
): [string, InputState][] {
  for (const name of [GAME, MASTER]) {
    if (Object.hasOwn(states, name))
      throw new RangeError(`The state "${name}" is built in. Choose another name.`);
  }
  return [
    [MASTER, { map: master, priority: Number.MAX_SAFE_INTEGER, claims: [] }],
    [GAME, { map, priority: 0, through, ...(resume && { resume }) }],
    ...Object.entries(states),
  ];
}

export const definitionOf = ({ map, priority, claims, resume }: InputState): StateDefinition => ({
  map,
  priority,
  claims,
  resume,
});

export function setupOf(
  states: Iterable<[string, InputState]>,
  { fps = 60, threshold = {}, players }: PipelineOptions,
): PipelineSetup {
  const all = [...states];
  return {
    fps,
    partyOf: players?.partyOf as PipelineSetup['partyOf'],
    pointsOf: pressPointsOf(threshold),
    states: new Map(all.map(([name, state]) => [name, definitionOf(state)])),
    interactions: new Map(all.flatMap(([name, { through }]) => (through ? [[name, through]] : []))),
  };
}
