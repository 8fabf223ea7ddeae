import { Subscription, type SchedulerLike } from 'rxjs';
import type { Link } from '../types.js';
import { messagesOf } from './link-io.js';

const REPEAT_MS = 100;
/** In repeats. The other side is given up after 5 s of silence, or after a minute in all. */
const MAX_SILENCE = 50;
const MAX_REPEATS = 600;

/** What is left to deliver on a link, once the subscription that used it has ended. */
export interface Debt {
  readonly isPaid: boolean;
  /** Returns whether the message was for it. It should answer, since the scheduler may have stopped. */
  receive(message: Uint8Array): boolean;
  /** Called at once, and ten times a second. */
  repeat?(): void;
}

/** Keeps listening to a link until a debt is paid, the link ends or the other side stays silent. */
export function linger(link: Link, scheduler: SchedulerLike, debt: Debt): void {
  if (debt.isPaid) return;
  const all = new Subscription();
  let [repeats, heardAt] = [0, 0];
  const repeat = (): void => {
    if (!all.closed) debt.repeat?.();
    if (debt.isPaid || repeats++ >= Math.min(heardAt + MAX_SILENCE, MAX_REPEATS)) all.unsubscribe();
    if (!all.closed) all.add(scheduler.schedule(repeat, REPEAT_MS));
  };
  const next = (message: Uint8Array): void => {
    if (!all.closed && debt.receive(message)) heardAt = repeats;
    if (debt.isPaid) all.unsubscribe();
  };
  all.add(messagesOf(link).subscribe({ next, complete: () => all.unsubscribe() }));
  repeat();
}
