import { check, checkCount, checkDuration } from '../support/check.js';
import type { ActionEvent } from '../events/events.js';
import { shaper } from '../bindings/shaping.js';

/** A direction as on a number pad, for a player who faces right: 2 is down, 6 forward, 5 neutral. */
export type NumpadDirection = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

export interface Sequence<A extends string = string> {
  /** Presses of actions, and directions. */
  readonly steps: readonly (A | NumpadDirection)[];
  /** All steps must come within less than this many ms. */
  readonly window?: number;
  /** Each step must come less than this many ms after the one before. */
  readonly gap?: number;
  /** How many stray directions a motion forgives. Default: 2. */
  readonly strays?: number;
}

interface Token {
  readonly step: string | number;
  readonly time: number;
  /** When a direction was left. Holding down before a quarter-circle costs no time. */
  until: number;
  /** The length of the longest sequence that has used it. */
  usedBy: number;
}

const NEUTRAL = 5;
const isDirection = (step: string | number): step is number => typeof step === 'number';
const mirror = (direction: number): number => direction + 2 - 2 * ((direction - 1) % 3);

export function checkSequence(name: string, sequence: Sequence, hasDirection: boolean): void {
  const { steps, window, gap, strays = 0 } = sequence;
  const place = `sequences: ${name}`;
  check(steps.length > 0, `${place}: the number of steps`, 'at least 1', 0);
  check((window ?? gap) !== undefined, `${place}: window or gap`, 'given', undefined);
  if (window !== undefined) checkDuration(`${place}: window`, window);
  if (gap !== undefined) checkDuration(`${place}: gap`, gap);
  checkCount(`${place}: strays`, strays, 0);
  for (const step of steps.filter(isDirection)) {
    check(/^[1-9]$/.test(String(step)), `${place}: a direction`, 'from 1 to 9', step);
    check(hasDirection, `${place} has directions, so the option direction`, 'an action', undefined);
  }
}

/** The state machine behind `sequences`. */
export class SequenceMatcher<Name extends string> {
  isFacingLeft = false;
  private history: Token[] = [];
  private direction: Token | undefined;
  private isTilted = false;
  private readonly snap = shaper({ snap: 8 }, false);
  private readonly longestFirst: [Name, Sequence][];
  private readonly memory: number;

  constructor(
    sequences: Record<Name, Sequence>,
    private readonly directionAction: string | undefined,
  ) {
    this.longestFirst = (Object.entries(sequences) as [Name, Sequence][]).sort(
      ([, a], [, b]) => b.steps.length - a.steps.length,
    );
    const spans = this.longestFirst.map(
      ([, { steps, window, gap = 0 }]) => window ?? gap * steps.length,
    );
    this.memory = Math.max(0, ...spans);
  }

  /** The sequence that the event completes, if any. */
  input(event: ActionEvent, time: number): Name | undefined {
    if (event.cancelled) this.history = [];
    const step = this.stepOf(event);
    if (step === undefined) return undefined;
    const token = { step, time, until: isDirection(step) ? Infinity : time, usedBy: 0 };
    if (isDirection(step)) {
      if (this.direction) this.direction.until = time;
      this.direction = token;
    }
    if (event.cancelled) return undefined;
    this.history = this.history.filter(({ until }) => time - until < this.memory);
    this.history.push(token);
    for (const [name, sequence] of this.longestFirst) {
      const tokens = this.match(sequence, time);
      if (!tokens) continue;
      for (const used of tokens) used.usedBy = tokens.length;
      return name;
    }
    return undefined;
  }

  private stepOf({
    action,
    phase,
    value,
    x = value,
    y = 0,
    delta,
  }: ActionEvent): string | number | undefined {
    if (action !== this.directionAction) return phase === 'press' ? action : undefined;
    if (delta || phase === 'hold') return undefined;
    if (phase !== 'change') this.isTilted = phase === 'press';
    const level = this.isTilted
      ? { value: Math.abs(value), x, y, planar: true }
      : { value: 0, x: 0, y: 0, planar: true };
    this.snap(level);
    const direction = NEUTRAL + Math.sign(level.x) - 3 * Math.sign(level.y);
    return direction === (this.direction?.step ?? NEUTRAL) ? undefined : direction;
  }

  /** Works back from the newest token, so that each step is found as late as possible. */
  private match(sequence: Sequence, now: number): Token[] | undefined {
    const { steps, window = Infinity, gap = Infinity, strays = 2 } = sequence;
    const found: Token[] = [];
    const skipped: Token[] = [];
    for (let index = this.history.length - 1; index >= 0 && found.length < steps.length; index--) {
      const token = this.history[index];
      const step = steps[steps.length - 1 - found.length];
      const later = found.at(-1);
      if (token.step !== (this.isFacingLeft && isDirection(step) ? mirror(step) : step)) {
        if (!later) return undefined;
        skipped.push(token);
        continue;
      }
      const isLate = now - token.until >= window || (later && later.time - token.until >= gap);
      if (isLate || token.usedBy >= steps.length) return undefined;
      found.push(token);
    }
    if (found.length < steps.length) return undefined;
    const isSpoiled = steps.some(isDirection)
      ? skipped.filter(({ step }) => isDirection(step) && step !== NEUTRAL).length > strays
      : skipped.some((token) => isWrongKey(token, found));
    return isSpoiled ? undefined : found;
  }
}

/** A key that is bound to two actions presses both at one instant, and is no wrong key. */
function isWrongKey({ step, time }: Token, found: readonly Token[]): boolean {
  if (isDirection(step)) return false;
  return found.some((right) => right.step === step) || !found.some((right) => right.time === time);
}
