import { shaper } from '../bindings/shaping.js';
import { check, described, type checkDuration } from '../support/check.js';
import {
  checkSequence,
  controlOf,
  isCharge,
  isDirection,
  type Sequence,
  type Step,
} from './sequence.js';

/** A press, a change of direction, or the release of a charge. */
interface Token {
  /** A direction is as on the screen, but a charge's is as for a player who faces right. */
  readonly control: string | number;
  /** How long a charge was held. 0 for any other token. */
  readonly held: number;
  /** Rises along the history. The presses of one tick share it, and so match in any order. */
  readonly order: number;
  readonly time: number;
  /** When a direction was left, or null until then. Holding down before a quarter-circle costs no time. */
  until: number | null;
  /** The length of the longest move that has used it. */
  usedBy: number;
}

/** One player's recent input, as plain JSON of bounded size. Its fields are not for the game to read. */
export interface MotionHistory {
  time: number;
  direction: number;
  tokens: Token[];
  charging: { readonly control: string | number; readonly since: number }[];
}

/** What happened in one event or one tick. */
interface Change {
  readonly time: number;
  readonly direction: number;
  readonly isFacingLeft: boolean;
  readonly presses: readonly string[];
  readonly isHeld: (action: string) => boolean;
  readonly isCancelled: boolean;
}

interface Move extends Required<Sequence> {
  readonly name: string;
  readonly isMotion: boolean;
  /** 0 for a move with no charge. */
  readonly chargeTime: number;
}

const NEUTRAL = 5;
/** Ordinary play stays below this many tokens, and so never pays for `prune`. */
const PRUNE_ABOVE = 32;

const xOf = (direction: number): number => ((direction - 1) % 3) - 1;
const yOf = (direction: number): number => 1 - Math.floor((direction - 1) / 3);
const faced = (direction: number, isFacingLeft: boolean): number =>
  isFacingLeft ? direction - 2 * xOf(direction) : direction;

/** A diagonal contains itself and the two directions beside it. */
const contains = (direction: number, part: number): boolean =>
  direction === part ||
  (part !== NEUTRAL && [NEUTRAL + xOf(direction), direction - xOf(direction)].includes(part));

/** The direction of a vector. Near a border it stays `previous`. */
export function directionOf(previous: number, x: number, y: number, length: number): number {
  const snap = shaper({ snap: 8 }, false);
  const level = { value: length, x, y, planar: true };
  snap({ value: 1, x: xOf(previous), y: yOf(previous), planar: true });
  snap(level);
  return NEUTRAL + Math.sign(level.x) - 3 * Math.sign(level.y);
}

export function emptyHistory(): MotionHistory {
  return { time: 0, direction: NEUTRAL, tokens: [], charging: [] };
}

/** The state machine behind `sequences` and `motionInputs`. All that changes is in the caller's history. */
export class SequenceMatcher {
  private readonly byPriority: Move[];
  private readonly chargeable: Set<string | number>;
  private readonly memory: number;

  constructor(
    place: string,
    sequences: Record<string, Sequence>,
    direction: string | undefined,
    checkTime: typeof checkDuration,
  ) {
    check(
      Object(sequences) === sequences,
      `${place}: the moves`,
      'an object',
      described(sequences),
    );
    this.byPriority = Object.entries(sequences)
      .map(([name, sequence]): Move => {
        checkSequence(`${place}: ${name}`, sequence, direction, checkTime);
        const { steps, window = Infinity, gap = Infinity, strays = 2 } = sequence;
        const isMotion = steps.map(controlOf).some(isDirection);
        const chargeTime = steps.find(isCharge)?.for ?? 0;
        return { name, steps, window, gap, strays: isMotion ? strays : 0, isMotion, chargeTime };
      })
      .sort((a, b) => b.steps.length - a.steps.length || b.chargeTime - a.chargeTime);
    const all = Object.values(sequences);
    this.chargeable = new Set(all.flatMap(({ steps }) => steps.filter(isCharge).map(controlOf)));
    const spans = all.map(({ steps, window, gap = 0 }) => window ?? gap * steps.length);
    this.memory = Math.max(0, ...spans);
  }

  /** Adds a change to the history, and gives the move that it completes, if any. */
  input(
    history: MotionHistory,
    change: Change,
    isAllowed: (name: string) => boolean = (): boolean => true,
  ): string | undefined {
    const { time, isFacingLeft } = change;
    const added = this.advance(history, change);
    if (added.length === 0) return undefined;
    let tokens = history.tokens.filter(({ until }) => time - (until ?? time) < this.memory);
    if (tokens.length > PRUNE_ABOVE) tokens = this.prune(tokens);
    history.tokens = tokens = [...tokens, ...added];
    for (const move of this.byPriority) {
      const found = find(tokens, move, move.steps.length, isFacingLeft);
      if (!added.includes(found[0]) || !isInTime(move, found, time)) continue;
      if (found.some(({ usedBy }) => usedBy >= found.length)) continue;
      const before = tokens.filter(({ order }) => order < found[0].order);
      if (straysIn(before, move, found, isFacingLeft).length > move.strays) continue;
      if (!isAllowed(move.name)) continue;
      for (const token of found) token.usedBy = found.length;
      return move.name;
    }
    return undefined;
  }

