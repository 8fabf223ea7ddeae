// There is one keyboard and one touch screen, so their bindings must not depend on the seat that they get.

import type { InputMap } from '../core/bindings/input-map.js';
import type { Result } from '../core/support/result.js';
import type { InputHost } from './input-host.js';
import { isSameOn, withColumnsOf } from './presets.js';

/**
 * Repeats a player's edit of those devices for the other seats, and returns the first failure to save.
 * It leaves out a device that another player has, a split keyboard, and a seat with other changes of its own.
 */
export function repeatForOtherSeats(
  host: InputHost,
  state: string,
  player: number,
  before: InputMap,
  after: InputMap,
): Result<void> | undefined {
  const { seats, keyboardSeats, maxPlayers } = host.status().players!;
  const edited = (keyboardSeats ? (['touch'] as const) : (['keyboard', 'touch'] as const)).filter(
    (column) =>
      !isSameOn(column, before, after) &&
      !seats.some((seat) => seat.device === column && seat.player !== player),
  );
  const others = Array.from({ length: maxPlayers }, (_, at) => at + 1).filter((n) => n !== player);
  if (edited.length === 0 || !Object.hasOwn(host.status().states, state)) return undefined;
  const results = others.map((other) => {
    const { map, defaults, update } = host.status(other).states[state];
    const columns: string[] = edited.filter((column) =>
      [before, defaults].some((base) => isSameOn(column, map, base)),
    );
    if (columns.length === 0) return undefined;
    return update({ map: withColumnsOf(map, after, (_, column) => columns.includes(column)) });
  });
  return results.find((result) => result?._tag === 'Left');
}
