import type { Observable } from 'rxjs';
import { Snapshot, type ActionState } from '../src/core/frames/action-state.js';
import { staged } from '../src/streams/stage.js';

/** A state that can also count. */
export interface CountedState<A extends string = string> extends ActionState<A> {
  /** How many ticks the action has been down: 1 in the tick of its press, and 0 while it is up. */
  ticksDown(action: A): number;
  /** How often it was pressed in this tick, which a fast finger can do more than once. */
  pressCount(action: A): number;
}

class CountedFrame<A extends string> extends Snapshot<A> implements CountedState<A> {
  readonly down: Readonly<Record<string, number>>;

  constructor({ active, events }: Snapshot<A>, previous: CountedFrame<A> | undefined) {
    super(active, events);
    const counts = active
      .filter(({ pressed }) => pressed)
      .map(
        ({ action, justPressed }) =>
          [action, 1 + (justPressed ? 0 : (previous?.ticksDown(action) ?? 0))] as const,
      );
    this.down = Object.fromEntries(counts);
  }

  ticksDown(action: A): number {
    return Object.hasOwn(this.down, action) ? this.down[action] : 0;
  }

  pressCount(action: A): number {
    return this.events.filter((event) => event.action === action && event.phase === 'press').length;
  }
}

/**
 * Adds `ticksDown` and `pressCount` to each tick's state. Counting starts with the subscription.
 *
 * ```text
 * jump        -p========r--
 * states      ---t--t--t--t
 * ticksDown   ---1--2--3--0
 * ```
 */
export function withCounts(): <A extends string>(
  source: Observable<ActionState<A>>,
) => Observable<CountedState<A>> {
  return <A extends string>(source: Observable<ActionState<A>>) =>
    staged<CountedState<A>>((stage) => {
      let last: CountedFrame<A> | undefined;
      stage.listen(source, (state) =>
        stage.out.next((last = new CountedFrame(state as Snapshot<A>, last))),
      );
    });
}
