import { Observable, Subscriber, tap } from 'rxjs';
import { Holdings } from '../src/core/events/holdings.js';
import { Broadcast } from '../src/streams/broadcast.js';
import { Stage } from '../src/streams/stage.js';

/** One subscription to the source, lasting while anyone listens. */
class Connection<T> {
  private readonly holdings = new Holdings<T>();
  private readonly subscribers = new Broadcast<T>();
  private readonly stage = new Stage<T>(new Subscriber<T>(this.subscribers));
  private isStarted = false;
  private isEnded = false;

  constructor(private readonly source: Observable<T>) {}

  get isOpen(): boolean {
    return !this.isEnded && !this.stage.out.closed;
  }

  join(subscriber: Subscriber<T>): void {
    const { holdings, stage, subscribers } = this;
    subscribers.stream.subscribe(subscriber);
    subscriber.add(() => {
      if (!subscribers.isObserved) stage.out.unsubscribe();
    });
    if (this.isStarted) {
      const held = holdings.held();
      stage.runNow(() => held.forEach((event) => subscriber.next(event)));
      return;
    }
    this.isStarted = true;
    const relay = (event: T): void => {
      holdings.track(event);
      subscribers.next(event);
    };
    // Marked before anyone hears of it, so that a subscriber who retries gets a new connection.
    const end = (): void => {
      this.isEnded = true;
    };
    stage.listen(this.source.pipe(tap({ error: end, complete: end })), relay);
  }
}

/**
 * Shares one subscription among many subscribers, who all see events in one order. A late
 * subscriber is first told what is held and connected, and gets no press that has already ended.
 *
 * ```text
 * source   -p-r-p---r-
 * late            ^
 *                 p-r-
 * ```
 */
export function shareInput(): <T>(source: Observable<T>) => Observable<T> {
  return <T>(source: Observable<T>) => {
    let connection: Connection<T> | undefined;
    return new Observable<T>((subscriber) => {
      if (!connection?.isOpen) connection = new Connection(source);
      connection.join(subscriber);
    });
  };
}
