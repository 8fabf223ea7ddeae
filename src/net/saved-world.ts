import { check } from '../core/support/check.js';
import { underTerms } from '../core/support/run-terms.js';
import { checkGame } from '../game/runner.js';
import type { Rules } from './rules.js';

/** In characters. */
export const MAX_SAVED_WORLD = 4 * 1024 * 1024;

/** A game has both `save` and `restore`, or neither. */
export function checkSaving(place: string, game: { save?: unknown; restore?: unknown }): void {
  if (game?.save ?? game?.restore) checkGame(place, game, 'save', 'restore');
}

export function saveWorld<World>({ game }: Rules<World>, world: World): string {
  const saved = game.save!(world);
  check(typeof saved === 'string', "What the game's save returns", 'text', saved);
  const rule = `at most ${MAX_SAVED_WORLD}`;
  check(saved.length <= MAX_SAVED_WORLD, "A saved world's length", rule, saved.length);
  return saved;
}

export const restoreWorld = <World>({ game, terms }: Rules<World>, saved: string): World =>
  underTerms(terms, () => game.restore!(saved));
