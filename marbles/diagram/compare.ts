import { laneNameOf, type Fields } from '../../src/core/events/lane-name.js';
import type { TimedEvent } from '../../src/core/events/recording.js';
import { messageOf, printable, quote } from '../../src/core/support/result.js';
import { eventJson } from '../../src/tape/event-json.js';
import { isPressedAfter, splitLaneName } from './lane-events.js';
import { laneLabel, layOut, type Row } from './layout.js';
import { Legend } from './legend.js';
import { dottedOrderDifference, orderDifference, type Difference, type Timed } from './order.js';
import { matches } from './symbols.js';
import { diagramError, inOrder, type Diagram, type Mark } from './syntax.js';

/** What a stream did. */
export interface Observed {
  readonly events: readonly TimedEvent<unknown>[];
  readonly end?: { readonly time: number; readonly symbol: string; readonly error?: unknown };
}

export interface CompareOptions {
  /** Also checks the order of simultaneous events across lanes, top to bottom. Default: only where dots draw one. */
  readonly ordered?: boolean;
}

/** A state stands for its events, at the time of its tick. A change of seats is a lane such as `2:joined`. */
function flatten({ time, event }: TimedEvent<unknown>): Timed[] {
  const given = event as
    (Fields & { events?: Fields[]; type?: string; input?: Fields }) | null | undefined;
  if (Array.isArray(given?.events)) return given.events.map((inner) => ({ time, event: inner }));
  if (given?.action !== undefined || given?.control !== undefined) return [{ time, event: given }];
  if (given?.type && given.player !== undefined) {
    const { type, player, input = { ...given, action: type } } = given;
    return [{ time, event: { ...input, player } }];
  }
  throw new TypeError(
    `At ${time} ms came ${quote(event)}, which has no action or control to draw on a lane.`,
  );
}

function laneDifference([name, [marks, events]]: [string, [Mark[], Timed[]]]): Difference[] {
  for (let index = 0; index < Math.max(marks.length, events.length); index++) {
    const [mark, actual] = [marks.at(index), events.at(index)];
    if (mark && actual?.time === mark.time && matches(mark.meaning, actual.event)) continue;
    const time = Math.min(mark?.time ?? Infinity, actual?.time ?? Infinity);
    const expected = mark?.time === time ? `"${mark.symbol}"` : 'nothing';
    const got = actual?.time === time ? printable(eventJson(actual.event)) : 'nothing';
    return [{ time, what: `on ${laneLabel(name)}: expected ${expected}, got ${got}` }];
  }
  return [];
}

function endDifference({ end: expected }: Diagram, { end: actual }: Observed): Difference[] {
  if (expected?.time === actual?.time && expected?.symbol === actual?.symbol) return [];
  const time = Math.min(expected?.time ?? Infinity, actual?.time ?? Infinity);
  const describe = (end: Observed['end']): string =>
    end?.time !== time ? 'no end' : end.symbol === '|' ? 'completion' : 'an error';
  const cause =
    actual?.time === time && actual.symbol === '#' ? ` (${messageOf(actual.error)})` : '';
  const what = `at the end: expected ${describe(expected)}, got ${describe(actual)}${cause}`;
  return [{ time, what }];
}

const SEAT_LANES = ['joined', 'lost', 'reclaimed', 'left'];

/** Enough to show a difference in its context, however long the stream ran. */
const MARKS_AROUND = 30;

function draw(
  diagram: Diagram,
  lanes: Map<string, [Mark[], Timed[]]>,
  observed: Observed,
  time: number,
): string {
  const legend = new Legend(inOrder(diagram).map(({ mark }) => mark.symbol));
  const expectedRows: Row[] = [];
  const actualRows: Row[] = [];
  for (const [name, [marks, events]] of lanes) {
    const label = `  ${laneLabel(name)}`;
    let isPressed = false;
    const shown = events.slice(0, marks.length + MARKS_AROUND).map(({ time: at, event }, index) => {
      const mark = marks.at(index);
      const isExpected = mark && matches(mark.meaning, event);
      const symbol = isExpected ? mark.symbol : legend.symbolFor(name, event, isPressed);
      isPressed = isPressedAfter(event, isPressed);
      return { time: at, symbol: symbol ?? '?' };
    });
    expectedRows.push({ label, marks: [...marks, ...(diagram.end ? [diagram.end] : [])] });
    actualRows.push({ label, marks: [...shown, ...(observed.end ? [observed.end] : [])] });
  }
  const lines = layOut([...expectedRows, ...actualRows], time);
  const [expected, actual] = [lines.slice(0, lanes.size), lines.slice(lanes.size)];
  const notes = legend.lines().map((line) => `  ${line}`);
  return ['expected', ...expected, 'actual', ...actual, ...notes].join('\n');
}

/** Undefined if the stream did what the diagram draws; otherwise both, with the first difference. */
export function compare(
  diagram: Diagram,
  observed: Observed,
  options: CompareOptions = {},
): string | undefined {
  const { ordered, ...others } = options;
  // RxJS takes the symbols' values in this place. Ignored, they would let "x" match anything.
  for (const name of Object.keys(others)) {
    const advice =
      'The one option is "ordered". A symbol\'s value goes in a legend, such as "a = 0.6".';
    throw new RangeError(`${quote(name)} is not an option of a diagram's check. ${advice}`);
  }
  const events = observed.events.flatMap(flatten);
  const isRaw = events.some(({ event }) => event.control !== undefined);
  const nameOf = (lane: string): string => {
    const [, prefix = '', name] = /^(\d+:)?(.*)$/s.exec(lane)!;
    const isSeatLane = prefix && SEAT_LANES.includes(name);
    return isRaw && !isSeatLane ? prefix + laneNameOf(splitLaneName(name)) : lane;
  };
  const lanes = new Map<string, [Mark[], Timed[]]>();
  for (const { name, marks, spot } of diagram.lanes) {
    // "Space" and "keyboard.Space" are one lane.
    if (lanes.has(nameOf(name))) throw diagramError(spot, `${quote(nameOf(name))} has two lanes.`);
    lanes.set(nameOf(name), [marks, []]);
  }
  // A lane without a player's number matches the action of any player.
  const laneOf = (event: Fields): string =>
    event.action !== undefined && lanes.has(event.action) ? event.action : laneNameOf(event);
  for (const timed of events) {
    const name = laneOf(timed.event);
    if (!lanes.has(name)) lanes.set(name, [[], []]);
    lanes.get(name)![1].push(timed);
  }
  const differences = [...lanes].flatMap(laneDifference);
  if (differences.length === 0) differences.push(...dottedOrderDifference(lanes, events));
  if (ordered && differences.length === 0) {
    const expected = inOrder(diagram).map(({ lane }) => nameOf(lane.name));
    differences.push(...orderDifference(expected, events, laneOf));
  }
  differences.push(...endDifference(diagram, observed));
  const [first] = differences.sort((a, b) => a.time - b.time);
  if (!first) return undefined;
  return `The first difference is at ${first.time} ms, ${first.what}.\n\n${draw(diagram, lanes, observed, first.time)}`;
}
