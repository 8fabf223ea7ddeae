import { messageOf } from '../core/support/result.js';

const loads = new WeakMap<object, Promise<unknown>>();

/** Runs the game's `load`, if it has one. All callers share one call, unless it fails. */
export async function loadGame(game: { load?(): unknown }): Promise<void> {
  if (!game.load) return;
  try {
    if (!loads.has(game)) loads.set(game, Promise.resolve(game.load()));
    await loads.get(game);
  } catch (error) {
    loads.delete(game);
    throw new Error(`The game's load failed: ${messageOf(error)}`, { cause: error });
  }
}
