import { printable } from '../../src/core/support/result.js';

export interface Row {
  readonly label: string;
  /** `isDown` draws the wait after the mark as `=`. */
  readonly marks: readonly { time: number; symbol: string; isDown?: boolean }[];
}

/** Longer waits are written as a time. */
const MAX_DASHES = 8;

/** A lane's name as the parser reads it, and without terminal control codes. */
export const laneLabel = (name: string): string =>
  /^[\p{L}\p{N}_][\p{L}\p{N}_.:-]*$/u.test(name) ? name : printable(JSON.stringify(name));

/** Draws rows so that each instant has one column. `pointAt` adds a line that marks a time. */
export function layOut(rows: readonly Row[], pointAt?: number): string[] {
  const cells = rows.map(({ marks }) => {
    const byTime = new Map<number, { symbols: string; isDown: boolean }>();
    for (const { time, symbol, isDown = false } of marks) {
      byTime.set(time, { symbols: (byTime.get(time)?.symbols ?? '') + symbol, isDown });
    }
    return byTime;
  });
  const times = [...new Set(cells.flatMap((byTime) => [...byTime.keys()]))].sort((a, b) => a - b);
  const labelWidth = Math.max(0, ...rows.map(({ label }) => label.length)) + 2;
  const lines = rows.map(({ label }) => label.padEnd(labelWidth));
  const fills = rows.map(() => '-');
  let pointer = '';
  let frame = 0;
  for (const time of times) {
    const wait = time - frame;
    const texts = cells.map((byTime, row) => {
      const symbols = byTime.get(time)?.symbols ?? fills[row];
      return symbols.length > 1 ? `(${symbols})` : symbols;
    });
    const width = Math.max(...texts.map(({ length }) => length));
    texts.forEach((text, row) => {
      lines[row] += wait > MAX_DASHES ? ` ${wait}ms ` : fills[row].repeat(wait);
      if (time === pointAt) pointer = `${' '.repeat(lines[row].length)}^`;
      lines[row] += text.padEnd(width);
      const cell = cells[row].get(time);
      if (cell) fills[row] = cell.isDown ? '=' : '-';
    });
    frame = time + 1;
  }
  return [...lines.map((line) => line.trimEnd()), ...(pointer ? [pointer] : [])];
}
