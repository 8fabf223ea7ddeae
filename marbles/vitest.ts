/**
 * Matchers for vitest.
 * @module marblepad/marbles/vitest
 */

import type {} from 'vitest';
import { inMemory, type Recording, type TimedEvent } from '../src/core/events/recording.js';
import type { Simulation, SimulationOrPipeline } from '../src/game/game.js';
import { findNondeterminism } from './assert-deterministic.js';
import { firstDifference } from './content.js';
import { compare, type CompareOptions } from './diagram/compare.js';
import { drawnHeaderOf } from './diagram/header.js';
import { parseSyntax, type Diagram } from './diagram/syntax.js';
import { recordingOf, type Replayable, type ReplayOutcome } from './run-replay.js';
import { whyNotReplayed, type MatcherContext, type ToReplayOptions } from './suite/to-replay.js';

export type { ToReplayOptions };

declare module 'vitest' {
  interface Matchers {
    /** For a recording, its bytes, or what `runReplay` gives. A recording's duration and header are checked if they are drawn. */
    toMatchDiagram(diagram: string, options?: CompareOptions): void;
    /**
     * For a tape's path, its bytes or a recording: the game does not throw, and every checksum agrees.
     * Await it. Given a path, `vitest -u` renews the checksums.
     */
    toReplay<Event, Frame, State>(
      game: Simulation<Event, Frame, State>,
      options?: ToReplayOptions<NoInfer<State>>,
    ): Promise<void>;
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
    'toMatchDiagram takes a recording, its bytes, the result of runReplay, or a list of { time, event }.',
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
    given: Replayable<unknown> | ReplayOutcome<unknown, unknown> | readonly TimedEvent<unknown>[],
    text: string,
    options?: CompareOptions,
  ): Verdict {
    const diagram = parseSyntax(text);
    const actual = ArrayBuffer.isView(given)
      ? inMemory(recordingOf(given))
      : ((given as Partial<ReplayOutcome<unknown, unknown>> | undefined)?.outputs ??
        (given as Recording<unknown> | readonly TimedEvent<unknown>[]));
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

  async toReplay<Event, Frame, State>(
    this: unknown,
    actual: string | URL | Replayable<Event>,
    game: Simulation<Event, Frame, State>,
    options: ToReplayOptions<State> = {},
  ): Promise<Verdict> {
    const context = this as MatcherContext;
    const failure = whyNotReplayed(context, actual, game, options);
    // If the test forgets to await it, the run must not end before a failure is seen.
    if (context.task) (context.task.promises ??= []).push(Promise.allSettled([failure]));
    return verdict(await failure, 'Expected the tape not to replay.');
  },

  toReplayDeterministically<Event, Frame, State>(
    actual: Replayable<Event>,
    simulation: SimulationOrPipeline<Event, Frame, State>,
  ): Verdict {
    return verdict(findNondeterminism(actual, simulation), 'Expected two replays to differ.');
  },
};
