import { isDeepStrictEqual } from 'node:util';
import type { AnyEvent } from '../../core/events/events.js';
import { Cursor, type StreamedRecording, type TimedEvent } from '../../core/events/recording.js';
import { printable, quote } from '../../core/support/result.js';
import { eventJson } from '../../tape/event-json.js';
import { toHex } from '../../tape/hex.js';
import { countFlag, FPS_OPTION, type CliCommand } from './command.js';
import { openFile } from './files.js';
import { printResult } from './progress.js';
import { clockTime } from './summary.js';

type Timed = TimedEvent<AnyEvent>;

function headerDifferences(
  a: StreamedRecording<AnyEvent>,
  b: StreamedRecording<AnyEvent>,
): string[] {
  const lines: string[] = [];
  const compare = (name: string, left: unknown, right: unknown): void => {
    if (!isDeepStrictEqual(left, right))
      lines.push(`${name}: ${quote(left)} against ${quote(right)}`);
  };
  compare('startup', toHex(a.startup), toHex(b.startup));
  for (const name of ['duration', 'fps', 'notes', 'actions', 'incomplete'] as const)
    compare(name, a[name], b[name]);
  const [left, right] = [new Cursor(a.checksums ?? []), new Cursor(b.checksums ?? [])];
  while (left.coming && isDeepStrictEqual(left.coming, right.coming))
    for (const side of [left, right]) side.take();
  compare('first differing checksum', left.coming, right.coming);
  return lines;
}

/** Events are flat, and this is many times quicker than a deep comparison. */
function isSame({ event: a }: Timed, { event: b }: Timed): boolean {
  for (const key in a) if (!Object.is(a[key as never], b[key as never])) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/** Both lists are in the order of time, so one pass lines them up. */
function* eventDifferences(
  left: Cursor<Timed>,
  right: Cursor<Timed>,
): Generator<[sign: string, Timed]> {
  const restOfInstant = (side: Cursor<Timed>, time: number): Timed[] => {
    const events: Timed[] = [];
    while (side.coming?.time === time) events.push(side.take());
    return events;
  };
  while (left.coming || right.coming) {
    if (left.coming?.time === right.coming?.time && isSame(left.coming!, right.coming!)) {
      left.take();
      right.take();
      continue;
    }
    const time = Math.min(left.coming?.time ?? Infinity, right.coming?.time ?? Infinity);
    const [gone, added] = [restOfInstant(left, time), restOfInstant(right, time)];
    while (gone.length > 0 && added.length > 0 && isSame(gone.at(-1)!, added.at(-1)!)) {
      gone.pop();
      added.pop();
    }
    for (const timed of gone) yield ['-', timed];
    for (const timed of added) yield ['+', timed];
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
    const [a, b] = paths.map((path) => openFile(path, flags).recording);
    const lines = headerDifferences(a, b);
    let count = 0;
    for (const [sign, { time, event }] of eventDifferences(
      new Cursor(a.events),
      new Cursor(b.events),
    )) {
      if (++count <= limit)
        lines.push(`${sign} ${clockTime(time)}  ${printable(eventJson(event))}`);
    }
    if (count > limit) lines.push(`and ${count - limit} more events`);
    printResult(lines.length > 0 ? lines.join('\n') : 'The recordings are the same.');
    return lines.length > 0 ? 1 : 0;
  },
};
