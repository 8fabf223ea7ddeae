import { isDeepStrictEqual } from 'node:util';
import type { AnyEvent } from '../../core/events/events.js';
import type { Recording, TimedEvent } from '../../core/events/recording.js';
import { printable, quote } from '../../core/support/result.js';
import { eventJson } from '../../tape/event-json.js';
import { toHex } from '../../tape/hex.js';
import { countFlag, FPS_OPTION, type CliCommand } from './command.js';
import { readRecording } from './files.js';
import { clockTime } from './summary.js';

type Timed = TimedEvent<AnyEvent>;

function headerDifferences(a: Recording<AnyEvent>, b: Recording<AnyEvent>): string[] {
  const lines: string[] = [];
  const compare = (name: string, left: unknown, right: unknown): void => {
    if (!isDeepStrictEqual(left, right))
      lines.push(`${name}: ${quote(left)} against ${quote(right)}`);
  };
  compare('startup', toHex(a.startup), toHex(b.startup));
  for (const name of ['duration', 'fps', 'notes', 'actions', 'incomplete'] as const)
    compare(name, a[name], b[name]);
  const [left, right] = [a.checksums ?? [], b.checksums ?? []];
  const index = (left.length >= right.length ? left : right).findIndex(
    (_, at) => !isDeepStrictEqual(left[at], right[at]),
  );
  if (index >= 0) compare('first differing checksum', left[index], right[index]);
  return lines;
}

/** Both lists are in the order of time, so one pass lines them up. */
function* eventDifferences(
  left: readonly Timed[],
  right: readonly Timed[],
): Generator<[sign: string, Timed]> {
  const endOfInstant = (events: readonly Timed[], from: number, time: number): number => {
    while (events.at(from)?.time === time) from++;
    return from;
  };
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    const time = Math.min(left.at(i)?.time ?? Infinity, right.at(j)?.time ?? Infinity);
    const [nextI, nextJ] = [endOfInstant(left, i, time), endOfInstant(right, j, time)];
    let [endI, endJ] = [nextI, nextJ];
    while (i < endI && j < endJ && isDeepStrictEqual(left[i], right[j])) [i, j] = [i + 1, j + 1];
    while (i < endI && j < endJ && isDeepStrictEqual(left[endI - 1], right[endJ - 1]))
      [endI, endJ] = [endI - 1, endJ - 1];
    for (; i < endI; i++) yield ['-', left[i]];
    for (; j < endJ; j++) yield ['+', right[j]];
    [i, j] = [nextI, nextJ];
  }
}

export const diff: CliCommand = {
  operands: ['FILE', 'OTHER'],
  summary: 'Show how two recordings differ, whatever their formats',
  options: {
    limit: { type: 'string', value: 'N', help: 'the most events to show (default: 20)' },
    fps: FPS_OPTION,
  },
  run(paths, flags): number {
    const limit = countFlag(flags, 'limit', 0) ?? 20;
    const [a, b] = paths.map((path) => readRecording(path, flags).recording);
    const lines = headerDifferences(a, b);
    let count = 0;
    for (const [sign, { time, event }] of eventDifferences(a.events, b.events)) {
      if (++count <= limit)
        lines.push(`${sign} ${clockTime(time)}  ${printable(eventJson(event))}`);
    }
    if (count > limit) lines.push(`and ${count - limit} more events`);
    console.log(lines.length > 0 ? lines.join('\n') : 'The recordings are the same.');
    return lines.length > 0 ? 1 : 0;
  },
};
