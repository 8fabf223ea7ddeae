import { isObservable, Observable, Subscriber, type Subscription } from 'rxjs';

/**
 * Extending `Subscriber` ties the subscription to the downstream one before the source starts,
 * which is the only way to stop a synchronous source, and skips RxJS's wrappers on every event.
 */
class StageSubscriber<T, Out> extends Subscriber<T> {
  constructor(
    private readonly stage: Stage<Out>,
    protected readonly onNext: (value: T) => void,
    private readonly onComplete: () => void,
  ) {
    super(stage.out);
  }

  override next(value: T): void {
    if (!this.isStopped) this.stage.run(this.onNext, value);
  }

  protected override _error(error: unknown): void {
    this.stage.run((cause) => this.stage.out.error(cause), error);
    this.unsubscribe();
  }

  protected override _complete(): void {
    this.stage.run(this.onComplete, undefined);
    this.unsubscribe();
  }
}

/** Hands values over even while the stage is busy. */
class DirectSubscriber<T, Out> extends StageSubscriber<T, Out> {
  override next(value: T): void {
    if (!this.isStopped) this.onNext(value);
  }
}

/**
 * One subscription of an operator. Whatever reaches it while it is busy is queued, so one
 * event finishes before the next begins, and an exception goes down the error channel.
 */
export class Stage<Out> {
  private isBusy = false;
  private readonly waiting: (() => void)[] = [];

  constructor(readonly out: Subscriber<Out>) {}

  /** Listens to the main source: by default the output completes with it. */
  listen<T>(
    source: Observable<T>,
    onNext: (value: T) => void,
    onComplete: () => void = (): void => this.out.complete(),
  ): Subscription {
    const subscriber = new StageSubscriber(this, onNext, onComplete);
    return subscriber.closed ? subscriber : source.subscribe(subscriber);
  }

  /** Listens to a stream whose values bypass the queue, such as one that the stage feeds. */
  listenAtOnce<T>(
    source: Observable<T>,
    onNext: (value: T) => void,
    onComplete: () => void,
  ): Subscription {
    return source.subscribe(new DirectSubscriber(this, onNext, onComplete));
  }

  /** Listens to a side stream, whose completion changes nothing. */
  follow<T>(source: Observable<T>, onNext: (value: T) => void): Subscription {
    return this.listen(source, onNext, () => undefined);
  }

  run<T>(handle: (value: T) => void, value: T): void {
    if (this.isBusy) return this.defer(handle, value);
    this.isBusy = true;
    try {
      handle(value);
      while (this.waiting.length > 0 && !this.out.closed) this.waiting.shift()?.();
    } catch (error) {
      this.out.error(error);
    }
    this.isBusy = false;
  }

  /** Runs `work` at once, even inside another event, and queues whatever it causes. */
  runNow(work: () => void): void {
    if (this.isBusy) work();
    else this.run(work, undefined);
  }

  /** Separate from `run`, which would otherwise allocate the closure's context for every event. */
  private defer<T>(handle: (value: T) => void, value: T): void {
    this.waiting.push(() => handle(value));
  }
}

export function staged<Out>(setUp: (stage: Stage<Out>) => void): Observable<Out> {
  return new Observable<Out>((out) => setUp(new Stage(out)));
}

/** Follows an argument that is either a value or a stream of values. */
export function followValue<T>(
  stage: Pick<Stage<unknown>, 'follow'>,
  given: T | Observable<T>,
  onValue: (value: T) => void,
): void {
  if (isObservable(given)) stage.follow(given, onValue);
  else onValue(given);
}
