import { isPlanar, isStickAxis } from '../../src/core/controls/control-kind.js';
import type { Fields } from '../../src/core/events/lane-name.js';
import { printable } from '../../src/core/support/result.js';
import { eventJson } from '../../src/tape/event-json.js';
import { laneTypo } from '../control-typos.js';
import { eventKindOf, eventOf } from './lane-events.js';
import { fieldsOfWord, SYMBOLS, type Meaning } from './symbols.js';

function isSame(a: Fields, b: Fields): boolean {
  const keys = Object.keys(a) as (keyof Fields)[];
  return keys.length === Object.keys(b).length && keys.every((key) => Object.is(a[key], b[key]));
}

/** Latin, Greek and Cyrillic letters, which are all one column wide. */
function unusedLetters(taken: readonly string[]): string[] {
  const all = Array.from({ length: 0x500 }, (_, code) => String.fromCharCode(code));
  const lowerFirst = [...new Set([...'abcdefghijklmnopqrstuvwxyz', ...all])];
  // After a digit, "m" and "s" would read as units of time.
  const reserved = new Set([...'mst', ...SYMBOLS.keys(), ...taken]);
  return lowerFirst.filter((letter) => /[\p{Lu}\p{Ll}]/u.test(letter) && !reserved.has(letter));
}

/** Picks for each event a symbol that parses back to it exactly, and lists the symbols that it invents. */
export class Legend {
  private readonly symbols = new Map<string, string>();
  private readonly letters: string[];

  constructor(taken: readonly string[] = []) {
    this.letters = unusedLetters(taken);
  }

  /** Undefined once the letters have run out. */
  symbolFor(lane: string, event: Fields, wasPressed: boolean): string | undefined {
    const kind = eventKindOf(event);
    // A lane of one stick axis stands for the whole stick, and a stick's lane needs x and y.
    const { control = '' } = event;
    const isPlain = !isStickAxis(control) && (event.x !== undefined || !isPlanar(control));
    // The parser takes a lane that looks misspelt only if its events are given whole.
    const isLiteral = isPlain && !(kind === 'raw' && laneTypo(lane));
    const givesEvent = (meaning: Meaning): boolean =>
      isLiteral &&
      meaning.form !== 'any' &&
      isSame(eventOf(kind, lane, meaning, wasPressed), event);
    for (const [symbol, meaning] of SYMBOLS) if (givesEvent(meaning)) return symbol;

    const { phase, value, x, y = 0, delta, cancelled } = event;
    const words = [phase, x === undefined ? value : `[${x}, ${y}]`, delta && 'delta', cancelled]
      .filter((word) => word !== undefined)
      .map(String);
    const fields = Object.assign({}, ...words.map(fieldsOfWord)) as Fields;
    const canUseWords = givesEvent({ fields, form: 'some' });
    const text = canUseWords ? words.join(' ') : printable(eventJson(event));
    const symbol = this.symbols.get(text) ?? this.letters[this.symbols.size];
    if (symbol) this.symbols.set(text, symbol);
    return symbol;
  }

  lines(): string[] {
    return [...this.symbols].map(([text, symbol]) => `${symbol} = ${text}`);
  }
}
