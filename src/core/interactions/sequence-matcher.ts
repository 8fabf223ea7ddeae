import { check, checkCount, checkDuration } from '../support/check.js';
import { shaper } from '../bindings/shaping.js';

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

type ActionOfStep<Step> = (Step extends Charge ? Step['charge'] : Step) & string;
export type ActionOfMove<S extends Sequence> = ActionOfStep<S['steps'][number]>;

/** A press, a change of direction, or the release of a charge. */
interface Token {
  /** A direction is as on the screen, but a charge's is as for a player who faces right. */
  readonly step: string | number;
  /** How long a charge was held. 0 for any other token. */
  readonly held: number;
  /** Rises along the history. The presses of one tick share it, and so match in any order. */
  readonly order: number;
  readonly time: number;
  /** When a direction was left, or null until then. Holding down before a quarter-circle costs no time. */
  until: number | null;
  /** The length of the longest sequence that has used it. */
  usedBy: number;
}

/** One player's recent input, as plain JSON of bounded size. Its fields are not for the game to read. */
export interface MotionHistory {
  time: number;
  direction: number;
  tokens: Token[];
  charges: { readonly step: string | number; readonly since: number }[];
}

/** What happened in one event or one tick. */
interface Change {
  readonly time: number;
  readonly direction: number;
  readonly facing: Facing | undefined;
  readonly presses: readonly string[];
  readonly isHeld: (action: string) => boolean;
  readonly isCancelled: boolean;
}

const NEUTRAL = 5;
/** Ordinary play stays below this many tokens, and so does not pay for `prune`. */
const PRUNE_ABOVE = 32;
const isDirection = (step: unknown): step is number => typeof step === 'number';
const isCharge = (step: unknown): step is Charge => typeof step === 'object' && step !== null;
const xOf = (direction: number): number => ((direction - 1) % 3) - 1;
const faced = (direction: number, facing?: Facing): number =>
  facing === 'left' ? direction - 2 * xOf(direction) : direction;

/** A diagonal contains itself and the two directions beside it. */
const contains = (whole: number, part: number): boolean =>
  whole === part || (part !== NEUTRAL && [NEUTRAL + xOf(whole), whole - xOf(whole)].includes(part));

/** The direction of a vector. Near a border it stays `previous`. */
export function directionOf(previous: number, x: number, y: number, length: number): number {
  const snap = shaper({ snap: 8 }, false);
  const level = { value: length, x, y, planar: true };
  snap({ value: 1, x: xOf(previous), y: 2 - Math.ceil(previous / 3), planar: true });
  snap(level);
  return NEUTRAL + Math.sign(level.x) - 3 * Math.sign(level.y);
}

export function emptyHistory(): MotionHistory {
  return { time: 0, direction: NEUTRAL, tokens: [], charges: [] };
}

/** A checked sequence, with its defaults. A charge is its first step, with a `chargeTime` above 0. */
interface Move extends Required<Omit<Sequence, 'steps'>> {
  readonly name: string;
  readonly steps: readonly (string | number)[];
  readonly chargeTime: number;
}

function moveOf(caller: string, name: string, sequence: Sequence, hasDirection: boolean): Move {
  const place = `${caller}: ${name}`;
  const checkTime = caller === 'sequences' ? checkDuration : checkCount;
  check(Array.isArray(sequence?.steps), place, 'an object with steps', sequence);
  const { steps: given, window, gap, strays = 2 } = sequence;
  check(given.length > 0, `${place}: the number of steps`, 'at least 1', 0);
  const hasLimit = (window ?? gap) !== undefined || given.every(isCharge);
  check(hasLimit, `${place}: window or gap`, 'given', undefined);
  if (window !== undefined) checkTime(`${place}: window`, window);
  if (gap !== undefined) checkTime(`${place}: gap`, gap);
  checkCount(`${place}: strays`, strays, 0);
  const steps = given.map((step, index) => {
    if (!isCharge(step)) return step;
    check(index === 0, `${place}: a charge`, 'the first step', `step ${index + 1}`);
    check(
      (step.charge as unknown) !== NEUTRAL,
      `${place}: charge`,
      'other than neutral',
      step.charge,
    );
    checkTime(`${place}: for`, step.for);
    return step.charge;
  });
  for (const step of steps.filter((step) => typeof step !== 'string')) {
    check(/^[1-9]$/.test(String(step)), `${place}: a direction`, 'from 1 to 9', step);
    check(hasDirection, `${place} has directions, so the option direction`, 'an action', undefined);
  }
  const limits = { window: window ?? Infinity, gap: gap ?? Infinity };
  const chargeTime = given.find(isCharge)?.for ?? 0;
  return { name, steps, chargeTime, ...limits, strays: steps.some(isDirection) ? strays : 0 };
}

/** The state machine behind `sequences` and `motionInputs`. All that changes is in the caller's history. */
export class SequenceMatcher {
  /** In order of priority. */
  readonly moves: readonly Move[];
  private readonly chargeable: Set<string | number>;
  private readonly memory: number;

  constructor(caller: string, sequences: Record<string, Sequence>, hasDirection: boolean) {
    check(!!sequences, `${caller}: the moves`, 'an object', sequences);
    this.moves = Object.entries(sequences)
      .map(([name, sequence]) => moveOf(caller, name, sequence, hasDirection))
      .sort((a, b) => b.steps.length - a.steps.length || b.chargeTime - a.chargeTime);
    this.chargeable = new Set(this.moves.flatMap((move) => (move.chargeTime ? move.steps[0] : [])));
    const spans = Object.values(sequences).map((s) => s.window ?? (s.gap ?? 0) * s.steps.length);
    this.memory = Math.max(0, ...spans);
  }

