import type { Observable } from 'rxjs';
import { checkState } from '../src/core/events/stage-order.js';
import { Snapshot, type ActionState, type Frame } from '../src/core/frames/action-state.js';
import type { PlayersFrame, PlayersState } from '../src/core/players/players-frame.js';
import { staged } from '../src/streams/stage.js';

/** A state that can also count. */
export interface CountedState<A extends string = string> extends ActionState<A> {
  /** How many ticks the action has been down: 1 in the tick of its press, and 0 while it is up. */
  ticksDown(action: A): number;
  /** How often it was pressed in this tick, which a fast finger can do more than once. */
  pressCount(action: A): number;
}

/** With players, each one's state counts too. */
export interface CountedPlayersState<A extends string = string>
  extends CountedState<A>, Omit<PlayersState<A>, 'events'> {
  readonly events: PlayersState<A>['events'];
  player(number: number): CountedState<A>;
}

class CountedFrame<A extends string> extends Snapshot<A> implements CountedState<A> {
  readonly down: Readonly<Record<string, number>>;

  constructor({ active, events }: Frame<A>, previous: CountedFrame<A> | undefined) {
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

function counted(state: Frame, previous: CountedFrame<string> | undefined): CountedFrame<string> {
  const frame = new CountedFrame(state, previous);
  if (!state.parts) return frame;
  const { players, seats } = state as PlayersFrame;
  const parts = state.parts.map((part, at) =>
    counted(part, previous?.parts?.[at] as CountedFrame<string> | undefined),
  );
  const player = (number: number): CountedFrame<string> => {
    const own = (state as PlayersFrame).player(number);
    return parts[number] ?? counted(own, undefined);
  };
  // Not enumerable, since a world may keep a state, and stored checksums cover every field.
  for (const [name, value] of Object.entries({ parts, players, seats, player }))
    Object.defineProperty(frame, name, { value });
  return frame;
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
export function withCounts(): <State extends ActionState>(
  source: Observable<State>,
) => Observable<
  State extends PlayersState<infer A>
    ? CountedPlayersState<A>
    : State extends ActionState<infer A>
      ? CountedState<A>
      : never
> {
  return (source) =>
    staged((stage) => {
      let last: CountedFrame<string> | undefined;
      stage.listen(source, (state: ActionState) => {
        checkState('withCounts', state);
        last = counted(state as Frame, last);
        stage.out.next(last as never);
      });
    });
}
