import type { InputMapLike } from '../core/bindings/input-map.js';
import type { ActionEvent, AnyEvent, RawInput } from '../core/events/events.js';
import type { Recording } from '../core/events/recording.js';
import { attempt } from '../core/support/attempt.js';
import { DataError, placed, type Result } from '../core/support/result.js';
import { bytesOf, type FileBytes } from './bytes.js';
import type { DecodeOptions } from './event-codec.js';
import { isEndLine, LineReader } from './json-lines-reader.js';
import { checkLimit, MAX_EVENTS, MAX_TEXT_BYTES } from './limits.js';
import { collected, PROGRESS_EVERY, type Scan } from './scan.js';
import { countObjectLines, isUnclosed, TextLines, withoutTrailingZeros } from './text-lines.js';

/** Whether a file's last line is the duration, or was cut short. */
function holdsNoEvent(lines: TextLines): boolean {
  const line = lines.take();
  return (lines.isOver && isUnclosed(line)) || isEndLine(line);
}

/** Counting lines is far quicker than reading them. The first is the header. */
function checkEventCount(text: string | Uint8Array): void {
  const { count, lastAt } = countObjectLines(text, MAX_EVENTS + 2);
  try {
    if (count === MAX_EVENTS + 2 && holdsNoEvent(new TextLines(text, lastAt))) return;
  } catch (error) {
    // A last line that cannot be read is one too many, whatever it was meant to be.
    if (!(error instanceof DataError)) throw error;
  }
  checkLimit('events', count - 1, MAX_EVENTS);
}

export function scanJsonLines(file: string | Uint8Array, map: InputMapLike | undefined): Scan {
  checkLimit('bytes', file.length, MAX_TEXT_BYTES);
  const text = withoutTrailingZeros(file);
  if (text.length > 2 * MAX_EVENTS) checkEventCount(text);
  return function* ({ onProgress, onSkip }) {
    const [reader, lines] = [new LineReader(map, onSkip), new TextLines(text)];
    try {
      while (!lines.isOver) {
        const line = lines.take();
        // Only a last line with no line ending can be one that a crash cut short.
        const isTorn = lines.isOver && reader.isInBody && isUnclosed(line);
        if (isTorn) onSkip?.('what follows the good part');
        const entry = line && !isTorn && reader.read(line);
        if (entry) yield entry;
        if (lines.number % PROGRESS_EVERY === 0) onProgress?.(lines.at / text.length);
      }
    } catch (error) {
      throw placed(error, { line: lines.number });
    }
    return reader.summary();
  };
}

/**
 * Reads a recording from JSON Lines. Errors give the line. A file without its last line, which has
 * the duration, opens as `incomplete`.
 */
export function decodeJsonLines<A extends string>(
  file: string | FileBytes,
  options: DecodeOptions<A>,
): Result<Recording<ActionEvent<A>>>;
export function decodeJsonLines<T extends AnyEvent = RawInput>(
  file: string | FileBytes,
): Result<Recording<T>>;
export function decodeJsonLines(
  file: string | FileBytes,
  { map }: Partial<DecodeOptions<string>> = {},
): Result<Recording<AnyEvent>> {
  const text = typeof file === 'string' ? file : bytesOf(file);
  return attempt(() => collected(scanJsonLines(text, map)));
}
