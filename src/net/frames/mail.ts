import { MESSAGE, type EventWithMessage } from '../../core/events/messages.js';
import type { ActionState } from '../../core/frames/action-state.js';
import { parseJson } from '../../core/support/decode.js';

// Besides its actions, a seat sends lines of text, a piece in each frame. They are then resent, relayed and agreed on like any input.

/** The first character of a line says what it is. A message is its JSON, and so starts with a bracket. */
export const HELLO_LINE = 'h';
export const ADMISSION_LINE = 'a';

/** In characters. A line has room for the longest of `gameMessages` and its name. */
export const MAX_LINE = 66_560;
export const MAX_PIECE = 256;
/** For all the seats of a machine. Hellos go whole in the first tick. */
export const MAX_HELLOS = 4096;

function isJson(text: string, hasShape: (data: unknown) => boolean = () => true): boolean {
  try {
    return hasShape(parseJson(text));
  } catch {
    return false;
  }
}

const isMessage = (line: string): boolean =>
  line[0] === '[' && isJson(line, (data) => typeof (data as unknown[])[0] === 'string');

/** The piece of text in one frame. A line counts in the tick that has its end. */
export class Mail {
  messages: readonly string[] = [];
  private lines: readonly string[] = [];
  /** The start of a line that a later frame will end. */
  unfinished = '';

  constructor(readonly piece: string) {}

  /** Finds its lines, given what the earlier frames left unfinished. Every machine skips a malformed one alike. */
  open(before: string): this {
    const lines = (before + this.piece).split('\n');
    const unfinished = lines.pop()!;
    this.unfinished = unfinished.length > MAX_LINE ? '!' : unfinished;
    this.lines = lines;
    this.messages = Object.freeze(lines.filter(isMessage));
    return this;
  }

  /** The rest of the first line of that kind, if it is JSON. */
  find(kind: string): string | undefined {
    return this.lines.find((line) => line[0] === kind && isJson(line.slice(1)))?.slice(1);
  }
}

/** A frame's whole messages, where nothing has to be cut into pieces. */
export const mailOf = (messages: readonly string[] | undefined): Mail | undefined =>
  messages?.length ? new Mail(`${messages.join('\n')}\n`).open('') : undefined;

/** Calls back with each of a state's `gameMessages`, and with the player who sent it, or 0. */
export function forEachMessage(state: object, use: (json: string, player: number) => void): void {
  for (const event of (state as Partial<ActionState>).events ?? []) {
    const { action, message, player = 0 } = event as EventWithMessage & { player?: number };
    if (action === MESSAGE && message) use(message, player);
  }
}
