import type { ActionEvent, Reading, Vector } from '../events/events.js';
import { withReading } from '../interactions/pressed-actions.js';
import { ZERO, type NamedStatus } from './action-state.js';

const PRESSED = 1;
const JUST_PRESSED = 2;
const JUST_RELEASED = 4;
const JUST_CANCELLED = 8;

export const withMotion = (sum: Vector, { value, x = value, y = 0 }: Reading): Vector => ({
  x: sum.x + x,
  y: sum.y + y,
});

/** One action as the coming tick will show it. */
export class ActionTrack<A extends string> {
  /** The number of the last tick for which it had an event. */
  touchedFor = 0;
  /** The number of the tick that showed its last press. */
  private pressedFor = 0;
  /** Its latest event other than motion. */
  level: ActionEvent | undefined = undefined;
  private flags = 0;
  private delta: Vector = ZERO;
  /** A key has only a few statuses, so each is made once. By `flags`. */
  private readonly keyStatuses: NamedStatus<A>[] = [];

  constructor(readonly action: A) {}

  get isPressed(): boolean {
    return (this.flags & PRESSED) > 0;
  }

  get isAtRest(): boolean {
    const { level } = this;
    return !this.flags && !(level && ((level.x ?? level.value) || level.y));
  }

  /** `tick` is the one that will show the event. */
  apply(event: ActionEvent, tick = 0): void {
    this.touchedFor = tick;
    if (event.delta) {
      this.delta = withMotion(this.delta, event);
      return;
    }
    this.level = event;
    if (event.phase === 'press') {
      this.flags |= PRESSED | JUST_PRESSED;
      this.pressedFor = tick;
    } else if (event.phase === 'release') {
      this.flags = (this.flags & ~PRESSED) | JUST_RELEASED | (event.cancelled ? JUST_CANCELLED : 0);
    }
  }

  /** The `'hold'` of a pressed action, for `held` and for a controller's handlers. */
  holdAt(tick: number): ActionEvent<A> {
    const ticks = tick - this.pressedFor + 1;
    return withReading(
      { action: this.action, phase: 'hold' as const, value: 0, ticks },
      this.level!,
    );
  }

  /** Gives the tick's status, and forgets the edges and the motion. */
  take(): NamedStatus<A> {
    const { flags, level } = this;
    const isKey =
      level !== undefined &&
      level.x === undefined &&
      level.value === (flags & PRESSED) &&
      this.delta === ZERO;
    const status = isKey ? (this.keyStatuses[flags] ??= this.status()) : this.status();
    this.flags &= PRESSED;
    this.delta = ZERO;
    return status;
  }

  private status(): NamedStatus<A> {
    const { flags, level } = this;
    const value = level === undefined ? 0 : level.value;
    const x = level?.x ?? value;
    const y = level?.y ?? 0;
    return {
      action: this.action,
      pressed: (flags & PRESSED) > 0,
      justPressed: (flags & JUST_PRESSED) > 0,
      justReleased: (flags & JUST_RELEASED) > 0,
      justCancelled: (flags & JUST_CANCELLED) > 0,
      value,
      vector: x || y ? { x, y } : ZERO,
      delta: this.delta,
    };
  }
}
