// Before format version 3, a bare stick had no dead zone, and `assignPlayers` gave a lost seat to
// the first pad that came and seated a remapper's copy of a pad. The pipeline of a replay is today's
// code, so each pad event of such a recording carries the rules that it was played under.

import { isPad } from '../controls/controls.js';
import type { RawInput } from './events.js';
import type { Listed, StreamedRecording, TimedEvent } from './recording.js';

/** The `rules` of a recording from before format version 3. `deterministic` also goes by them. */
export const OLD_RULES = 2;

/** Whether the old rules and today's can treat the event differently. */
const dependsOnRules = (event: unknown): event is RawInput =>
  isPad((event as Partial<RawInput> | undefined)?.device ?? 'game');

export const underOldRules = <T>(event: T): T =>
  dependsOnRules(event) ? { ...event, rules: OLD_RULES } : event;

/** A recording's events as a pipeline must get them. */
export function eventsAsPlayed<T>({
  events,
  rules,
}: Pick<StreamedRecording<T>, 'events' | 'rules'>): Listed<TimedEvent<T>> {
  if (rules !== OLD_RULES) return events;
  return {
    length: events.length,
    *[Symbol.iterator](): Generator<TimedEvent<T>> {
      for (const { time, event } of events) yield { time, event: underOldRules(event) };
    },
  };
}
