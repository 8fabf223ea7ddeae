import { NEVER, type Observable, type OperatorFunction } from 'rxjs';
import type { RawInput } from '../src/core/events/events.js';
import {
  Seating,
  UNSEATED,
  type PlayerEvent,
  type SeatingListener,
} from '../src/core/players/seating.js';
import { checkPlayerOptions, type PlayerOptions } from '../src/core/players/seats.js';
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
  checkPlayerOptions('assignPlayers', options);
  return (source) =>
    staged((stage) => {
      const listener: SeatingListener = {
        input: (player, input) =>
          player !== UNSEATED && stage.out.next({ type: 'input', player, input }),
        seat: (event) => stage.out.next(event),
      };
      const seating = new Seating(listener, options);
      stage.follow(options.leave ?? NEVER, (player) => seating.leave(player));
      stage.listen(source, (event) => event.device !== 'game' && seating.input(event));
    });
}
