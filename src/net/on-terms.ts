import { currentTerms, underTerms, type RunTerms } from '../core/support/run-terms.js';
import type { OnlineGame } from './types.js';

/** A game whose deterministic worlds, however deeply wrapped, know the terms of the match. */
export function onTerms<World, A extends string, Effect>(
  game: OnlineGame<World, A, Effect>,
  terms: RunTerms,
): OnlineGame<World, A, Effect> {
  const under = <T>(work: () => T): T => underTerms({ ...currentTerms(), ...terms }, work);
  return {
    start: (startup) => under(() => game.start(startup)),
    step: (world, inputs, tick) => under(() => game.step(world, inputs, tick)),
    // A game for lockstep may have none.
    clone: game.clone?.bind(game),
    checksumOf: game.checksumOf?.bind(game),
    effectsOf: game.effectsOf?.bind(game),
  };
}
