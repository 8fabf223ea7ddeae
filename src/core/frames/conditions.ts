import type { ActionState } from './action-state.js';
import { check, checkOneOf } from '../support/check.js';

/**
 * `'justPressed'` and `'released'` hold in the tick of the edge, and `'held'` in every tick that ends
 * with the action down. A cancellation is not `'released'`.
 */
export type Condition = 'justPressed' | 'held' | 'released';

export type Conditions<A extends string = string> = { readonly [K in A]?: Condition };

export type ConditionList<A extends string> = readonly (readonly [A, Condition])[];

export function listConditions<A extends string>(
  place: string,
  conditions: Conditions<A>,
): ConditionList<A> {
  const list = Object.entries(conditions) as [A, Condition][];
  for (const [name, condition] of list) {
    // A state's `pressed` is a level, so the word would mean two things.
    const rule = "'justPressed' for the tick of the press, or 'held' for as long as it is down";
    check((condition as string) !== 'pressed', `${place}: ${name}`, rule, condition);
    checkOneOf(`${place}: ${name}`, condition ?? null, ['justPressed', 'held', 'released']);
  }
  return list;
}

function holds<A extends string>(state: ActionState<A>, name: A, condition: Condition): boolean {
  if (condition === 'justPressed') return state.justPressed(name);
  if (condition === 'held') return state.pressed(name);
  return state.justReleased(name) && !state.justCancelled(name);
}

export function allHold<A extends string>(
  state: ActionState<A>,
  conditions: ConditionList<A>,
): boolean {
  for (const [name, condition] of conditions) if (!holds(state, name, condition)) return false;
  return conditions.length > 0;
}
