// The order of simultaneous events across lanes, checked once each lane matches.

import type { Fields } from '../../src/core/events/lane-name.js';
import type { TimedEvent } from '../../src/core/events/recording.js';
import { laneLabel } from './layout.js';
import type { Mark } from './syntax.js';

export type Timed = TimedEvent<Fields>;

export interface Difference {
  readonly time: number;
  readonly what: string;
}

const wrongOrder = (time: number, earlier: string, later: string): Difference => ({
  time,
  what: `in the order: expected ${laneLabel(earlier)} before ${laneLabel(later)}`,
});

export function orderDifference(
  expected: readonly string[],
  events: readonly Timed[],
  laneOf: (event: Fields) => string,
): Difference[] {
  const index = events.findIndex(({ event }, at) => laneOf(event) !== expected[at]);
  if (index < 0) return [];
  const { time, event } = events[index];
  return [wrongOrder(time, expected[index], laneOf(event))];
}

/** A dot in a group does nothing but give an order, so an instant that has one is checked in order. */
export function dottedOrderDifference(
  lanes: Map<string, [Mark[], Timed[]]>,
  events: readonly Timed[],
): Difference[] {
  const drawn = new Map<Timed, { lane: string; slot: number }>();
  const dotted = new Set<number>();
  for (const [lane, [marks, actual]] of lanes) {
    marks.forEach(({ time, slot }, index) => {
      const before = marks[index - 1] as Mark | undefined;
      if (slot > (before?.time === time ? before.slot + 1 : 0)) dotted.add(time);
      drawn.set(actual[index], { lane, slot });
    });
  }
  for (let index = 1; index < events.length; index++) {
    const { time } = events[index];
    if (!dotted.has(time) || events[index - 1].time !== time) continue;
    const [first, second] = [drawn.get(events[index - 1])!, drawn.get(events[index])!];
    if (second.slot < first.slot) return [wrongOrder(time, second.lane, first.lane)];
  }
  return [];
}
