import type { GameRun } from './game-run.js';

/** Is called with the name of each call that a replay could not repeat. */
export type Watcher = (name: string) => void;

/** The stand-ins use this run, or call this watcher of `checkDeterminism`. Without a run they call the page's own functions. */
let run: GameRun | undefined;
let watcher: Watcher | undefined;

export const currentRun = (): GameRun | undefined => run;

/** The run that handles a call of `name`, if any. It also reports the call to the watcher. */
export function runFor(name: string): GameRun | undefined {
  watcher?.(name);
  return run;
}

/** What the stand-ins for clocks and random numbers read. */
export interface TimeAndChance {
  readonly settings: { readonly epoch: number };
  readonly time: number;
  readonly date: number;
  random(): number;
  fill(bytes: Uint8Array): Uint8Array;
}

/** That of a page which is being recorded. It applies outside a run, and so in `unseeded` too. */
let ofPage: TimeAndChance | undefined;

export function setPageTimeAndChance(source: TimeAndChance | undefined): void {
  ofPage = source;
}

/** As `runFor`, for a call that asks the time or a random number. */
export const sourceFor = (name: string): TimeAndChance | undefined => runFor(name) ?? ofPage;

export function inScope<T>(
  ownRun: GameRun | undefined,
  ownWatcher: Watcher | undefined,
  work: () => T,
): T {
  const outerRun = run;
  const outerWatcher = watcher;
  run = ownRun;
  watcher = ownWatcher;
  try {
    return work();
  } finally {
    run = outerRun;
    watcher = outerWatcher;
  }
}

/**
 * Runs looks and sounds from inside `start` or `step`. In `work`, random numbers, time and timers are
 * the page's own, so the rules' numbers are the same whether it runs or not. It must not change what
 * the rules read.
 *
 * ```ts
 * if (settings.hasSound) unseeded(() => playHit({ pitch: 0.9 + Math.random() / 5 }));
 * ```
 */
export function unseeded<T>(work: () => T): T {
  if (typeof work !== 'function')
    throw new TypeError('unseeded takes a function: write unseeded(() => playSound()).');
  return inScope(undefined, undefined, work);
}
