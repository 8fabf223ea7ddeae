import { isDeepStrictEqual } from 'node:util';
import type { AnyEvent } from '../../core/events/events.js';
import {
  Cursor,
  type Checksum,
  type StreamedRecording,
  type TimedEvent,
} from '../../core/events/recording.js';
import { printable, quote } from '../../core/support/result.js';
import { eventJson } from '../../tape/event-json.js';
import { countFlag, FPS_OPTION, type CliCommand } from './command.js';
import { openFile, type OpenedFile } from './files.js';
import { printResult } from './progress.js';
import { clockTime, hashName, shortened } from './summary.js';

type Timed = TimedEvent<AnyEvent>;

type Compared = StreamedRecording<AnyEvent>;

/** Where two lists or texts that are not the same first differ. */
function firstDifferingIndex(a: ArrayLike<unknown>, b: ArrayLike<unknown>): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index;
}

/** A message has room for little of a long value, so it shows the part that differs. */
function against(left: unknown, right: unknown): string {
  const [a, b] = [left, right].map((value) => JSON.stringify(value) ?? 'nothing');
  const from = Math.max(firstDifferingIndex(a, b) - 40, 0);
  const excerpt = (text: string): string =>
    `${from > 0 ? '…' : ''}${printable(shortened(text.slice(from), 80))}`;
  return `${excerpt(a)} against ${excerpt(b)}`;
}

/** Every field is compared, so that none that a recording gains can be forgotten here. */
function headerDifferences(a: Compared, b: Compared): string[] {
  const names = new Set([...Object.keys(a), ...Object.keys(b)] as (keyof Compared)[]);
  return [...names].flatMap((name) => {
    if (name === 'events' || name === 'checksums' || isDeepStrictEqual(a[name], b[name])) return [];
    if (name !== 'startup') return `${name}: ${against(a[name], b[name])}`;
    const byte = firstDifferingIndex(a.startup, b.startup);
    return `startup: ${a.startup.length} against ${b.startup.length} bytes, which differ from byte ${byte} on`;
  });
}

function checksumDifference(a: Compared, b: Compared): string[] {
  const [left, right] = [new Cursor(a.checksums ?? []), new Cursor(b.checksums ?? [])];
  while (left.coming && isDeepStrictEqual(left.coming, right.coming))
    for (const side of [left, right]) side.take();
  const [first, second] = [left.coming, right.coming];
  if (!first && !second) return [];
  if (first && second && first.hashVersion !== second.hashVersion) {
    const hashes = `${hashName(first.hashVersion)} against ${hashName(second.hashVersion)}`;
    return [`checksums: ${hashes} from tick ${first.tick} on, so they cannot be compared`];
  }
  const withoutState = (checksum?: Checksum): unknown =>
    checksum && { ...checksum, state: undefined };
  if (isDeepStrictEqual(withoutState(first), withoutState(second)))
    return [`the state kept at tick ${first!.tick}: ${against(first!.state, second!.state)}`];
  return [
    `first differing checksum: ${quote(withoutState(first))} against ${quote(withoutState(second))}`,
  ];
}

/** What was not read cannot be called the same, unless the files are. */
function doubtsAbout(files: readonly OpenedFile[]): string[] {
  if (Buffer.compare(files[0].bytes, files[1].bytes) === 0) return [];
  return files.flatMap(({ path, skipped }) =>
    skipped.map((part) => `not compared in ${printable(path)}: ${part}`),
  );
}

/** Events are flat, and this is many times quicker than a deep comparison. */
function isSame({ event: a }: Timed, { event: b }: Timed): boolean {
  for (const key in a) if (!Object.is(a[key as never], b[key as never])) return false;
  for (const key in b) if (!Object.hasOwn(a, key)) return false;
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
    const files = paths.map((path) => openFile(path, flags));
    const [a, b] = files.map(({ recording }) => recording);
    const lines = [...headerDifferences(a, b), ...checksumDifference(a, b), ...doubtsAbout(files)];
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
