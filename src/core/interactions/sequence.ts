import { check, checkCount, described, type checkDuration } from '../support/check.js';

/** A direction as on a number pad, for a player who faces right: 2 is down, 6 forward, 5 neutral. */
export type NumpadDirection = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

export type Facing = 'left' | 'right';

/** A button or a direction that is held for at least `for`, and then let go. 1, 4 and 7 all hold 4. */
export interface Charge<A extends string = string> {
  readonly charge: A | Exclude<NumpadDirection, 5>;
  readonly for: number;
}

/** A move. Its times are ms in `sequences`, and ticks in `motionInputs`. */
export interface Sequence<A extends string = string> {
  /** Presses of actions, and directions. The first may be a charge. */
  readonly steps: readonly (A | NumpadDirection | Charge<A>)[];
  /** All steps must come within less than this time. A charge counts from its release. */
  readonly window?: number;
  /** Each step must come less than this time after the one before. */
  readonly gap?: number;
  /** How many stray directions a motion forgives. Default: 2. */
  readonly strays?: number;
}

export type Step = Sequence['steps'][number];
type ActionOfStep<S> = (S extends Charge ? S['charge'] : S) & string;
export type ActionOfMoves<Moves extends Record<string, Sequence>> = ActionOfStep<
  Moves[keyof Moves]['steps'][number]
>;

export const isCharge = (step: Step): step is Charge => typeof step === 'object' && step !== null;
export const isDirection = (step: Step): step is NumpadDirection => typeof step === 'number';
export const controlOf = (step: Step): string | NumpadDirection =>
  isCharge(step) ? step.charge : step;

export function checkSequence(
  place: string,
  sequence: Sequence,
  direction: string | undefined,
  checkTime: typeof checkDuration,
): void {
  check(Array.isArray(sequence?.steps), place, 'an object with steps', described(sequence));
  const { steps, window, gap, strays = 0 } = sequence;
  check(steps.length > 0, `${place}: the number of steps`, 'at least 1', 0);
  const hasLimit = (window ?? gap) !== undefined || steps.every(isCharge);
  check(hasLimit, `${place}: window or gap`, 'given', undefined);
  if (window !== undefined) checkTime(`${place}: window`, window);
  if (gap !== undefined) checkTime(`${place}: gap`, gap);
  checkCount(`${place}: strays`, strays, 0);
  for (const [index, step] of steps.entries()) {
    const control = controlOf(step);
    if (isCharge(step)) {
      check(index === 0, `${place}: a charge`, 'the first step', `step ${index + 1}`);
      check(control !== 5, `${place}: charge`, 'an action or a direction other than 5', control);
      checkTime(`${place}: for`, step.for);
    }
    if (typeof control === 'string') continue;
    const isDigit = isDirection(control) && /^[1-9]$/.test(String(control));
    check(isDigit, `${place}: a direction`, 'from 1 to 9', control);
    const option = `${place} has directions, so the option direction`;
    check(typeof direction === 'string', option, 'an action', described(direction));
  }
}
