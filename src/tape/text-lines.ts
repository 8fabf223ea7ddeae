import { strictDecoder, textOf } from '../core/support/decode.js';
import { checkLimit, MAX_LINE_LENGTH } from './limits.js';

// Cuts a file into lines, one at a time: ten hours of play are longer than any string can be.

type Text = string | Uint8Array;

const OPENING_BRACE = 0x7b;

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

const codeAt = (text: Text, at: number): number =>
  typeof text === 'string' ? text.charCodeAt(at) : text[at];

/** How many lines have an object, and where the last of them starts. It stops past `limit`. */
export function countObjectLines(text: Text, limit: number): { count: number; lastAt: number } {
  let [count, lastAt] = [0, 0];
  for (let at = 0; at < text.length && count <= limit; at++) {
    if (codeAt(text, at) !== OPENING_BRACE) continue;
    count++;
    lastAt = at;
    at = endOfLine(text, at);
  }
  return { count, lastAt };
}

export const checkLineLength = (length: number): void =>
  checkLimit('characters in one line', length, MAX_LINE_LENGTH);

export class TextLines {
  /** Of the line that was last taken, from 1. */
  number = 0;
  private readonly decoder: TextDecoder | undefined;

  constructor(
    private readonly text: Text,
    public at = 0,
  ) {
    if (typeof text !== 'string') this.decoder = strictDecoder();
  }

  /** Whether the line that was last taken had no line ending. */
  get isOver(): boolean {
    return this.at > this.text.length;
  }

  /** The next line, without the space around it. */
  take(): string {
    const [start, end] = [this.at, endOfLine(this.text, this.at)];
    this.at = end + 1;
    this.number++;
    // This keeps a huge line from being decoded: no UTF-16 character takes more than 3 bytes.
    checkLineLength((end - start) / 3);
    const options = this.isOver ? { stream: true } : undefined;
    const line = textOf(cut(this.text, start, end), this.decoder, options).trim();
    checkLineLength(line.length);
    return line;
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
