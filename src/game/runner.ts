// The only code that calls a game's `start`, `step` and `free`.

import { check } from '../core/support/check.js';
import { currentTerms, swapTerms, underTerms, type RunTerms } from '../core/support/run-terms.js';
import type { Game } from './game.js';

/** Throws unless the game has `start`, `step` and the functions in `others`. */
export function checkGame(place: string, game: object, ...others: string[]): void {
  const names = [...others, 'start', 'step'];
  const missing = names.find((name) => typeof game?.[name as never] !== 'function');
  const rule = `an object with ${names.slice(0, -1).join(', ')} and step`;
  check(!missing, `${place}: the game`, rule, `without a ${missing} function`);
}

function checkSynchronous<T>(name: 'start' | 'step', result: T): T {
  if (!(result instanceof Promise)) return result;
  throw new TypeError(
    `The game's ${name} returned a promise, but must not be async. Load what it needs beforehand.`,
  );
}

/** `more` is the `hellos` of a match, which a wrapper around a game must pass on. */
export function runStart<World>(
  game: { start(startup: Uint8Array, ...more: unknown[]): World },
  startup: Uint8Array,
  terms = currentTerms(),
  ...more: unknown[]
): World {
  return underTerms(terms, () => checkSynchronous('start', game.start(startup, ...more)));
}

/** Returns what `step` returned. A wrapper around a game must pass that on, even if it is nothing. */
export function callStep<World, Frame>(
  game: Pick<Game<World, Frame>, 'step'>,
  world: World,
  frame: Frame,
  tick: number,
  ms: number | undefined,
  terms = currentTerms(),
): World | void {
  // With `underTerms`, each step would allocate a closure.
  const outer = swapTerms(terms);
  try {
    return checkSynchronous('step', game.step(world, frame, tick, ms));
  } finally {
    swapTerms(outer);
  }
}

/** Returns the world after the step. */
export function runStep<World, Frame>(
  game: Pick<Game<World, Frame>, 'step'>,
  world: World,
  frame: Frame,
  tick: number,
  ms: number,
  terms: RunTerms,
): World {
  const result = callStep(game, world, frame, tick, ms, terms);
  return result === undefined ? world : result;
}

/** A world that has crashed may be past freeing, and that error must not hide the crash. */
export function freeWorld<World>(
  game: { free?(world: World): void },
  world: World,
  hasCrashed = false,
): void {
  try {
    game.free?.(world);
  } catch (error) {
    if (!hasCrashed) throw error;
  }
}
