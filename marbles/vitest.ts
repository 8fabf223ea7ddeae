/**
 * Matchers for vitest.
 * @module marblepad/marbles/vitest
 */

import type {} from 'vitest';
import type { Recording, TimedEvent } from '../src/core/events/recording.js';
import type { SimulationOrPipeline } from '../src/game/game.js';
import { firstDifference } from './content.js';
import { compare, type CompareOptions } from './diagram/compare.js';
import { drawnHeaderOf } from './diagram/header.js';
import { parseSyntax, type Diagram } from './diagram/syntax.js';
import { findNondeterminism, type Replayable } from './run-replay.js';

declare module 'vitest' {
  interface Matchers {
    /** For a recording, or the outputs of `runReplay`. A recording's duration and header are checked if they are drawn. */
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

const isTimed = (item: unknown): boolean =>
  typeof (item as Partial<TimedEvent<unknown>> | null)?.time === 'number';

/** Throws for the wrong kind of thing, which `.not` would otherwise pass for being no match. */
function eventsOf(actual: unknown): TimedEvent<unknown>[] {
  const { events, duration } = (actual ?? {}) as Partial<Recording<unknown>>;
  const list: unknown = typeof duration === 'number' && events ? [...events] : actual;
  if (Array.isArray(list) && list.every(isTimed)) return list as TimedEvent<unknown>[];
  throw new TypeError(
    'toMatchDiagram takes a recording, or a list of { time, event } such as runReplay(…).outputs. For bytes, pass orThrow(decodeRecording(bytes)).',
  );
}

function headerDifference(diagram: Diagram, recording: Recording<unknown>): string | undefined {
  for (const [name, drawn] of Object.entries(drawnHeaderOf(diagram))) {
    const actual = recording[name as keyof Recording<unknown>];
    // A Buffer is as good as any other bytes.
    const path = firstDifference(
      drawn,
      name === 'startup' ? new Uint8Array(recording.startup) : actual,
      name,
    );
    if (path) return `The recording differs from the diagram in ${path}.`;
  }
  return undefined;
}

/** Pass these to `expect.extend`. */
export const marbleMatchers = {
  toMatchDiagram(
    actual: Recording<unknown> | readonly TimedEvent<unknown>[],
    text: string,
    options?: CompareOptions,
  ): Verdict {
    const diagram = parseSyntax(text);
    const events = eventsOf(actual);
    const recording = 'duration' in actual ? actual : undefined;
    if (diagram.end && (!recording || diagram.end.symbol === '#')) {
      const subject = recording ? 'A recording' : 'A list of outputs';
      throw new TypeError(`${subject} has no "${diagram.end.symbol}". Take it out of the diagram.`);
    }
    const end = recording && diagram.end && { time: recording.duration, symbol: '|' };
    return verdict(
      compare(diagram, { events, end }, options) ??
        (recording && headerDifference(diagram, recording)),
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
