import { Observable, Subscriber, type Observer, type Subscription, type UnaryFunction } from 'rxjs';

/**
 * A stream that calls `onThrow` at once when a subscriber's `next` throws, or an error reaches a subscriber
 * with no handler for it, also behind `pipe`. RxJS would only throw these later, from a timer.
 */
export class GuardedStream<T> extends Observable<T> {
  constructor(
    source: Observable<T>,
    private readonly onThrow: (error: unknown) => void,
  ) {
    super((subscriber) => source.subscribe(subscriber));
  }

  override pipe(...operators: UnaryFunction<never, unknown>[]): never {
    const piped: unknown = super.pipe(...(operators as []));
    // Anything else, such as a connectable, has members that a wrapper would hide.
    const isPlain = piped instanceof Observable && piped.constructor === Observable;
    return (isPlain ? new GuardedStream(piped, this.onThrow) : piped) as never;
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
      error: observer.error?.bind(observer) ?? this.onThrow,
      complete: observer.complete?.bind(observer),
    });
  }
}
