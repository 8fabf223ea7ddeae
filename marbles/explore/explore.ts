import type { RawInput } from '../../src/core/events/events.js';
import type { Simulation } from '../../src/game/game.js';
import { loadGame } from '../../src/game/load-game.js';
import { Search } from './search.js';
import { settingsOf } from './settings.js';
import type { Exploration, ExploreOptions, Explored } from './types.js';

/**
 * Searches a game by playing it. It remembers the shortest way to each `place`, returns to those that
 * it has seldom been to, and plays on at random. It stops at a crash, at a broken rule or at the goal,
 * and gives a shrunk tape that leads there. It rejects if the game is not deterministic.
 *
 * ```ts
 * const { findings } = await explore(game, { place: ({ x, y }) => [x >> 3, y >> 3], goal: ({ hasWon }) => hasWon });
 * ```
 */
export async function explore<Frame, World>(
  game: Simulation<RawInput, Frame, World>,
  options: ExploreOptions<NoInfer<World>> = {},
): Promise<Exploration> {
  const settings = settingsOf(game as Explored<World>, options);
  await loadGame(game);
  const search = new Search(settings);
  try {
    await search.runTo();
    search.checkItPlayed();
    return search.progress;
  } finally {
    search.dispose();
  }
}
