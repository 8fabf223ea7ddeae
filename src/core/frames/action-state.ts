import type { ActionEvent, Vector } from '../events/events.js';

/** Everything that one tick says about one action. */
export interface ActionStatus {
  readonly pressed: boolean;
  readonly justPressed: boolean;
  /** True for any ending, cancelled or not. */
  readonly justReleased: boolean;
  readonly justCancelled: boolean;
  readonly value: number;
  /** A one-dimensional action reads its value in `x`. Motion is left out. */
  readonly vector: Vector;
  /** The motion summed over the tick. */
  readonly delta: Vector;
}

/** What can be asked about actions. A function that takes one also takes states with more actions. */
export interface ActionReader<A extends string = string> {
  /** Whether the action is down at the end of the tick. */
  pressed(action: A): boolean;
  justPressed(action: A): boolean;
  /** True for any ending, cancelled or not. */
  justReleased(action: A): boolean;
  /** Whether a press ended without the player's doing. */
  justCancelled(action: A): boolean;
  value(action: A): number;
  /** A one-dimensional action reads its value in `x`. Motion is left out. */
  vector(action: A): Vector;
  /** The motion summed over the tick. */
  delta(action: A): Vector;
}

/** An immutable snapshot of one tick. States compare and serialise by content. */
export interface ActionState<A extends string = string> extends ActionReader<A> {
  /** The tick's events, in order. */
  readonly events: readonly ActionEvent<A>[];
}

export interface NamedStatus<A extends string = string> extends ActionStatus {
  readonly action: A;
}

/**
 * Starts out with fractions. V8 would otherwise retire its shape at the first vector that has any,
 * and then never optimise the code that stores it: a busy frame took four times as long.
 */
export const ZERO: Vector = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ Object.assign({ x: 0.5, y: 0.5 }, { x: 0, y: 0 }),
);

export const AT_REST: NamedStatus = {
  action: '',
  pressed: false,
  justPressed: false,
  justReleased: false,
  justCancelled: false,
  value: 0,
  vector: ZERO,
  delta: ZERO,
};

/** A tick's state as the library sees it. */
export abstract class Frame<A extends string = string> implements ActionState<A> {
  /** The actions that are not at rest. */
  abstract readonly active: readonly NamedStatus<A>[];
  abstract readonly events: readonly ActionEvent<A>[];
  /** With several players, the frame of each, after that of the devices without a seat. */
  declare readonly parts?: readonly Frame<A>[];

  /** Ten fingers keep the list short, and scanning it is several times faster than a `Map`. */
  statusOf(action: A): ActionStatus {
    const { active } = this;
    for (let index = 0; index < active.length; index++) {
      if (active[index].action === action) return active[index];
    }
    return AT_REST;
  }

  pressed(action: A): boolean {
    return this.statusOf(action).pressed;
  }

  justPressed(action: A): boolean {
    return this.statusOf(action).justPressed;
  }

  justReleased(action: A): boolean {
    return this.statusOf(action).justReleased;
  }

  justCancelled(action: A): boolean {
    return this.statusOf(action).justCancelled;
  }

  value(action: A): number {
    return this.statusOf(action).value;
  }

  vector(action: A): Vector {
    return this.statusOf(action).vector;
  }

  delta(action: A): Vector {
    return this.statusOf(action).delta;
  }
}

export class Snapshot<A extends string> extends Frame<A> {
  constructor(
    readonly active: readonly NamedStatus<A>[],
    readonly events: readonly ActionEvent<A>[],
  ) {
    super();
  }
}