  /** Updates what is held, and gives the new tokens: released charges, then the direction, then presses. */
  private advance(history: MotionHistory, change: Change): Token[] {
    const { time, direction, isFacingLeft, presses, isHeld, isCancelled } = change;
    if (isCancelled) Object.assign(history, { tokens: [], charging: [] });
    const added: Token[] = [];
    const last = history.tokens.at(-1)?.order ?? 0;
    const token = { held: 0, time, until: time, usedBy: 0 };
    const charging: MotionHistory['charging'] = [];
    for (const control of this.chargeable) {
      const isButton = typeof control === 'string';
      const isDown = isButton ? isHeld(control) : contains(faced(direction, isFacingLeft), control);
      const isNew = isButton && !isCancelled && presses.includes(control);
      const charge = history.charging.find((other) => other.control === control);
      if (charge && isDown && !isNew) charging.push(charge);
      else if (isDown && (isNew || !isButton)) charging.push({ control, since: time });
      if (charge && (!isDown || isNew) && time > charge.since)
        added.push({ ...token, control, order: last + 1, held: time - charge.since });
    }
    if (direction !== history.direction) {
      for (const earlier of history.tokens) earlier.until ??= time;
      added.push({ ...token, control: direction, order: last + 2, until: null });
    }
    for (const control of presses) added.push({ ...token, control, order: last + 3 });
    Object.assign(history, { time, direction, charging });
    return isCancelled ? [] : added;
  }

  /**
   * Keeps the tokens that some half-done move would use or be spoiled by, facing either way. That
   * bounds the history and changes no later match, as dropping the oldest would.
   */
  private prune(tokens: readonly Token[]): Token[] {
    const kept = new Set<Token>();
    for (const move of this.byPriority)
      for (let count = 1; count < move.steps.length; count++)
        for (const isFacingLeft of [false, true]) {
          const found = find(tokens, move, count, isFacingLeft);
          if (found.length === 0) continue;
          const strays = straysIn(tokens, move, found, isFacingLeft).slice(0, move.strays + 1);
          for (const token of [...found, ...strays]) kept.add(token);
        }
    return tokens.filter((token) => kept.has(token));
  }
}

/** After a charge a diagonal will do, since a flash kick is rarely straight up. */
function fits({ control, held }: Token, step: Step, move: Move, isFacingLeft: boolean): boolean {
  if (isCharge(step)) return control === step.charge && held >= step.for;
  if (held > 0) return false;
  if (typeof control === 'string' || !isDirection(step)) return control === step;
  const direction = faced(control, isFacingLeft);
  return move.chargeTime > 0 ? contains(direction, step) : direction === step;
}

/** The tokens of a move's first `count` steps, newest first and each as late as possible, or none. */
function find(tokens: readonly Token[], move: Move, count: number, isFacingLeft: boolean): Token[] {
  const found: Token[] = [];
  for (let index = count - 1; index >= 0; index--) {
    const latest = found.at(-1)?.order ?? Infinity;
    const token = tokens.findLast(
      (t) =>
        t.order <= latest && !found.includes(t) && fits(t, move.steps[index], move, isFacingLeft),
    );
    if (!token) return [];
    found.push(token);
  }
  return found;
}

/** After a charge a direction's time runs from its start, or walking forward would keep the charge. */
function isInTime({ window, gap, chargeTime }: Move, found: Token[], now: number): boolean {
  return found.every(({ time, until }, index) => {
    const end = chargeTime > 0 ? time : (until ?? now);
    return now - end < window && (index === 0 || found[index - 1].time - end < gap);
  });
}

/** What counts against a move since its first step: other directions in a motion, other presses in a code. */
function straysIn(tokens: readonly Token[], move: Move, found: Token[], isLeft: boolean): Token[] {
  const { order } = found[found.length - 1];
  const skipped = tokens.filter((t) => t.order > order && t.held === 0 && !found.includes(t));
  const isOwn = (token: Token): boolean => move.steps.some((s) => fits(token, s, move, isLeft));
  if (move.isMotion) {
    const tilts = skipped.filter(
      ({ control }) => typeof control === 'number' && control !== NEUTRAL,
    );
    // Rolling through 7, 8 and 9 after a charge is all one step.
    return move.chargeTime > 0 ? tilts.filter((token) => !isOwn(token)) : tilts;
  }
  // A key that is bound to two actions presses both at one instant, and is no wrong key.
  const isWrongKey = ({ control, time }: Token): boolean =>
    typeof control === 'string' && !found.some((right) => right.time === time);
  // The code's own keys come first, for `prune`: no later step can excuse them.
  return skipped.some(isOwn) ? skipped.filter(isOwn) : skipped.filter(isWrongKey);
}
