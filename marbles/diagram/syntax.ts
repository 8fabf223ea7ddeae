import type { Fields } from '../../src/core/events/lane-name.js';
import { quote } from '../../src/core/support/result.js';
import { fieldsOfWord, SYMBOLS, type Meaning } from './symbols.js';

/** A place in a diagram's text. Lines count from the first that is not blank, columns from the indent. */
export interface TextPosition {
  readonly text: string;
  readonly line: number;
  readonly column: number;
}

export interface Mark {
  readonly time: number;
  /** The mark's index in a group. Marks of one instant happen in the order of slots, then of lanes. */
  readonly slot: number;
  readonly symbol: string;
  readonly meaning: Meaning;
  readonly spot: TextPosition;
}

export interface Lane {
  readonly name: string;
  readonly marks: Mark[];
  /** How many frames its timeline has. */
  readonly frames: number;
  readonly spot: TextPosition;
}

export interface Diagram {
  readonly lanes: Lane[];
  /** Where it completes (`|`) or fails (`#`). */
  readonly end?: { readonly time: number; readonly symbol: string };
  /** The last frame drawn. */
  readonly length: number;
  /** The lines `startup = …` and `header = …`, by name. */
  readonly settings: ReadonlyMap<string, { value: string; spot: TextPosition }>;
}

export function diagramError({ text, line, column }: TextPosition, cause: string): SyntaxError {
  const excerpt = `  ${text}\n  ${' '.repeat(column - 1)}^`;
  return new SyntaxError(`diagram line ${line}, column ${column}: ${cause}\n${excerpt}`);
}

export function parseJsonAt(text: string, spot: TextPosition): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw diagramError(spot, `${quote(text)} is not JSON.`);
  }
}

function parseMeaning(text: string, spot: TextPosition): Meaning {
  if (text.startsWith('{')) return { fields: parseJsonAt(text, spot) as Fields, form: 'whole' };
  const fields: Fields = {};
  for (const { 0: word, index } of text.matchAll(/\[[^\]]*\]|\S+/g)) {
    const more = fieldsOfWord(word);
    if (!more) {
      const cause = `${quote(word)} is not a number, an [x, y] pair, a phase, a reason or "delta".`;
      throw diagramError({ ...spot, column: spot.column + index }, cause);
    }
    Object.assign(fields, more);
  }
  return { fields, form: 'some' };
}

