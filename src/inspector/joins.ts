import { playerOf } from '../controls/seat-keys.js';
import { isPad } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { PlayersStatus, Seat } from '../core/players/seats.js';
import { failure, success, type Finding } from './explain.js';

const joined = (player: number): Finding => success(`joined as player ${player}`);

function duplicateOf({ duplicates }: PlayersStatus, { device }: RawInput): Finding | undefined {
  const original = duplicates?.get(device);
  if (!original) return undefined;
  return failure(`ignored as a duplicate of ${original}, until it makes a whole press of its own`);
}

/**
 * Explains the presses that the seating keeps for itself. What one did may show only later: a
 * `pipeHost` hears of a seat at the next tick, and a duplicate pad that reports first gives its seat back.
 */
export class Joins {
  /** The seats as the previous event left them. */
  seatsBefore: readonly Seat[] = [];
  /** The latest press to join of each pad or key, and whether it has got its seat. */
  private readonly presses = new Map<string, { press: RawInput; isSeated: boolean }>();

  /** For a press that no player got. Undefined if its device simply has no seat. */
  explain(players: PlayersStatus, press: RawInput): Finding | undefined {
    const player = playerOf(players, press);
    if (!player) return duplicateOf(players, press);
    if (this.seatsBefore.some((seat) => seat.player === player && !seat.isLost))
      return failure(`it was down before player ${player} got it, so press it again`);
    this.watch(press, true);
    return joined(player);
  }

  watch(press: RawInput, isSeated: boolean): void {
    this.presses.set(isPad(press.device) ? press.device : press.control, { press, isSeated });
  }

  /** The presses whose answers a change of seats has outdated, each with its new one. */
  corrections(players: PlayersStatus): [RawInput, Finding][] {
    return [...this.presses].flatMap(([key, { press, isSeated }]): [RawInput, Finding][] => {
      const player = playerOf(players, press);
      if (!!player === isSeated) return [];
      this.presses.delete(key);
      const finding = player ? joined(player) : duplicateOf(players, press);
      return finding ? [[press, finding]] : [];
    });
  }
}
