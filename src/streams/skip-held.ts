import { filter, type MonoTypeOperatorFunction, Observable } from 'rxjs';

/** Drops what a source emits as it is subscribed to, which is what was already held. */
export const skipHeld =
  <T>(): MonoTypeOperatorFunction<T> =>
  (source) =>
    new Observable((subscriber) => {
      let isSubscribed = false;
      source.pipe(filter(() => isSubscribed)).subscribe(subscriber);
      isSubscribed = true;
    });