function parseLegend(spot: TextPosition, symbols: Map<string, Meaning>): void {
  // A JSON object may hold a semicolon, so it takes the rest of the line.
  for (const { 0: entry, index } of spot.text.matchAll(/[^;\s][^;{]*(\{.*)?/g)) {
    const match = /^(\p{L})\s+=\s+(\S.*)$/u.exec(entry.trimEnd());
    const at = { ...spot, column: index + 1 };
    if (!match)
      throw diagramError(at, 'A legend entry is a letter, " = " and a value, such as "a = 0.6".');
    const [whole, letter, value] = match;
    if (symbols.get(letter) !== SYMBOLS.get(letter))
      throw diagramError(at, `${quote(letter)} has two legend entries.`);
    const column = at.column + whole.length - value.length;
    symbols.set(letter, parseMeaning(value, { ...spot, column }));
  }
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000 };

function parseLane(spot: TextPosition, symbols: ReadonlyMap<string, Meaning>): Lane {
  const [label] = /^"(?:[^"\\]|\\.)*"|^\S+/.exec(spot.text) ?? [''];
  const name = label.startsWith('"') ? String(parseJsonAt(label, spot)) : label;
  // Read as a name, the marbles of "--p-r" or "jump-p-r" would be an empty lane, which silence matches.
  if (label === spot.text || /^[-=(|#]/.test(label))
    throw diagramError(spot, 'A lane is a name, a space and a timeline, such as "jump  -p-r".');
  const marks: Mark[] = [];
  let time = 0;
  let group: { spot: TextPosition; slot: number } | undefined;
  const tokens = spot.text
    .slice(label.length)
    .matchAll(/(?<=\s)(\d+(?:\.\d+)?)(ms|s|m)(?!\S)|\S/gu);
  for (const { 0: symbol, 1: amount, 2: unit, index } of tokens) {
    const at = { ...spot, column: label.length + index + 1 };
    const isWait = unit !== undefined || symbol === '-' || symbol === '=';
    if (group && (isWait || symbol === '('))
      throw diagramError(at, 'Close the group with ")" first.');
    if (!group && (symbol === ')' || symbol === '.'))
      throw diagramError(at, `"${symbol}" belongs in a group.`);
    if (isWait) {
      const wait = unit ? Number((Number(amount) * UNIT_MS[unit]).toFixed(6)) : 1;
      if (!Number.isSafeInteger(wait)) throw diagramError(at, 'Time passes in whole milliseconds.');
      time += wait;
    } else if (symbol === '(') {
      group = { spot: at, slot: 0 };
    } else if (symbol === ')') {
      group = undefined;
      time++;
    } else {
      const meaning = symbols.get('|#.t'.includes(symbol) && !symbols.has(symbol) ? 'x' : symbol);
      if (!meaning) {
        const advice = `Use one of ${[...symbols.keys()].join(' ')}, or add a line "a = 0.6".`;
        throw diagramError(at, `${quote(symbol)} has no meaning. ${advice}`);
      }
      if (symbol !== '.') marks.push({ time, slot: group?.slot ?? 0, symbol, meaning, spot: at });
      if (group) group.slot++;
      else time++;
    }
  }
  if (group) throw diagramError(group.spot, 'This group is never closed.');
  return { name, marks, frames: time, spot };
}

const isEnd = ({ symbol }: Mark): boolean => symbol === '|' || symbol === '#';

function findEnd(marks: readonly Mark[]): Diagram['end'] {
  const end = marks.find(isEnd);
  if (!end) return undefined;
  const { time, symbol } = end;
  const stray = marks.find((mark) =>
    isEnd(mark) ? mark.time !== time || mark.symbol !== symbol : mark.time > time,
  );
  if (!stray) return { time, symbol };
  const cause = `This is at ${stray.time} ms, but the diagram ends with "${symbol}" at ${time} ms.`;
  throw diagramError(stray.spot, cause);
}

export function parseSyntax(source: string): Diagram {
  if (typeof source !== 'string') throw new TypeError(`A diagram is text, not ${quote(source)}.`);
  const spots = source
    .replace(/^\s*\n/, '')
    .split('\n')
    .map((text, index) => ({ text: text.trim(), line: index + 1, column: 1 }))
    .filter(({ text }) => text && !text.startsWith('//'));
  const symbols = new Map(SYMBOLS);
  const settings = new Map<string, { value: string; spot: TextPosition }>();
  const laneSpots = spots.filter((spot) => {
    const [, name, value] = /^(startup|header|\S)\s+=\s+(.*)$/u.exec(spot.text) ?? [];
    if (name === 'startup' || name === 'header') settings.set(name, { value, spot });
    else if (name) parseLegend(spot, symbols);
    return !name;
  });
  const lanes = laneSpots.map((spot) => parseLane(spot, symbols));
  const names = new Set<string>();
  for (const { name, spot } of lanes) {
    if (names.has(name)) throw diagramError(spot, `${quote(name)} has two lanes.`);
    names.add(name);
  }
  const end = findEnd(lanes.flatMap(({ marks }) => marks));
  return {
    lanes: lanes.map((lane) => ({ ...lane, marks: lane.marks.filter((mark) => !isEnd(mark)) })),
    end,
    length: end?.time ?? Math.max(0, ...lanes.map(({ frames }) => frames - 1)),
    settings,
  };
}

/** Every mark with its lane, in the order in which they happen. */
export function inOrder({ lanes }: Diagram): { lane: Lane; mark: Mark }[] {
  return lanes
    .flatMap((lane) => lane.marks.map((mark) => ({ lane, mark })))
    .sort((a, b) => a.mark.time - b.mark.time || a.mark.slot - b.mark.slot);
}
