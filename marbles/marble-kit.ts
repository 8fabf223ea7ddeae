import { Subscription, type Observable } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import type { ActionState } from '../src/core/frames/action-state.js';
import type { ActionEvent, ActionValue, AnyEvent, RawInput } from '../src/core/events/events.js';
import type { TimedEvent } from '../src/core/events/recording.js';
import { diagramSource, type DiagramSource } from './diagram-source.js';
import { compare, type CompareOptions, type Observed } from './diagram/compare.js';
import type { DiagramKind } from './diagram/lane-events.js';
import { parseSyntax } from './diagram/syntax.js';

/** Sources give way to the timers of their instant, as live input does and `hot` does not. */
export interface MarbleKit {
  /** Raw input, a lane for each control. */
  raw(diagram: string): DiagramSource<RawInput>;
  /** Action values, as they come from `bind`. */
  values<A extends string = string>(diagram: string): DiagramSource<ActionValue<A>>;
  /** Action events, as they come from `threshold`. */
  actions<A extends string = string>(diagram: string): DiagramSource<ActionEvent<A>>;
  /**
   * Checks a stream against a diagram when the scheduler is flushed. States are drawn as their
   * events. `subscription` is an RxJS subscription marble, such as `'--^---!'`.
   */
  expectLanes(
    source: Observable<AnyEvent | ActionState>,
    subscription?: string,
  ): { toBe(diagram: string, options?: CompareOptions): void };
}

/** How long past the last frame drawn a stream is watched. Without a limit, `ticks` would never end. */
const OVERRUN_MS = 60_000;

/** Adds the kit to a `TestScheduler` of your own. Call it inside `run`, beside `hot` and `cold`. */
export function marbleKit(scheduler: TestScheduler): MarbleKit {
  const checks: (() => string | undefined)[] = [];
  let lastFrame = 0;
  const flush = scheduler.flush.bind(scheduler);
  scheduler.flush = (): void => {
    flush();
    const failures = checks.splice(0).flatMap((check) => check() ?? []);
    if (failures.length > 0) throw new Error(failures.join('\n\n'));
  };

  const sourceOf =
    (kind: DiagramKind) =>
    <T>(text: string): DiagramSource<T> => {
      const diagram = parseSyntax(text);
      lastFrame = Math.max(lastFrame, diagram.length);
      return diagramSource<T>(diagram, kind, scheduler);
    };

  function observe(source: Observable<unknown>, marble: string | undefined): Observed {
    const { subscribedFrame, unsubscribedFrame } = TestScheduler.parseMarblesAsSubscriptions(
      marble ?? '^',
      true,
    );
    const observed: { events: TimedEvent<unknown>[]; end?: Observed['end'] } = { events: [] };
    const start = scheduler.now();
    const watching = new Subscription();
    const finish = (symbol: string, error?: unknown): void => {
      observed.end = { time: scheduler.now() - start, symbol, error };
      watching.unsubscribe();
    };
    const subscribe = (): void => {
      // By now the test has drawn all its diagrams.
      const stop = unsubscribedFrame < Infinity ? unsubscribedFrame : lastFrame + OVERRUN_MS;
      watching.add(
        scheduler.schedule(() => watching.unsubscribe(), start + stop - scheduler.now()),
      );
      watching.add(
        source.subscribe({
          next: (event) => observed.events.push({ time: scheduler.now() - start, event }),
          error: (error) => finish('#', error),
          complete: () => finish('|'),
        }),
      );
    };
    scheduler.schedule(subscribe, subscribedFrame < Infinity ? subscribedFrame : 0);
    return observed;
  }

  return {
    raw: sourceOf('raw'),
    values: sourceOf('values'),
    actions: sourceOf('actions'),
    expectLanes: (source, subscription) => ({
      toBe(text, options): void {
        const diagram = parseSyntax(text);
        lastFrame = Math.max(lastFrame, diagram.length);
        const observed = observe(source, subscription);
        checks.push(() => compare(diagram, observed, options));
      },
    }),
  };
}
