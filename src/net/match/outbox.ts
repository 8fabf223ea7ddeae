import { check } from '../../core/support/check.js';
import { Mail, MAX_LINE, MAX_PIECE } from '../frames/mail.js';

/** In characters, for all local seats. */
const MAX_QUEUED = 262_144;

/** The lines that each local seat has yet to put in a frame. */
export class Outbox {
  length = 0;
  private readonly texts: string[] = [];

  add(line: string, index: number): void {
    check(line.length <= MAX_LINE, "A message's length", `at most ${MAX_LINE}`, line.length);
    this.texts[index] = `${this.texts[index] ?? ''}${line}\n`;
    this.length += line.length + 1;
    const rule = `at most ${MAX_QUEUED} characters`;
    check(this.length <= MAX_QUEUED, 'The messages that wait to be sent', rule, this.length);
  }

  /** One tick's mail for each seat, of at most `room` characters in all. `prefixes` go first, whatever their length. */
  take(room: number, prefixes: readonly string[]): (Mail | undefined)[] {
    let left = Math.max(Math.min(room, MAX_PIECE), 0);
    return Array.from({ length: Math.max(this.texts.length, prefixes.length) }, (_, index) => {
      const text = this.texts[index] ?? '';
      const count = Math.min(text.length, left);
      this.texts[index] = text.slice(count);
      this.length -= count;
      left -= count;
      const piece = (prefixes[index] ?? '') + text.slice(0, count);
      return piece ? new Mail(piece) : undefined;
    });
  }
}
