import { Subscription, type Observable, type OperatorFunction } from 'rxjs';
import type { ActionEvent, RawInput } from '../src/core/events/events.js';
import { Holdings } from '../src/core/events/holdings.js';
import { messageOfInput } from '../src/core/events/messages.js';
import { checkActionEvent, checkPlayerEvent } from '../src/core/events/stage-order.js';
import { FrameBuilder } from '../src/core/frames/frame-builder.js';
import { PlayersFrame, type PlayersState } from '../src/core/players/players-frame.js';
import { UNSEATED } from '../src/core/players/seating.js';
import {
  MOST_PLAYERS,
  seatsAfter,
  type PlayerEvent,
  type Seat,
} from '../src/core/players/seats.js';
import { check } from '../src/core/support/check.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { Broadcast } from '../src/streams/broadcast.js';
import { staged } from '../src/streams/stage.js';
import { emitAtTicks } from '../src/streams/tick-states.js';

/** One seated player's pipeline. */
interface Pipeline {
  readonly input: Broadcast<RawInput>;
  readonly subscription: Subscription;
}

/**
 * After `assignPlayers`: gives each player who joins a pipeline of their own, and emits one state
 * per tick, with `players` and `player(n)`. A player who leaves has what they held cancelled.
 * `actionsOf` gets a stream that emits just before each tick, for `held` and `inTicks`.
 *
 * ```text
 * player 1    -j-pr-----
 * player 2    --j---p===
 * tick$       -----t---t
 * perPlayer   -----a---b    a: 1 has tapped, b: 2 has just pressed
 * ```
 */
export function perPlayer<E extends ActionEvent>(
  actionsOf: (player: number, tick$: Observable<unknown>) => OperatorFunction<RawInput, E>,
  tick$: Observable<unknown>,
): OperatorFunction<PlayerEvent, PlayersState<E['action']>> {
  const rule = 'a function such as (player) => pipe(bind(map), threshold())';
  const place = 'perPlayer: the first argument';
  check(typeof actionsOf === 'function', place, rule, actionsOf);
  checkStream('perPlayer: tick$', tick$);
  return (source) =>
    staged<PlayersFrame>((stage) => {
      /** By player number. The first has the game's messages. */
      const builders = [new FrameBuilder<string>()];
      const pipelines = new Map<number, Pipeline>();
      const beforeTick = new Broadcast<void>();
      /** The latest of each `tapedValue`, for a player who joins later. */
      const values = new Holdings<RawInput>();
      let seats: readonly Seat[] = [];
      let frame: PlayersFrame | undefined;

      function start(player: number): void {
        while (builders.length <= player) builders.push(new FrameBuilder());
        const [input, holdings] = [new Broadcast<RawInput>(), new Holdings<ActionEvent>()];
        const operator = actionsOf(player, beforeTick.stream);
        check(typeof operator === 'function', place, rule, 'one that returns no operator');
        const add = (event: ActionEvent): void => {
          checkActionEvent('perPlayer', event);
          holdings.track(event);
          builders[player].add(event);
        };
        const subscription = new Subscription(() => holdings.cancellations('layer').forEach(add));
        subscription.add(stage.listenAtOnce(operator(input.stream), add, () => undefined));
        pipelines.set(player, { input, subscription });
        for (const value of values.held()) input.next(value);
      }

      function shareWithAll(input: RawInput): void {
        const message = messageOfInput(input);
        if (message) return builders[UNSEATED].add(message);
        values.track(input);
        for (const pipeline of pipelines.values()) pipeline.input.next(input);
      }

      emitAtTicks(stage, source, tick$, {
        add(event): void {
          checkPlayerEvent('perPlayer', event);
          const { player } = event;
          seats = seatsAfter(seats, event);
          if (event.type === 'input' && player === UNSEATED) shareWithAll(event.input);
          else if (event.type === 'left') {
            pipelines.get(player)?.subscription.unsubscribe();
            pipelines.delete(player);
          } else if (!pipelines.has(player)) start(player);
          if (event.type === 'input') pipelines.get(player)?.input.next(event.input);
        },
        hasUnseenInput: () => builders.some(({ hasUnseenInput }) => hasUnseenInput),
        tick(): PlayersFrame {
          beforeTick.next();
          const parts = builders.map((builder) => builder.tick());
          return (frame = PlayersFrame.after(frame, parts, seats, MOST_PLAYERS));
        },
      });
    });
}
