import { isObservable, type SchedulerLike } from 'rxjs';
import { check, described } from '../core/support/check.js';

export function checkScheduler(place: string, given: SchedulerLike): void {
  if (typeof given?.now === 'function' && typeof given.schedule === 'function') return;
  check(false, `${place}: the scheduler`, "the game's clock", described(given));
}

/** A browser's own `Observable` is refused too, since its `subscribe` returns no subscription. */
export function checkStream(place: string, given: unknown): void {
  if (!isObservable(given)) check(false, place, 'an RxJS Observable', described(given));
}
