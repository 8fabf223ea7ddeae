import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { ActionEvent, AnyEvent } from '../../core/events/events.js';
import { inMemory, type Recording, type StreamedRecording } from '../../core/events/recording.js';
import { isFps } from '../../core/frames/tick-time.js';
import { messageOf, orThrow } from '../../core/support/result.js';
import { formatOf, openRecording, type RecordingFormat } from '../../tape/decode-recording.js';
import { writeJsonLines } from '../../tape/json-lines-encode.js';
import { checkLimit, MAX_TEXT_BYTES } from '../../tape/limits.js';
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
function atPath<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${path}: ${causeOf(error)}`, { cause: error });
  }
}

const namedFormatOf = (path: string): string => extname(path).slice(1).toLowerCase();

/** The events are decoded anew for each pass, so that a long recording needs little memory. */
export function openFile(
  path: string,
  flags: Flags,
): { format: RecordingFormat; recording: StreamedRecording<AnyEvent> } {
  const options = { fps: fpsOf(flags), onProgress: progressOn(path) };
  return atPath(path, () => {
    checkLimit('bytes', statSync(path).size, MAX_TEXT_BYTES);
    const bytes = readFileSync(path);
    const format = formatOf(bytes);
    // A Stem file of a later version looks like nothing, and only its name tells what to say of it.
    if (!format && namedFormatOf(path) === 'stem') orThrow(decodeStem(bytes, options));
    return { recording: orThrow(openRecording<AnyEvent>(bytes, options)), format: format! };
  });
}

export function readRecording(path: string, flags: Flags): Recording<AnyEvent> {
  const recording = inMemory(openFile(path, flags).recording);
  clearProgress();
  return recording;
}

/** Called before the work, so that none is wasted. `keepsAll` says that `out` may take the place of `source`. */
export function checkOutput(out: string, source: string, flags: Flags, keepsAll = false): void {
  if (!existsSync(out)) return;
  if (!flags.force) throw new Error(`${out}: the file exists. Use --force to replace it.`);
  const [old, given] = [out, source].map((path) =>
    statSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  if (!keepsAll && old!.isFile() && old!.ino === given?.ino && old!.dev === given.dev)
    throw new Error(`${out}: this is the input, which would be lost. Name another file.`);
}

export function outputFormatOf(path: string, flags: Flags): RecordingFormat {
  const format = String(flags.to ?? namedFormatOf(path)).toLowerCase();
  if (format === 'tape' || format === 'jsonl' || format === 'stem') return format;
  throw new Error(`${path}: name it .tape, .jsonl or .stem, or give --to with one of those.`);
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
