import type { Level } from '../bindings/shaping.js';
import type { ActionValue, CancelReason, Mutable } from '../events/events.js';
import { MappedAction } from './mapped-action.js';

export interface Output<A extends string> {
  next(value: ActionValue<A>): void;
}

/** An action of `bind`, which emits its values. */
export class ValueAction<A extends string> extends MappedAction<A> {
  /** Events are immutable, so the two that a key causes are cached. */
  private readonly up: ActionValue<A>;
  private readonly down: ActionValue<A>;

  constructor(
    name: A,
    private readonly out: Output<A>,
  ) {
    super(name);
    this.up = { action: name, value: 0 };
    this.down = { action: name, value: 1 };
  }

  emit(level: Level, cancelled: CancelReason | undefined, delta?: true): void {
    const { name: action } = this;
    const value = level.value + 0;
    const event: Mutable<ActionValue<A>> = level.planar
      ? { action, value, x: level.x + 0, y: level.y + 0 }
      : { action, value };
    if (delta) event.delta = delta;
    if (cancelled) event.cancelled = cancelled;
    this.out.next(event);
  }

  emitKey(value: number): void {
    this.out.next(value ? this.down : this.up);
  }
}
