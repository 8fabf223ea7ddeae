import {
  fstatSync,
  lstatSync,
  readFileSync,
  statSync,
  writeFileSync,
  type BigIntStats,
} from 'node:fs';
import { extname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { ActionEvent, AnyEvent } from '../../core/events/events.js';
import { inMemory, type Recording, type StreamedRecording } from '../../core/events/recording.js';
import { isFps } from '../../core/frames/tick-time.js';
import { messageOf, orThrow } from '../../core/support/result.js';
import { formatOf, scanRecording, type RecordingFormat } from '../../tape/decode-recording.js';
import { writeJsonLines } from '../../tape/json-lines-encode.js';
import { checkLimit, MAX_TEXT_BYTES } from '../../tape/limits.js';
import { streamed } from '../../tape/scan.js';
import { decodeStem } from '../../tape/stem-decode.js';
import { encodeStem } from '../../tape/stem-encode.js';
import { encodeTape } from '../../tape/tape-encode.js';
import { replaceFile } from '../safe-write.js';
import { numberFlag, type Flags } from './command.js';
import { clearProgress, progressOn } from './progress.js';

export const fpsOf = (flags: Flags): number | undefined =>
  numberFlag(flags, 'fps', isFps, 'from 0.001 to 1000');

export const causeOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);

/** Puts the file's name before whatever goes wrong with it. */
export function atPath<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${path}: ${causeOf(error)}`, { cause: error });
  }
}

const namedFormatOf = (path: string): string => extname(path).slice(1).toLowerCase();

export interface OpenedFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly format: RecordingFormat;
  readonly recording: StreamedRecording<AnyEvent>;
  /** The parts of the file that the recording does not hold, in words. */
  readonly skipped: readonly string[];
}

const MOST_SKIPPED_SHOWN = 20;

/** The events are decoded anew for each pass, so that a long recording needs little memory. */
export function openFile(path: string, flags: Flags): OpenedFile {
  const fps = fpsOf(flags);
  return atPath(path, () => {
    checkLimit('bytes', statSync(path).size, MAX_TEXT_BYTES);
    const bytes = readFileSync(path);
    const format = formatOf(bytes);
    // A Stem file of a later version looks like nothing, and only its name tells what to say of it.
    if (!format && namedFormatOf(path) === 'stem') orThrow(decodeStem(bytes, { fps }));
    const skipped = new Set<string>();
    const recording = streamed(scanRecording(bytes, fps), {
      onProgress: progressOn(path),
      onSkip: (part) => skipped.add(skipped.size < MOST_SKIPPED_SHOWN ? part : 'more fields'),
    });
    return { path, bytes, format: format!, recording, skipped: [...skipped] };
  });
}

export function readRecording(path: string, flags: Flags): Recording<AnyEvent> {
  const recording = inMemory(openFile(path, flags).recording);
  clearProgress();
  return recording;
}

const statsOf = (path: string): BigIntStats | undefined =>
  atPath(path, () => statSync(path, { bigint: true, throwIfNoEntry: false }));

const isSameFile = (a: BigIntStats | undefined, b: BigIntStats | undefined): boolean =>
  !!a && a.ino === b?.ino && a.dev === b.dev;

export const isStandardOutput = (path: string): boolean =>
  isSameFile(statsOf(path), fstatSync(1, { bigint: true }));

/** Called before the work, so that none is wasted. `kept` are the inputs that `out` may not replace. */
export function checkOutput(out: string, flags: Flags, ...kept: string[]): void {
  // A link counts, even one that points at nothing.
  if (!atPath(out, () => lstatSync(out, { throwIfNoEntry: false }))) return;
  const old = statsOf(out);
  if (old?.isFile() && kept.some((path) => isSameFile(old, statsOf(path))))
    throw new Error(`${out}: this is the input, which would be lost. Name another file.`);
  if (!flags.force) throw new Error(`${out}: the file exists. Use --force to replace it.`);
}

/** By the flag `--to` if it is given, or else by the name. `otherWay` ends the advice for a bad name. */
export function outputFormatOf(path: string, { to }: Flags, otherWay = ''): RecordingFormat {
  const format = String(to ?? namedFormatOf(path)).toLowerCase();
  if (format === 'tape' || format === 'jsonl' || format === 'stem') return format;
  if (to) throw new Error(`--to must be tape, jsonl or stem, but is "${to}".`);
  throw new Error(`${path}: name it .tape, .jsonl or .stem${otherWay}.`);
}

export function writeFile(
  path: string,
  produce: (write: (piece: string | Uint8Array) => void) => void,
): void {
  atPath(path, () =>
    replaceFile(path, (descriptor) => produce((piece) => writeFileSync(descriptor, piece))),
  );
  clearProgress();
}

export function writeRecording(
  path: string,
  recording: StreamedRecording<AnyEvent>,
  flags: Flags,
): void {
  const format = outputFormatOf(path, flags);
  writeFile(path, (write) => {
    if (format === 'jsonl') writeJsonLines(recording, write);
    else if (format === 'tape') write(orThrow(encodeTape(recording)));
    else
      write(
        orThrow(encodeStem(recording as StreamedRecording<ActionEvent>, { fps: fpsOf(flags) })),
      );
  });
}
