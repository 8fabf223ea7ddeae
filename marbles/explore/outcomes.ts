import { breachOf, isAtGoal, type WorldChecks } from '../callbacks.js';
import { faultKey } from '../faults.js';
import type { Outcome } from './types.js';

/** A broken rule comes before a goal that is reached in the same tick. */
export function outcomeAt<World>(
  { goal, always }: WorldChecks<World>,
  world: World,
  tick: number,
): Outcome | undefined {
  const breach = always && breachOf(always, world);
  if (breach) return { kind: 'broken', tick, ...breach };
  return goal && isAtGoal(goal, world, tick) ? { kind: 'goal', tick } : undefined;
}

/** Equal for outcomes that are one finding. */
export const outcomeKey = (outcome: Pick<Outcome, 'kind' | 'error'>): string =>
  'error' in outcome ? `${outcome.kind} ${faultKey(outcome.error)}` : outcome.kind;
