import { Subscription } from 'rxjs';
import type { Phase } from '../core/events/events.js';

interface Entry<Handler> {
  readonly handle: Handler;
  readonly phase: Phase | undefined;
  /** The list's `count` before it was added. */
  readonly serial: number;
  isOn: boolean;
  /** A removed entry keeps it, for a loop that stands there. */
  next: Entry<Handler> | undefined;
}

/**
 * Handlers in the order of their adding, as a linked list, which has fewer objects to fetch than an
 * array. They may come and go during a loop: it skips those that are not `isOn`, and ends at the
 * `count` that it started with.
 */
export class HandlerList<Handler> {
  next: Entry<Handler> | undefined = undefined;
  /** How many have ever been added. */
  count = 0;

  add(handle: Handler, phase?: Phase): Subscription {
    const entry = { handle, phase, serial: this.count++, isOn: true, next: undefined };
    this.replace(undefined, entry);
    return new Subscription(() => {
      entry.isOn = false;
      this.replace(entry, entry.next);
    });
  }

  /** Points the link that leads to `from` at `to`. */
  private replace(from: Entry<Handler> | undefined, to: Entry<Handler> | undefined): void {
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    let before: Pick<Entry<Handler>, 'next'> = this;
    while (before.next !== from) before = before.next!;
    before.next = to;
  }
}
