import { isPosition } from '../src/core/controls/control-kind.js';
import type { AnyEvent } from '../src/core/events/events.js';
import { laneNameOf, type Fields } from '../src/core/events/lane-name.js';
import { checkRecording, inMemory, type Recording } from '../src/core/events/recording.js';
import { printable } from '../src/core/support/result.js';
import { toHex } from '../src/tape/hex.js';
import { eventKindOf, isPressedAfter } from './diagram/lane-events.js';
import { laneLabel, layOut, type Row } from './diagram/layout.js';
import { Legend } from './diagram/legend.js';

const MAX_EVENTS = 2000;

const tooLong = (): RangeError =>
  new RangeError('The recording is too long for a diagram. Shrink it first.');

function byInstant(events: Recording<Fields>['events']): Map<number, Fields[]> {
  const instants = new Map<number, Fields[]>();
  for (const { time, event } of events) {
    if (!instants.has(time)) instants.set(time, []);
    instants.get(time)!.push(event);
  }
  return instants;
}

/** A device called `layer` would read as a layer's lane, so its events go on a lane of their own. */
const safeLaneOf = (event: Fields): string =>
  (event.device as string) === 'layer' || event.device?.startsWith('layer.')
    ? `_${laneNameOf(event)}`
    : laneNameOf(event);

const isDownAfter = (event: Fields, isPressed: boolean): boolean =>
  event.phase ? isPressed : !!event.value && !event.delta && !isPosition(event.control ?? '');

/**
 * Draws a short recording as a diagram, which `parseDiagram` turns back into the same recording.
 * It throws above 2,000 events or about 700 distinct values: `shrink` such a recording first.
 */
export function printDiagram(recording: Recording<AnyEvent>): string {
  checkRecording(recording);
  if (recording.events.length > MAX_EVENTS) throw tooLong();
  const whole = inMemory(recording);
  // `parseDiagram` reads every lane as one kind, and would give other events back.
  if (new Set(whole.events.map(({ event }) => eventKindOf(event))).size > 1)
    throw new TypeError(
      'A diagram holds raw input, action values or action events, but the recording mixes them.',
    );
  return drawDiagram(whole, []);
}

/** `otherRows` are lanes that hold no events, such as a layer's. */
export function drawDiagram(recording: Recording<AnyEvent>, otherRows: readonly Row[]): string {
  const { startup, duration, events, ...header } = recording;
  if (events.length > MAX_EVENTS) throw tooLong();
  const names = [...new Set(events.map(({ event }) => safeLaneOf(event)))];
  const marks = names.map((): Row['marks'][number][] => []);
  const pressed = names.map(() => false);
  const legend = new Legend();
  for (const [time, instant] of byInstant(events)) {
    // Within a slot, lanes go from top to bottom. An event that goes against that takes the next.
    const nextSlots = names.map(() => 0);
    let slot = -1;
    let previousLane = Infinity;
    for (const event of instant) {
      const lane = names.indexOf(safeLaneOf(event));
      if (lane <= previousLane) slot++;
      previousLane = lane;
      const symbol = legend.symbolFor(names[lane], event, pressed[lane]);
      if (!symbol) throw tooLong();
      pressed[lane] = isPressedAfter(event, pressed[lane]);
      const padded = '.'.repeat(slot - nextSlots[lane]) + symbol;
      marks[lane].push({ time, symbol: padded, isDown: isDownAfter(event, pressed[lane]) });
      nextSlots[lane] = slot + 1;
    }
  }
  const end = { time: Math.max(duration, events.at(-1)?.time ?? 0), symbol: '|' };
  const rows = names
    .map((name, lane): Row => ({ label: laneLabel(name), marks: marks[lane] }))
    .concat(otherRows)
    .map((row) => ({ ...row, marks: [...row.marks, end] }));
  return [
    ...layOut(rows.length > 0 ? rows : [{ label: 'tick', marks: [end] }]),
    ...legend.lines(),
    ...(startup.length > 0 ? [`startup = ${toHex(startup)}`] : []),
    ...(Object.keys(header).length > 0 ? [`header = ${printable(JSON.stringify(header))}`] : []),
  ].join('\n');
}
