/**
 * Matchers for vitest.
 * @module marblepad/marbles/vitest
 */

import type {} from 'vitest';
import type { Recording, TimedEvent } from '../src/core/events/recording.js';
import { compare, type CompareOptions } from './diagram/compare.js';
import { parseSyntax } from './diagram/syntax.js';
import { findNondeterminism, type Replayable, type SimulationOrPipeline } from './run-replay.js';

declare module 'vitest' {
  interface Matchers {
    /** For a recording, or the outputs of `runReplay`. A recording's duration is checked if `|` is drawn. */
    toMatchDiagram(diagram: string, options?: CompareOptions): void;
    /** For a recording, or the bytes of a file: two replays agree at every tick. */
    toReplayDeterministically<Event, Frame, State>(
      simulation: SimulationOrPipeline<Event, Frame, State>,
    ): void;
  }
}

interface Verdict {
  pass: boolean;
  message(): string;
}

const verdict = (failure: string | undefined, negated: string): Verdict => ({
  pass: failure === undefined,
  message: () => failure ?? negated,
});

/** Pass these to `expect.extend`. */
export const marbleMatchers = {
  toMatchDiagram(
    actual: Recording<unknown> | readonly TimedEvent<unknown>[],
    text: string,
    options?: CompareOptions,
  ): Verdict {
    const diagram = parseSyntax(text);
    const observed =
      'events' in actual
        ? { events: actual.events, end: diagram.end && { time: actual.duration, symbol: '|' } }
        : { events: actual };
    return verdict(
      compare(diagram, observed, options),
      'Expected the events not to match the diagram.',
    );
  },

  toReplayDeterministically<Event, Frame, State>(
    actual: Replayable<Event>,
    simulation: SimulationOrPipeline<Event, Frame, State>,
  ): Verdict {
    return verdict(findNondeterminism(actual, simulation), 'Expected two replays to differ.');
  },
};
