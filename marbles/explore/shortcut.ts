// A pipeline cannot be copied, so a return has to run a new one. Most pipelines remember only what is
// held, their settings and seats, and the last second or two. For those, that is all that is replayed.

import { isButton, isPosition } from '../../src/core/controls/control-kind.js';
import { isTickCommand } from './director.js';
import { eventsTo, handsAt, type Leg, type Waypoint } from './route.js';
import type { Timed } from './types.js';

/** How far back a short warm-up goes, in ms. */
export interface Shortcut {
  readonly atLeast: number;
  /** For a control that has been held all the while. */
  readonly atMost: number;
  /** It starts at a multiple of this, so that ticks fall as they did. */
  readonly period: number;
}

/** From the cheapest: for bindings alone, for long presses too, and for taps and combos too. */
export const SHORTCUTS: readonly Shortcut[] = [
  { atLeast: 40, atMost: 40, period: 100 },
  { atLeast: 40, atMost: 30_000, period: 100 },
  { atLeast: 2000, atMost: 30_000, period: 1000 },
];

/** Commands, taped values and connections. */
const isLasting = (timed: Timed): boolean => timed.event.id !== undefined && !isTickCommand(timed);

/** The input that brings a new pipeline to a waypoint. Its clock starts at `start`. */
export interface WarmUp {
  readonly start: number;
  readonly events: Timed[];
}

export function newLeg(
  start: Waypoint,
  held: readonly Timed[],
  style: Leg['style'],
  lead: number,
): Leg {
  const { leg, count } = start;
  const hasLasting = !!leg.joins || leg.events.some((timed, at) => at < count && isLasting(timed));
  const lastingBefore = hasLasting ? start : leg.lastingBefore;
  return {
    origin: leg.origin,
    start,
    held: [...held],
    events: [],
    joins: undefined,
    lastingBefore,
    style,
    lead,
  };
}

/** What has an effect long after it is over, all at one time. A press that took a seat is a tap. */
function lastingEvents(last: Pick<Waypoint, 'leg' | 'count'>, time: number): Timed[] {
  const chain = [];
  for (let at: typeof last | undefined = last; at; at = at.leg.lastingBefore) chain.push(at);
  const events: Timed[] = [];
  for (const { leg, count } of chain.reverse())
    for (const timed of leg.events.slice(0, count)) {
      const { device, control, x } = timed.event;
      if (isLasting(timed)) events.push({ time, event: timed.event });
      else if (leg.joins?.includes(timed) && x === undefined && isButton(control))
        for (const value of [1, 0]) events.push({ time, event: { device, control, value } });
    }
  return events;
}

function startOf(base: Waypoint, { atLeast, atMost, period }: Shortcut): number {
  let earliest = base.time - atLeast;
  for (const { time, event } of atMost > atLeast ? handsAt(base).held : [])
    if (event.id === undefined && !isPosition(event.control))
      earliest = Math.min(earliest, Math.max(time, base.time - atMost));
  return Math.floor(earliest / period) * period;
}

/** Without a shortcut, it is all the input from the start. */
export function warmUpFor(base: Waypoint, shortcut: Shortcut | undefined): WarmUp {
  const start = shortcut ? startOf(base, shortcut) : 0;
  if (start <= 0) return { start: 0, events: eventsTo(base) };
  let first = base;
  while (first.leg.start && first.leg.start.time >= start) first = first.leg.start;
  const { leg } = first;
  let count = 0;
  while (count < first.count && leg.events[count].time < start) count++;
  const events = lastingEvents({ leg, count }, start);
  for (const { event } of handsAt({ leg, count }).held)
    if (event.id === undefined) events.push({ time: start, event });
  for (let index = count; index < first.count; index++) events.push(leg.events[index]);
  return { start, events: eventsTo(base, first, events) };
}
