import { Observable, type Subscriber } from 'rxjs';

/** A bare `Subject`. RxJS's own allocates a closure and an iterator for each emission. */
export class Broadcast<T> {
  private subscribers: readonly Subscriber<T>[] = [];

  readonly stream = new Observable<T>((subscriber) => {
    this.subscribers = [...this.subscribers, subscriber];
    return (): void => {
      this.subscribers = this.subscribers.filter((other) => other !== subscriber);
    };
  });

  get isObserved(): boolean {
    return this.subscribers.length > 0;
  }

  next(value: T): void {
    const { subscribers } = this;
    for (let index = 0; index < subscribers.length; index++) subscribers[index].next(value);
  }

  error(error: unknown): void {
    for (const subscriber of this.subscribers) subscriber.error(error);
  }

  complete(): void {
    for (const subscriber of this.subscribers) subscriber.complete();
  }
}
