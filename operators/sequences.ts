import { NEVER, type Observable, type SchedulerLike } from 'rxjs';
import type { ActionEvent, Having } from '../src/core/events/events.js';
import { pulse } from '../src/core/interactions/interaction.js';
import {
  checkSequence,
  SequenceMatcher,
  type Sequence,
} from '../src/core/interactions/sequence-matcher.js';
import { staged } from '../src/streams/stage.js';

export interface SequenceOptions<A extends string = string> {
  /** The two-dimensional action, on a stick or keys, whose directions the digits mean. */
  readonly direction?: A;
  /** Mirrors the directions while it says `'left'`. Default: right. */
  readonly facing?: Observable<'left' | 'right'>;
}

type StepOf<Moves extends Record<string, Sequence>> = Moves[keyof Moves]['steps'][number] & string;

/**
 * Passes events on, and adds a press and a release of each sequence that the player completes.
 * When several end on one step, the longest wins. A code of presses is spoiled by any other press;
 * a motion forgives presses and a few stray directions. A cancellation forgets everything.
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
  { direction, facing = NEVER }: SequenceOptions<Direction> = {},
): <E extends ActionEvent>(
  source: Observable<E> & Having<E['action'], NoInfer<StepOf<Moves> | Direction>>,
) => Observable<ActionEvent<E['action'] | NoInfer<keyof Moves & string>>> {
  for (const [name, move] of Object.entries(moves))
    checkSequence(name, move, direction !== undefined);
  return (source) =>
    staged<ActionEvent>((stage) => {
      const { out } = stage;
      const matcher = new SequenceMatcher<string>(moves, direction);
      stage.follow(facing, (side) => (matcher.isFacingLeft = side === 'left'));
      stage.listen(source, (event) => {
        const name = matcher.input(event, scheduler.now());
        out.next(event);
        if (name !== undefined) for (const edge of pulse(name)) out.next(edge);
      });
    });
}
