import { strictDecoder, textOf } from '../core/support/decode.js';
import { checkLimit, MAX_RECORD_BYTES } from './limits.js';

// Cuts a file into lines, one at a time: ten hours of play are longer than any string can be.

type Text = string | Uint8Array;

function endOfLine(text: Text, start: number): number {
  const end = typeof text === 'string' ? text.indexOf('\n', start) : text.indexOf(10, start);
  return end < 0 ? text.length : end;
}

const cut = (text: Text, start: number, end: number): Text =>
  typeof text === 'string' ? text.slice(start, end) : text.subarray(start, end);

/** A crash can leave zeros where the end of a file was to be. */
export function withoutTrailingZeros(text: Text): Text {
  let end = text.length;
  while (text[end - 1] === 0 || text[end - 1] === '\0') end--;
  return cut(text, 0, end);
}

/** How many lines are long enough to hold anything, up to one more than `most`. */
export function countFullLines(text: Text, most: number): number {
  let count = 0;
  for (let start = 0, end; start < text.length && count <= most; start = end + 1) {
    end = endOfLine(text, start);
    if (end - start > 8) count++;
  }
  return count;
}

export class TextLines {
  /** Of the line that was last taken, from 1. */
  number = 0;
  at = 0;
  private readonly decoder: TextDecoder | undefined;

  constructor(private readonly text: Text) {
    if (typeof text !== 'string') this.decoder = strictDecoder();
  }

  /** Whether the line that was last taken had no line ending. */
  get isOver(): boolean {
    return this.at > this.text.length;
  }

  take(): string {
    const [start, end] = [this.at, endOfLine(this.text, this.at)];
    this.at = end + 1;
    this.number++;
    checkLimit('bytes in one line', end - start, 4 * MAX_RECORD_BYTES);
    return textOf(
      cut(this.text, start, end),
      this.decoder,
      this.isOver ? { stream: true } : undefined,
    );
  }
}

/** Whether a line opens an object and does not close it. */
export function isUnclosed(line: string): boolean {
  let isInString = false;
  for (let at = 0; at < line.length; at++) {
    if (line[at] === '\\') at++;
    else if (line[at] === '"') isInString = !isInString;
    else if (line[at] === '}' && !isInString) return false;
  }
  return line[0] === '{';
}
