import { NEVER, type Observable, type OperatorFunction } from 'rxjs';
import { checkCount } from '../src/core/support/check.js';
import type { RawInput } from '../src/core/events/events.js';
import { Seating, type PlayerEvent, type PlayerOptions } from '../src/core/players/seating.js';
import { staged } from '../src/streams/stage.js';

/**
 * Gives each device a player number at its first press, which the game does not see. A player
 * whose pad is unplugged is `'lost'`, and gets the next pad of that model that is plugged in. Record
 * before it, and one tape holds all players. `leave` frees a player's number.
 *
 * ```text
 * PadSouth        -pr-pr---
 * pad0            p------rp
 * assignPlayers   -j--ii-lc    joined, input, lost, reclaimed
 * ```
 */
export function assignPlayers(
  options: PlayerOptions & { readonly leave?: Observable<number> } = {},
): OperatorFunction<RawInput, PlayerEvent> {
  checkCount('assignPlayers: maxPlayers', options.maxPlayers ?? 4);
  return (source) =>
    staged((stage) => {
      const seating = new Seating(stage.out, options);
      stage.follow(options.leave ?? NEVER, (player) => seating.leave(player));
      stage.listen(source, (event) => seating.input(event));
    });
}
