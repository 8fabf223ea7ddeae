import { lengthOf, type Having } from '../events/events.js';
import { ZERO, type ActionReader } from '../frames/action-state.js';
import { check, checkCount, checkOneOf, described } from '../support/check.js';
import {
  directionOf,
  emptyHistory,
  SequenceMatcher,
  type MotionHistory,
} from './sequence-matcher.js';
import { controlOf, type ActionOfMoves, type Facing, type Sequence } from './sequence.js';

/** A list of moves. It holds no state, so every fighter, replay and match can share it. */
export interface MotionInputs<Name extends string = string, Action extends string = string> {
  /** An empty history, to keep in the world. */
  readonly start: () => MotionHistory;
  /**
   * Call it once a tick. It changes `history` in place, and gives the move that the tick completes.
   * A move that `isAllowed` refuses uses up no input, and the next best is tried. Default facing: right.
   */
  readonly step: <A extends string>(
    history: MotionHistory,
    input: ActionReader<A> & Having<A, Action>,
    facing?: Facing,
    isAllowed?: (move: Name) => boolean,
  ) => Name | undefined;
}

/** Rounds as `frameCodec` does by default, so that a stick on a border reads the same online. */
const rounded = (axis: number): number => Math.sign(axis) * Math.round(Math.abs(axis) * 127);

/**
 * `sequences` for a game's `step`, with times in ticks. The history is in the world, so moves
 * survive seeks and rollback. Within a tick the direction counts first, then presses in any order.
 *
 * ```ts
 * const moves = motionInputs({ fireball: { steps: [2, 3, 6, 'punch'], window: 15 } }, { direction: 'move' });
 * const fighter = { history: moves.start(), facing: 'right' };
 * const move = moves.step(fighter.history, state, fighter.facing);
 * ```
 */
export function motionInputs<
  const Moves extends Record<string, Sequence>,
  Direction extends string = never,
>(
  moves: Moves,
  { direction: stick }: { readonly direction?: Direction } = {},
): MotionInputs<keyof Moves & string, NoInfer<ActionOfMoves<Moves> | Direction>> {
  const matcher = new SequenceMatcher('motionInputs', moves, stick, checkCount);
  const controls = Object.values(moves).flatMap(({ steps }) => steps.map(controlOf));
  const buttons = [...new Set(controls)].filter(
    (c): c is string => typeof c === 'string' && c !== stick,
  );
  const actions = stick === undefined ? buttons : [stick, ...buttons];
  const step: MotionInputs['step'] = (history, input: ActionReader, facing, isAllowed) => {
    if (!history?.tokens)
      check(false, 'motionInputs: the history', 'from start()', described(history));
    if (!input?.pressed)
      check(false, 'motionInputs: the input', "a tick's state", described(input));
    checkOneOf('motionInputs: facing', facing, ['left', 'right']);
    const tilt = stick !== undefined && input.pressed(stick) ? input.vector(stick) : ZERO;
    const [x, y] = [rounded(tilt.x), rounded(tilt.y)];
    const change = {
      time: history.time + 1,
      direction: directionOf(history.direction, x, y, lengthOf(x, y)),
      isFacingLeft: facing === 'left',
      presses: buttons.filter((action) => input.justPressed(action)),
      isHeld: (action: string): boolean => input.pressed(action),
      isCancelled: actions.some((action) => input.justCancelled(action)),
    };
    return matcher.input(history, change, isAllowed);
  };
  return { start: emptyHistory, step } as MotionInputs<never, never>;
}