  /** Adds a change to the history, and gives the move that it completes, if any. */
  input(
    history: MotionHistory,
    change: Change,
    isAllowed?: (name: string) => boolean,
  ): string | undefined {
    const { time, facing } = change;
    const added = this.advance(history, change);
    if (added.length === 0 || change.isCancelled) return undefined;
    const recent = history.tokens.filter(({ until }) => time - (until ?? time) < this.memory);
    history.tokens = [...(recent.length > PRUNE_ABOVE ? this.prune(recent) : recent), ...added];
    for (const move of this.moves) {
      const { found, strays } = trace(history.tokens, move, move.steps.length, facing);
      if (!added.includes(found[0]) || !isInTime(move, found, time)) continue;
      if (strays.filter(({ order }) => order < found[0].order).length > move.strays) continue;
      if (found.some(({ usedBy }) => usedBy >= found.length)) continue;
      if (isAllowed && !isAllowed(move.name)) continue;
      for (const used of found) used.usedBy = found.length;
      return move.name;
    }
    return undefined;
  }

  /** Updates what is held, and gives the new tokens: released charges, then the direction, then presses. */
  private advance(history: MotionHistory, change: Change): Token[] {
    const { time, direction, facing, presses, isHeld, isCancelled } = change;
    if (isCancelled) Object.assign(history, { tokens: [], charges: [] });
    const last = history.tokens.at(-1)?.order ?? 0;
    const token = { held: 0, time, until: time, usedBy: 0 };
    const added: Token[] = [];
    const charges: MotionHistory['charges'] = [];
    for (const step of this.chargeable) {
      const isDown = isDirection(step) ? contains(faced(direction, facing), step) : isHeld(step);
      const old = history.charges.find((charge) => charge.step === step);
      const isNew = isDirection(step) ? !old : presses.includes(step) && !isCancelled;
      if (isDown && isNew) charges.push({ step, since: time });
      else if (isDown && old) charges.push(old);
      if (old && (!isDown || isNew) && time > old.since)
        added.push({ ...token, step, order: last + 1, held: time - old.since });
    }
    if (direction !== history.direction) {
      for (const earlier of history.tokens) earlier.until ??= time;
      added.push({ ...token, step: direction, order: last + 2, until: null });
    }
    Object.assign(history, { time, direction, charges });
    return [...added, ...presses.map((step) => ({ ...token, step, order: last + 3 }))];
  }

  /**
   * Keeps the tokens that some half-done move would use or be spoiled by, facing either way.
   * Unlike dropping the oldest, this bounds the history without changing any later match.
   */
  private prune(tokens: readonly Token[]): Token[] {
    const kept = new Set<Token>();
    for (const move of this.moves)
      for (let count = 1; count < move.steps.length; count++)
        for (const facing of ['left', 'right'] as const) {
          const { found, strays } = trace(tokens, move, count, facing);
          for (const token of [...found, ...strays.slice(0, move.strays + 1)]) kept.add(token);
        }
    return tokens.filter((token) => kept.has(token));
  }
}

/**
 * Finds a move's first `count` steps, newest first and each as late as possible, or else none.
 * `strays` are the other directions since a motion began, or the wrong keys since a code began.
 */
function trace(
  tokens: readonly Token[],
  { steps, chargeTime }: Move,
  count: number,
  facing?: Facing,
): { found: Token[]; strays: Token[] } {
  const fits = ({ step, held }: Token, index: number): boolean => {
    const wanted = steps[index];
    if (chargeTime && index === 0) return step === wanted && held >= chargeTime;
    if (held || !isDirection(step) || !isDirection(wanted)) return !held && step === wanted;
    // After a charge a diagonal will do, since a flash kick is rarely straight up.
    return chargeTime ? contains(faced(step, facing), wanted) : faced(step, facing) === wanted;
  };
  const found: Token[] = [];
  let latest = Infinity;
  for (let index = count - 1; index >= 0; index--) {
    const token = tokens.findLast((t) => t.order <= latest && fits(t, index) && !found.includes(t));
    if (!token) return { found: [], strays: [] };
    found.push(token);
    latest = token.order;
  }
  const skipped = tokens.filter((t) => t.order > latest && !t.held && !found.includes(t));
  const own = skipped.filter((token) => steps.some((_, index) => fits(token, index)));
  if (steps.some(isDirection)) {
    const tilts = skipped.filter(({ step }) => isDirection(step) && step !== NEUTRAL);
    // After a charge, rolling through 7, 8 and 9 is all one step.
    return { found, strays: chargeTime ? tilts.filter((tilt) => !own.includes(tilt)) : tilts };
  }
  // A key that is bound to two actions presses both at one instant, and is no wrong key.
  const wrong = skipped.filter(
    (t) => !isDirection(t.step) && found.every((f) => f.time !== t.time),
  );
  // `prune` keeps the first, and no later step can excuse one of the code's own keys.
  return { found, strays: [...own, ...wrong] };
}

/** After a charge a direction's time runs from its start, or walking forward would keep the charge. */
function isInTime({ window, gap, chargeTime }: Move, found: Token[], now: number): boolean {
  return found.every(({ time, until }, index) => {
    const end = chargeTime ? time : (until ?? now);
    return now - end < window && (index === 0 || found[index - 1].time - end < gap);
  });
}
