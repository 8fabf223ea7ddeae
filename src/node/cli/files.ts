import { readFileSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { ActionEvent, AnyEvent } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { messageOf, orThrow } from '../../core/support/result.js';
import { isFps } from '../../core/frames/tick-time.js';
import { decodeRecording, formatOf, type RecordingFormat } from '../../tape/decode-recording.js';
import { encodeJsonLines } from '../../tape/json-lines-encode.js';
import { decodeStem } from '../../tape/stem-decode.js';
import { encodeStem } from '../../tape/stem-encode.js';
import { encodeTape } from '../../tape/tape-encode.js';
import { numberFlag, type Flags } from './command.js';

export const fpsOf = (flags: Flags): number | undefined =>
  numberFlag(flags, 'fps', isFps, 'from 0.001 to 1000');

/** Puts the file's name before whatever goes wrong with it. */
function atPath<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, errno = 0 } = error as NodeJS.ErrnoException;
    const cause =
      code === 'EEXIST'
        ? 'the file exists. Use --force to replace it.'
        : getSystemErrorMap().get(errno)?.[1];
    throw new Error(`${path}: ${cause ?? messageOf(error)}`, { cause: error });
  }
}

const namedFormatOf = (path: string): string => extname(path).slice(1).toLowerCase();

export function readRecording(
  path: string,
  flags: Flags,
): { format: RecordingFormat; recording: Recording<AnyEvent> } {
  const options = { fps: fpsOf(flags) };
  return atPath(path, () => {
    const bytes = readFileSync(path);
    const format = formatOf(bytes);
    // A Stem file of a later version looks like nothing, and only its name tells what to say of it.
    const isStemByName = namedFormatOf(path) === 'stem' && format === 'tape' && bytes[0] !== 0x89;
    return {
      format,
      recording: orThrow<Recording<AnyEvent>>(
        isStemByName ? decodeStem(bytes, options) : decodeRecording(bytes, options),
      ),
    };
  });
}

export function outputFormatOf(path: string, flags: Flags): RecordingFormat {
  const format = String(flags.to ?? namedFormatOf(path)).toLowerCase();
  if (format === 'tape' || format === 'jsonl' || format === 'stem') return format;
  throw new Error(`${path}: name it .tape, .jsonl or .stem, or give --to with one of those.`);
}

export function writeFile(path: string, content: string | Uint8Array, flags: Flags): void {
  atPath(path, () => writeFileSync(path, content, { flag: flags.force ? 'w' : 'wx' }));
}

export function writeRecording(path: string, recording: Recording<AnyEvent>, flags: Flags): void {
  const format = outputFormatOf(path, flags);
  const encoders = {
    tape: encodeTape,
    jsonl: encodeJsonLines,
    stem: () => encodeStem(recording as Recording<ActionEvent>, { fps: fpsOf(flags) }),
  };
  writeFile(
    path,
    atPath(path, () => orThrow(encoders[format](recording))),
    flags,
  );
}
