import type { ActionEvent, Mutable, Reading } from '../events/events.js';

export interface Pressed<A extends string, Data> {
  /** The action's latest level. */
  last: ActionEvent<A>;
  readonly data: Data;
}

/** Gives `event` the level of `reading`, without any mark of cancellation. */
export function withReading<T extends Mutable<Reading>>(event: T, { value, x, y }: Reading): T {
  event.value = value;
  if (x !== undefined) {
    event.x = x;
    event.y = y ?? 0;
  }
  return event;
}

/** The actions that are down, in the order of their presses, each with an operator's own data. */
export class PressedActions<A extends string, Data> {
  readonly all: Pressed<A, Data>[] = [];

  constructor(private readonly onPress: (press: ActionEvent<A>) => Data) {}

  /** Returns the entry that the event concerns, even one that it has just ended. */
  track(event: ActionEvent<A>): Pressed<A, Data> | undefined {
    if (event.delta) return undefined;
    const { all } = this;
    let index = 0;
    while (index < all.length && all[index].last.action !== event.action) index++;
    if (index === all.length) {
      if (event.phase !== 'press') return undefined;
      all.push({ last: event, data: this.onPress(event) });
    }
    const entry = all[index];
    if (event.phase === 'release') all.splice(index, 1);
    else entry.last = event;
    return entry;
  }
}
