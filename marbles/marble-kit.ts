import type { Observable } from 'rxjs';
import type { TestScheduler } from 'rxjs/testing';
import type { ActionState } from '../src/core/frames/action-state.js';
import type { ActionEvent, ActionValue, AnyEvent, RawInput } from '../src/core/events/events.js';
import type { PlayerEvent } from '../src/core/players/seats.js';
import { diagramSource, type DiagramSource } from './diagram-source.js';
import { compare, type CompareOptions } from './diagram/compare.js';
import type { DiagramKind } from './diagram/lane-events.js';
import { parseSyntax } from './diagram/syntax.js';
import { checkRunning, OpenExpectations } from './test-guards.js';
import { watch } from './watch.js';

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
    source: Observable<AnyEvent | ActionState | PlayerEvent>,
    subscription?: string,
  ): { toBe(diagram: string, options?: CompareOptions): void };
}

/** Adds the kit to a `TestScheduler` of your own. Its helpers work inside `run`, and throw elsewhere. */
export function marbleKit(scheduler: TestScheduler): MarbleKit {
  const checks: (() => string | undefined)[] = [];
  const expectations = new OpenExpectations(scheduler);
  let lastFrame = 0;
  let flushes = 0;
  const flush = scheduler.flush.bind(scheduler);
  scheduler.flush = (): void => {
    flush();
    flushes++;
    const failures = checks.splice(0).flatMap((check) => check() ?? []);
    if (failures.length > 0) throw new Error(failures.join('\n\n'));
    expectations.checkNoneIsOpen();
  };

  const sourceOf =
    (kind: DiagramKind) =>
    <T>(text: string): DiagramSource<T> => {
      checkRunning(scheduler, kind);
      const diagram = parseSyntax(text);
      lastFrame = Math.max(lastFrame, diagram.length);
      const earlierFlushes = flushes;
      return diagramSource<T>(diagram, kind, scheduler, () => flushes > earlierFlushes);
    };

  return {
    raw: sourceOf('raw'),
    values: sourceOf('values'),
    actions: sourceOf('actions'),
    expectLanes(source, subscription): ReturnType<MarbleKit['expectLanes']> {
      checkRunning(scheduler, 'expectLanes');
      return expectations.track('expectLanes', {
        toBe(text: string, options?: CompareOptions): void {
          const diagram = parseSyntax(text);
          lastFrame = Math.max(lastFrame, diagram.length);
          const observed = watch(source, subscription, scheduler, () => lastFrame);
          checks.push(() => compare(diagram, observed, options));
        },
      });
    },
  };
}
