import type { ActionValue } from '../events/events.js';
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

  emit(event: ActionValue<A>): void {
    this.out.next(event);
  }

  emitKey(value: number): void {
    this.out.next(value ? this.down : this.up);
  }
}
