import { MAX_JSON_DEPTH, parseJson, tooDeep } from './decode.js';
import { DataError, quote } from './result.js';

// Engines word a syntax error differently, and some give no position. So this finds the error itself.

/** A string up to its closing quote or the line's end, a comment's start, a fence, a word, or any one character. */
const TOKEN = /"(?:[^"\\\r\n]+|\\.)*"?|\/[/*]|```|[\p{L}\p{N}_$.+-]+|[^ \t\r\n]/gu;
const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const WORD = /^[\p{L}\p{N}_$.+-]/u;

/** An empty `text` is the end. */
interface Token {
  readonly text: string;
  readonly index: number;
}

/** The advice for something that is wrong wherever it stands. */
function adviceOnStray(text: string): string | undefined {
  if (/^(\/[/*]|#)$/.test(text)) return 'JSON has no comments. Take this one out.';
  if (text === '```') return 'Take out the lines with ``` around it.';
  if (/^['`‘’“”„«»]$/.test(text)) return `Write straight double quotes (") in place of ${text}.`;
  if (!/^[\p{Z}\p{C}]$/u.test(text)) return undefined;
  const code = text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return `Take out the invisible character U+${code}.`;
}

const adviceToQuote = (word: string): string => `Put the word in double quotes: ${quote(word)}.`;

function adviceOnWord(word: string): string {
  if (/^(true|false|null)$/i.test(word)) return `Write ${word} as ${word.toLowerCase()}.`;
  if (/^([\d.+-]|NaN$|Infinity$)/.test(word))
    return `${quote(word)} is not a number. Write one like 2, 0.5 or -1.`;
  return adviceToQuote(word);
}

function adviceOnString(text: string): string | undefined {
  const rest = text.slice(1).replace(/\\(["\\/bfnrt]|u[\da-fA-F]{4})/g, '');
  if (rest.includes('\\')) return 'A backslash in a string must be written twice.';
  if (!rest.endsWith('"')) return 'A string has no closing quote.';
  return /[^ -\uffff]/.test(rest)
    ? 'Take the tab or control character out of the string.'
    : undefined;
}

/** Reads JSON's grammar, and throws at the first token that breaks it. */
class SyntaxChecker {
  private readonly tokens: Iterator<RegExpExecArray, undefined>;
  private previous: Token = { text: '', index: 0 };
  private token = this.previous;

  /** Without `hasLines` the text is one line of a file, whose reader gives the place. */
  constructor(
    private readonly text: string,
    private readonly hasLines: boolean,
  ) {
    this.tokens = text.matchAll(TOKEN);
  }

  check(): void {
    this.advance();
    if (!this.token.text) this.refuse('It is empty.');
    this.value(0);
    const { text } = this.token;
    if (text) this.refuse(`Take out ${quote(text)} and whatever else follows the end of the data.`);
  }

  private advance(): void {
    const match = this.tokens.next().value;
    this.previous = this.token;
    this.token = { text: match?.[0] ?? '', index: match?.index ?? this.previous.index };
    const { text } = this.token;
    const advice = text.startsWith('"') ? adviceOnString(text) : adviceOnStray(text);
    if (advice) this.refuse(advice);
  }

  private value(depth: number): void {
    const { text } = this.token;
    if (text === '{' || text === '[') return this.members(depth + 1);
    if (text.startsWith('"') || LITERAL.test(text)) return this.advance();
    this.refuse(WORD.test(text) ? adviceOnWord(text) : this.missing('A value'));
  }

  private members(depth: number): void {
    const opening = this.token;
    if (depth > MAX_JSON_DEPTH) throw tooDeep(this.placeOf(opening));
    const closing = opening.text === '{' ? '}' : ']';
    const names = new Set<string>();
    this.advance();
    for (let isFirst = true; this.token.text !== closing; isFirst = false) {
      const { text } = this.token;
      if (['', '}', ']'].includes(text) || (text === ':' && closing === ']')) {
        const { line } = this.placeOf(opening);
        this.refuse(`The "${opening.text}"${line ? ` of line ${line}` : ''} has no "${closing}".`);
      }
      if (!isFirst) this.comma(closing);
      if (this.token.text === ',') this.refuse('Take out the extra comma.');
      if (closing === '}') this.name(names);
      this.value(depth);
    }
    this.advance();
  }

  private comma(closing: string): void {
    const { text } = this.token;
    if (text === ';') this.refuse('Write a comma in place of the semicolon.');
    if (text !== ',') this.refuse(`A comma is missing before ${this.shown()}.`, this.previous);
    const before = this.previous;
    this.advance();
    const { token, previous: comma } = this;
    if (token.text === '}' || token.text === ']')
      this.refuse(`Take out the comma before the closing "${token.text}".`, comma);
    if (closing === '}' && /^-?\d+$/.test(before.text) && /^\d+$/.test(token.text))
      this.refuse('Write a decimal point in place of the comma in the number.');
  }

  private name(names: Set<string>): void {
    const { text } = this.token;
    if (!text.startsWith('"'))
      this.refuse(WORD.test(text) ? adviceToQuote(text) : this.missing('A name'));
    const name = JSON.parse(text) as string;
    // `JSON.parse` would drop the earlier one silently.
    if (names.has(name)) {
      const message = `${quote(name)} is listed twice. Take one out.`;
      throw new DataError('invalid', message, this.placeOf(this.token));
    }
    names.add(name);
    this.advance();
    if (this.token.text !== ':')
      this.refuse(`A colon is missing after ${quote(name)}.`, this.previous);
    this.advance();
  }

  private missing(what: string): string {
    return this.token.text ? `${what} is missing before ${this.shown()}.` : 'It ends too soon.';
  }

  private shown(): string {
    const { text } = this.token;
    return quote(text.startsWith('"') ? JSON.parse(text) : text);
  }

  private placeOf({ index }: Token): { line?: number } {
    return this.hasLines ? { line: this.text.slice(0, index).split(/\r\n?|\n/).length } : {};
  }

  private refuse(advice: string, at = this.token): never {
    throw new DataError('invalid', `This is not JSON. ${advice}`, this.placeOf(at));
  }
}

/** Parses a file that people edit. A syntax error, a repeated name or deep nesting is refused with its line. */
export function parseJsonFile(text: string): unknown {
  new SyntaxChecker(text, true).check();
  return JSON.parse(text);
}

/** Parses one line of a long file. For speed, only a line that fails is searched for its error. */
export function parseJsonLine(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    new SyntaxChecker(text, false).check();
    throw error;
  }
}
