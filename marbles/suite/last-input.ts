import type { AnyEvent } from '../../src/core/events/events.js';
import type { Fields } from '../../src/core/events/lane-name.js';
import type { TimedEvent } from '../../src/core/events/recording.js';
import {
  eventsBefore,
  eventWords,
  heldAfter,
  heldWords,
  isPlayersInput,
  rounded,
  withoutBookkeeping,
} from '../../src/game/input-words.js';
import { drawDiagram } from '../print-diagram.js';

/** How many of each kind of event are shown. A trembling stick would otherwise crowd out the presses. */
const MOST_SHOWN = { button: 8, analog: 3, other: 4 };
/** Input that is older than this is shown only if there is none since. */
const RECENT_MS = 5000;

type Kind = keyof typeof MOST_SHOWN;

function kindOf(event: Fields): Kind {
  if (!isPlayersInput(event)) return 'other';
  return event.x === undefined && (event.value === 0 || event.value === 1) ? 'button' : 'analog';
}

/** Two decimals keep the legend short, and the length that follows from them keeps a stick's entry plain. */
function simplified(event: Fields): AnyEvent {
  const { x, y = 0, value = 0 } = event;
  if (x === undefined) return { ...event, value: rounded(value) } as AnyEvent;
  const [nearX, nearY] = [rounded(x), rounded(y)];
  const length = value && Math.sqrt(nearX * nearX + nearY * nearY);
  return { ...event, x: nearX, y: nearY, value: length } as AnyEvent;
}

function* firstOf<T>(items: Iterable<T>, count: number): Generator<T> {
  let left = count;
  for (const item of items) {
    if (left-- === 0) return;
    yield item;
  }
}

function latestOf(events: Iterable<TimedEvent<Fields>>, time: number): TimedEvent<Fields>[] {
  const queues: Record<Kind, [number, TimedEvent<Fields>][]> = {
    button: [],
    analog: [],
    other: [],
  };
  let count = 0;
  for (const timed of withoutBookkeeping(events)) {
    const kind = kindOf(timed.event ?? {});
    if (queues[kind].push([count++, timed]) > MOST_SHOWN[kind]) queues[kind].shift();
  }
  const latest = Object.values(queues)
    .flat()
    .sort(([a], [b]) => a - b)
    .map(([, timed]) => timed);
  const recent = latest.filter((timed) => timed.time >= time - RECENT_MS);
  return recent.length > 0 ? recent : latest.slice(-2);
}

/** What was held at a tick and the input that led to it, which had seen `count` events by `time`. */
export function lastInput(
  all: Iterable<TimedEvent<unknown>>,
  count: number,
  time: number,
): string[] {
  const seen = (): Iterable<TimedEvent<Fields>> =>
    firstOf(all as Iterable<TimedEvent<Fields>>, count);
  const latest = latestOf(seen(), time);
  const drawn = latest.filter(({ event }) => isPlayersInput(event));
  const held = heldAfter(seen());
  const lines = [`Held: ${heldWords(held) || 'nothing'}`];
  if (drawn.length > 0) {
    const start = Math.max(drawn[0].time - 1, 0);
    const earlier = heldAfter(eventsBefore(seen(), drawn[0].time));
    const events = [...earlier.map((event) => ({ time: start, event })), ...drawn].map((timed) => ({
      time: timed.time - start,
      event: simplified(timed.event),
    }));
    const duration = Math.ceil(time) - start;
    const diagram = drawDiagram({ startup: new Uint8Array(), duration, events }, []);
    lines.push(`The last input, from ${start} ms to ${start + duration} ms:`);
    lines.push(...diagram.split('\n').map((line) => `  ${line}`));
  } else lines.push('There was no input before it.');
  for (const { time: at, event } of latest)
    if (!isPlayersInput(event)) lines.push(`At ${at} ms: ${eventWords(event)}`);
  return lines;
}
