import type { Observable, SchedulerLike } from 'rxjs';
import type { ActionEvent, Having } from '../src/core/events/events.js';
import { checkActionEvent } from '../src/core/events/stage-order.js';
import { pulse } from '../src/core/interactions/interaction.js';
import {
  directionOf,
  emptyHistory,
  SequenceMatcher,
} from '../src/core/interactions/sequence-matcher.js';
import type { ActionOfMove, Facing, Sequence } from '../src/core/interactions/sequence-matcher.js';
import { checkScheduler, checkStream } from '../src/streams/argument-checks.js';
import { followValue, staged } from '../src/streams/stage.js';

export interface SequenceOptions<A extends string = string> {
  /** The two-dimensional action, on a stick or keys, whose directions the digits mean. */
  readonly direction?: A;
  /** Mirrors the directions while it is `'left'`. Default: right. If the world decides it, use `motionInputs`. */
  readonly facing?: Facing | Observable<Facing>;
}

/**
 * Passes events on, and adds a press and a release of each sequence that the player completes.
 * When several end on one step, the longest wins. A code of presses is spoiled by any other press;
 * a motion forgives presses and a few stray directions. A cancellation forgets everything.
 * Times are in ms.
 *
 * ```text
 * move       -↓↘→-    --
 * punch      ----p    r-
 * fireball   ----(pr) --    steps: [2, 3, 6, 'punch']
 * ```
 */
export function sequences<
  const Moves extends Record<string, Sequence>,
  Direction extends string = never,
>(
  moves: Moves,
  scheduler: SchedulerLike,
  { direction: stick, facing = 'right' }: SequenceOptions<Direction> = {},
): <E extends ActionEvent>(
  source: Observable<E> &
    Having<E['action'], NoInfer<ActionOfMove<Moves[keyof Moves]> | Direction>>,
) => Observable<ActionEvent<E['action'] | NoInfer<keyof Moves & string>>> {
  const matcher = new SequenceMatcher('sequences', moves, stick !== undefined);
  checkScheduler('sequences', scheduler);
  if (facing !== 'left' && facing !== 'right')
    checkStream("sequences: facing, if not 'left' or 'right',", facing);
  return (source) =>
    staged<ActionEvent>((stage) => {
      const history = emptyHistory();
      let side: Facing = 'right';
      let isTilted = false;
      const directionAfter = (event: ActionEvent): number => {
        const { action, phase, value, x = value, y = 0, delta } = event;
        if (action !== stick || delta || phase === 'hold') return history.direction;
        if (phase !== 'change') isTilted = phase === 'press';
        return directionOf(history.direction, x, y, isTilted ? Math.abs(value) : 0);
      };
      // With no event it is a change of sides, which can end a charge.
      const handle = (event?: ActionEvent): void => {
        const name = matcher.input(history, {
          time: scheduler.now(),
          direction: event ? directionAfter(event) : history.direction,
          facing: side,
          presses: event?.phase === 'press' && event.action !== stick ? [event.action] : [],
          isHeld: (action) => event?.phase !== 'release' || event.action !== action,
          isCancelled: !!event?.cancelled,
        });
        if (event) stage.out.next(event);
        if (name !== undefined) for (const edge of pulse(name)) stage.out.next(edge);
      };
      followValue(stage, facing, (next) => {
        side = next;
        handle();
      });
      stage.listen(source, (event) => {
        checkActionEvent('sequences', event);
        handle(event);
      });
    });
}
