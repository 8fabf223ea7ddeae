import { lengthOf, type Having } from '../events/events.js';
import { ZERO, type ActionReader } from '../frames/action-state.js';
import { check, checkOneOf } from '../support/check.js';
import { directionOf, emptyHistory, SequenceMatcher } from './sequence-matcher.js';
import type { ActionOfMove, Facing, MotionHistory, Sequence } from './sequence-matcher.js';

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
 */
export function motionInputs<
  const Moves extends Record<string, Sequence>,
  Direction extends string = never,
>(
  moves: Moves,
  { direction: stick }: { readonly direction?: Direction } = {},
): MotionInputs<keyof Moves & string, NoInfer<ActionOfMove<Moves[keyof Moves]> | Direction>> {
  const matcher = new SequenceMatcher('motionInputs', moves, typeof stick === 'string');
  const named = new Set(matcher.moves.flatMap(({ steps }) => steps));
  const buttons = [...named].filter((step) => step !== stick).filter((s) => typeof s === 'string');
  const actions = stick === undefined ? buttons : [stick, ...buttons];
  const step: MotionInputs['step'] = (history, input: ActionReader, facing, isAllowed) => {
    check(!!history?.tokens, 'motionInputs: the history', 'from start()', history);
    check(!!input?.pressed, 'motionInputs: the input', "a tick's state", input);
    if (isAllowed && typeof isAllowed !== 'function')
      check(false, 'motionInputs: isAllowed', 'a function', isAllowed);
    checkOneOf('motionInputs: facing', facing, ['left', 'right']);
    const tilt = stick !== undefined && input.pressed(stick) ? input.vector(stick) : ZERO;
    const [x, y] = [rounded(tilt.x), rounded(tilt.y)];
    const change = {
      time: history.time + 1,
      direction: directionOf(history.direction, x, y, lengthOf(x, y)),
      facing,
      presses: buttons.filter((action) => input.justPressed(action)),
      isHeld: (action: string): boolean => input.pressed(action),
      isCancelled: actions.some((action) => input.justCancelled(action)),
    };
    return matcher.input(history, change, isAllowed);
  };
  return { start: emptyHistory, step };
}
