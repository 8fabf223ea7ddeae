import { isPlanar, isStickAxis } from '../../src/core/controls/control-kind.js';
import { printable } from '../../src/core/support/result.js';
import { eventJson } from '../../src/tape/event-json.js';
import { controlTypo, unknownControl } from '../control-typos.js';
import { eventKindOf, eventOf } from './lane-events.js';
import { pointing, SYMBOLS, type Fields, type Meaning } from './symbols.js';

function isSame(a: Fields, b: Fields): boolean {
  const keys = Object.keys(a) as (keyof Fields)[];
  return keys.length === Object.keys(b).length && keys.every((key) => Object.is(a[key], b[key]));
}

/** Latin, Greek and Cyrillic letters, which are all one column wide. */
function spareLetters(taken: ReadonlySet<string>): string[] {
  const all = Array.from({ length: 0x500 }, (_, code) => String.fromCharCode(code));
  const lowerFirst = [...new Set([...'abcdefghijklmnopqrstuvwxyz', ...all])];
  // After a digit, "m" and "s" would read as units of time.
  return lowerFirst.filter(
    (letter) =>
      /[\p{Lu}\p{Ll}]/u.test(letter) &&
      !SYMBOLS.has(letter) &&
      !taken.has(letter) &&
      !'mst'.includes(letter),
  );
}

/** Picks a symbol that gives each event back exactly, and explains those that it makes up. */
export class Legend {
  private readonly symbols = new Map<string, string>();
  private readonly letters: string[];

  constructor(taken: ReadonlySet<string> = new Set()) {
    this.letters = spareLetters(taken);
  }

  /** Undefined once the letters have run out. */
  symbolFor(lane: string, event: Fields, wasPressed: boolean): string | undefined {
    const kind = eventKindOf(event);
    // A lane of one stick axis stands for the whole stick, and a stick's lane needs x and y.
    const { control = '' } = event;
    const isPlain = !isStickAxis(control) && (event.x !== undefined || !isPlanar(control));
    // The parser takes a lane that looks misspelt only if its events are given whole.
    const looksMisspelt =
      kind === 'raw' &&
      (lane.includes('.') ? controlTypo(event.device!, control) : unknownControl(lane));
    const isLiteral = isPlain && !looksMisspelt;
    const givesEvent = (meaning: Meaning): boolean =>
      isLiteral &&
      meaning.form !== 'any' &&
      isSame(eventOf(kind, lane, meaning, wasPressed), event);
    for (const [symbol, meaning] of SYMBOLS) if (givesEvent(meaning)) return symbol;

    const { phase, value, x, y = 0, delta, cancelled } = event;
    const level = x === undefined ? { value } : pointing(x + 0, y + 0);
    const fields = {
      ...(phase && { phase }),
      ...level,
      ...(delta && { delta }),
      ...(cancelled && { cancelled }),
    };
    const words = [phase, x === undefined ? value : `[${x}, ${y}]`, delta && 'delta', cancelled];
    const inWords = words.filter((word) => word !== undefined).join(' ');
    const canUseWords =
      WORDS.test(inWords) && !Object.is(value, -0) && givesEvent({ fields, form: 'some' });
    const text = canUseWords ? inWords : printable(eventJson(event));
    const symbol = this.symbols.get(text) ?? this.letters[this.symbols.size];
    if (symbol) this.symbols.set(text, symbol);
    return symbol;
  }

  lines(): string[] {
    return [...this.symbols].map(([text, symbol]) => `${symbol} = ${text}`);
  }
}

const WORDS =
  /^((press|release|change|hold) )?[-+\d.e[\], ]+( delta)?( (blur|unplug|rebind|layer|chord|playback))?$/;
