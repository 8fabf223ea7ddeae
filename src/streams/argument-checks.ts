import { isObservable, type SchedulerLike } from 'rxjs';
import { check } from '../core/support/check.js';

export function checkScheduler(place: string, given: SchedulerLike): void {
  check(typeof given?.now === 'function', `${place}: the scheduler`, "the game's clock", given);
}

/** A browser's own `Observable` is refused too, since its `subscribe` returns no subscription. */
export function checkStream(place: string, given: unknown): void {
  check(isObservable(given), place, 'an RxJS Observable', given);
}
