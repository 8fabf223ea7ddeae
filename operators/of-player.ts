import type { OperatorFunction } from 'rxjs';
import { checkCount } from '../src/core/support/check.js';
import type { RawInput } from '../src/core/events/events.js';
import type { PlayerEvent } from '../src/core/players/seating.js';
import { staged } from '../src/streams/stage.js';

/**
 * One player's raw input out of `assignPlayers`, ready for `bind`. Players count from 1.
 *
 * ```text
 * player 1      -j-pr----
 * player 2      --j--p=r-
 * ofPlayer(2)   -----p=r-
 * ```
 */
export function ofPlayer(player: number): OperatorFunction<PlayerEvent, RawInput> {
  checkCount('ofPlayer: player', player);
  return (source) =>
    staged((stage) => {
      stage.listen(source, (event) => {
        if (event.type === 'input' && event.player === player) stage.out.next(event.input);
      });
    });
}
