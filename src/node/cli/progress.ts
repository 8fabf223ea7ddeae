import { basename } from 'node:path';
import { printable } from '../../core/support/result.js';
import { shortened } from './summary.js';

const QUIET_MS = 500;
const CLEAR_LINE = '\r\x1b[K';
let isShown = false;

/** Shows on a terminal how far each pass through a file has come, once that has taken a while. */
export function progressOn(path: string): ((share: number) => void) | undefined {
  if (!process.stderr.isTTY) return undefined;
  let [pass, last, nextAt] = [1, 0, performance.now() + QUIET_MS];
  return (share) => {
    if (share < last) pass++;
    last = share;
    if (performance.now() < nextAt) return;
    nextAt = performance.now() + 100;
    isShown = true;
    process.stderr.write(
      `${CLEAR_LINE}${shortened(printable(basename(path)), 40)}: pass ${pass}, ${Math.floor(share * 100)}%`,
    );
  };
}

let statusAt = performance.now();

/** Shows how a long job stands: in place on a terminal, and elsewhere as a line every ten seconds. */
export function showStatus(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (performance.now() - statusAt < (isTTY ? 100 : 10_000)) return;
  statusAt = performance.now();
  isShown = isTTY;
  process.stderr.write(isTTY ? CLEAR_LINE + text.slice(0, (columns || 80) - 1) : `${text}\n`);
}

export function clearProgress(): void {
  if (isShown) process.stderr.write(CLEAR_LINE);
  isShown = false;
}

/** `console.log`, in place of any progress. */
export function printResult(text: string): void {
  clearProgress();
  console.log(text);
}
