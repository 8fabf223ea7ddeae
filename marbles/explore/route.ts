// The ways that a search knows form a tree. Each play adds a leg, which starts at a waypoint of another.

import type { Recording, RecordingHeader } from '../../src/core/events/recording.js';
import type { Controls } from './controls.js';
import type { Guide } from './guide.js';
import { Hands } from './hands.js';
import type { Style } from './random-play.js';
import type { Timed } from './types.js';

/** A root of the tree: the game's start, or that of a tape. */
export interface Origin {
  readonly header: RecordingHeader;
  /** Other startup data is another level, whose places are its own. */
  readonly level: number;
  readonly controls: Controls;
  readonly guide?: Guide;
}

export interface Leg {
  readonly origin: Origin;
  /** Undefined at a root. */
  readonly start: Waypoint | undefined;
  /** What was held at its start. */
  readonly held: readonly Timed[];
  readonly events: Timed[];
  /** The presses by which players took seats. */
  joins?: Timed[];
  /** The nearest earlier leg that has anything which `lastingEvents` gives. */
  readonly lastingBefore: Waypoint | undefined;
  readonly style: Style | undefined;
  /** In ms, how far the guide's tape is ahead of this run. */
  readonly lead: number;
}

/** Just after a tick, when `count` of the leg's events have been played. */
export interface Waypoint {
  readonly leg: Leg;
  readonly count: number;
  readonly tick: number;
  readonly time: number;
}

/** The waypoints from after `base`, or from the root, down to `last`. */
export function chainTo(last: Waypoint, base?: Waypoint): Waypoint[] {
  const chain: Waypoint[] = [];
  for (let at: Waypoint | undefined = last; at && at !== base; at = at.leg.start) chain.push(at);
  return chain.reverse();
}

/** Adds to `events` those from `base`, or from the start, to `last`. */
export function eventsTo(last: Waypoint, base?: Waypoint, events: Timed[] = []): Timed[] {
  for (const { leg, count } of chainTo(last, base))
    for (let index = 0; index < count; index++) events.push(leg.events[index]);
  return events;
}

export function handsAt({ leg, count }: Pick<Waypoint, 'leg' | 'count'>): Hands {
  const hands = new Hands(leg.held);
  for (let index = 0; index < count; index++) hands.track(leg.events[index]);
  return hands;
}

export const recordingTo = (waypoint: Waypoint): Recording<Timed['event']> => ({
  ...waypoint.leg.origin.header,
  duration: Math.ceil(waypoint.time),
  events: eventsTo(waypoint),
});

/** The root of an origin. `events` set a controller up, and come before any play. */
export function rootOf(origin: Origin, events: Timed[]): Waypoint {
  const leg = {
    origin,
    start: undefined,
    held: [],
    events,
    lastingBefore: undefined,
    style: undefined,
    lead: 0,
  };
  return { leg, count: events.length, tick: 0, time: 0 };
}
