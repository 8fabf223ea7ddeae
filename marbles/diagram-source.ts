import { Observable, Subject } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { OLD_RULES, underOldRules } from '../src/core/events/old-rules.js';
import { didYouMean } from '../src/core/support/nearest.js';
import { Playhead } from '../src/time/playhead.js';
import { drawnHeaderOf } from './diagram/header.js';
import type { DiagramKind } from './diagram/lane-events.js';
import { layerNamesOf, scriptOf, type Step } from './diagram/script.js';
import type { Diagram } from './diagram/syntax.js';
import { checkRunning } from './test-guards.js';

type SubscriptionLog = ReturnType<typeof TestScheduler.parseMarblesAsSubscriptions>;

/** A hot stream of a diagram's events, with the diagram's other lanes beside it. */
export interface DiagramSource<T> extends Observable<T> {
  /** The lane `tick`, counting from 1. */
  readonly tick$: Observable<number>;
  /** The lane `layer.NAME`, for a layer's `active`. */
  layer(name: string): Observable<boolean>;
  /** For RxJS's `expectSubscriptions`. */
  readonly subscriptions: SubscriptionLog[];
}

/** `wasFlushed` says whether a flush has already played the whole diagram. */
export function diagramSource<T>(
  diagram: Diagram,
  kind: DiagramKind,
  scheduler: TestScheduler,
  wasFlushed: () => boolean,
): DiagramSource<T> {
  const events = new Subject<T>();
  const tick$ = new Subject<number>();
  const layers = new Map(layerNamesOf(diagram).map((name) => [name, new Subject<boolean>()]));
  const subscriptions: SubscriptionLog[] = [];
  const isOld = drawnHeaderOf(diagram).rules === OLD_RULES;
  let tick = 0;

  new Playhead<Step>({ events: scriptOf(diagram, kind), duration: diagram.length }, scheduler, {
    next(step): void {
      if (step.type === 'event') events.next((isOld ? underOldRules(step.event) : step.event) as T);
      else if (step.type === 'tick') tick$.next(++tick);
      else layers.get(step.name)?.next(step.isActive);
    },
    end(): void {
      if (diagram.end?.symbol === '|') events.complete();
      // RxJS's marbles fail with this value.
      if (diagram.end?.symbol === '#') events.error('error');
    },
    error: (error): void => events.error(error),
  }).play();

  const source = new Observable<T>((subscriber) => {
    checkRunning(scheduler, 'A diagram');
    if (wasFlushed())
      throw new Error(
        'flush() has already played this diagram. Subscribe before it, or draw another.',
      );
    // RxJS does not export the class of its logs, and strict comparisons check it.
    const log = Object.assign(TestScheduler.parseMarblesAsSubscriptions('^'), {
      subscribedFrame: scheduler.now(),
    });
    subscriptions.push(log);
    subscriber.add(() => Object.assign(log, { unsubscribedFrame: scheduler.now() }));
    return events.subscribe(subscriber);
  });
  const layer = (name: string): Observable<boolean> => {
    const lane = layers.get(name);
    if (lane) return lane.asObservable();
    throw new RangeError(
      `The diagram has no lane "layer.${name}".${didYouMean(name, layers.keys())}`,
    );
  };
  return Object.assign(source, { tick$: tick$.asObservable(), layer, subscriptions });
}
