import type { ActionState } from './action-state.js';
import { allHold, listConditions, type ConditionList, type Conditions } from './conditions.js';

interface Callback<A extends string> {
  readonly owner: unknown;
  readonly run: (state: ActionState<A>) => void;
}

interface Binder<A extends string> {
  conditions: ConditionList<A>;
  readonly callbacks: Set<Callback<A>>;
}

/**
 * Named sets of conditions, with callbacks that game objects own. Changes made from inside a
 * callback are safe: what is removed does not run, and what is added runs from the next tick.
 */
export class Binders<A extends string = string> {
  private readonly binders = new Map<string, Binder<A>>();

  /** Adds conditions to a binder. It fires in each tick in which all of them hold. */
  when(name: string, conditions: Conditions<A>): this {
    const binder = this.binderOf(name);
    binder.conditions = [...binder.conditions, ...listConditions('when', conditions)];
    return this;
  }

  /** Adds a callback that belongs to `owner`. */
  on(owner: unknown, name: string, run: (state: ActionState<A>) => void): this {
    this.binderOf(name).callbacks.add({ owner, run });
    return this;
  }

  /** Removes the callbacks of `owner` from one binder, or from all. */
  off(owner: unknown, name?: string): this {
    for (const [binderName, { callbacks }] of this.binders) {
      if (name !== undefined && name !== binderName) continue;
      for (const callback of callbacks) if (callback.owner === owner) callbacks.delete(callback);
    }
    return this;
  }

  /** Call it with each tick's state, or subscribe the binders to the states. */
  next(state: ActionState<A>): void {
    let due: [Set<Callback<A>>, Callback<A>][] | undefined;
    for (const { conditions, callbacks } of this.binders.values()) {
      if (!allHold(state, conditions)) continue;
      for (const callback of callbacks) (due ??= []).push([callbacks, callback]);
    }
    for (const [callbacks, callback] of due ?? []) if (callbacks.has(callback)) callback.run(state);
  }

  private binderOf(name: string): Binder<A> {
    const binder = this.binders.get(name) ?? { conditions: [], callbacks: new Set() };
    this.binders.set(name, binder);
    return binder;
  }
}
