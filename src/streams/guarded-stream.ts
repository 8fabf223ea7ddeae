import { Observable, Subscriber, type Observer, type Subscription } from 'rxjs';

/** A stream that hears at once when a subscriber's `next` throws. RxJS would only throw it later, from a timer. */
export class GuardedStream<T> extends Observable<T> {
  constructor(
    source: Observable<T>,
    private readonly onThrow: (error: unknown) => void,
  ) {
    super((subscriber) => source.subscribe(subscriber));
  }

  override subscribe(
    given?: Partial<Observer<T>> | ((value: T) => void) | null,
    error?: ((error: unknown) => void) | null,
    complete?: (() => void) | null,
  ): Subscription {
    // An operator, which sends its exceptions down the error channel.
    if (given instanceof Subscriber) return super.subscribe(given as Observer<T>);
    const observer = given && typeof given === 'object' ? given : { next: given, error, complete };
    return super.subscribe({
      next: (value) => {
        try {
          observer.next?.(value);
        } catch (thrown) {
          this.onThrow(thrown);
        }
      },
      error: observer.error?.bind(observer),
      complete: observer.complete?.bind(observer),
    });
  }
}
