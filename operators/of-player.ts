import type { OperatorFunction } from 'rxjs';
import { checkPlayerEvent } from '../src/core/events/stage-order.js';
import { checkCount } from '../src/core/support/check.js';
import type { RawInput } from '../src/core/events/events.js';
import { UNSEATED } from '../src/core/players/seating.js';
import type { PlayerEvent } from '../src/core/players/seats.js';
import { staged } from '../src/streams/stage.js';

/**
 * One player's raw input out of `assignPlayers`, with the game's messages and taped values. Players count from 1.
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
        checkPlayerEvent('ofPlayer', event);
        if (event.type !== 'input') return;
        if (event.player === player || event.player === UNSEATED) stage.out.next(event.input);
      });
    });
}
