// Which player gets each key of a split keyboard, given its shares and who sits where.

import { heardBy, type Binding } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import type { KeyboardSeats, PlayerOptions, Seat } from './seats.js';

const controlsOf = (bindings: readonly Binding[] = []): string[] => bindings.flatMap(heardBy);

/** Which of `keyboardSeats` lists each control. */
export const sharesOf = (keyboardSeats: KeyboardSeats): Map<string, number> =>
  new Map(
    keyboardSeats.flatMap((keys, share) => controlsOf(keys).map((key) => [key, share] as const)),
  );

export const playerAtShare = (seats: readonly Seat[], share: number): number | undefined =>
  seats.find((seat) => seat.device === 'keyboard' && seat.share === share)?.player;

/** The player of each key, with 0 for a key of a share where nobody sits. */
export const keyOwners = (
  keyboardSeats: KeyboardSeats,
  seats: readonly Seat[],
): Map<string, number> =>
  new Map([...sharesOf(keyboardSeats)].map(([key, at]) => [key, playerAtShare(seats, at) ?? 0]));

/** The share that a player sits at. The empty seats stand for the free shares, in order. */
export function shareOfPlayer(
  keyboardSeats: KeyboardSeats,
  seats: readonly Seat[],
  player: number,
): number | undefined {
  const own = seats.find((seat) => seat.player === player);
  if (own) return own.device === 'keyboard' ? own.share : undefined;
  const free = [...keyboardSeats.keys()].filter((share) => !playerAtShare(seats, share));
  return free.at(player - 1 - seats.filter((seat) => seat.player < player).length);
}

/**
 * `keyOwners` for an old tape, on which keys went by the seated players' maps. A seat's listed keys
 * were its own for as long as its player bound them, and any other key was that of whoever had bound
 * it beside the defaults. `mapsOf` gives each of a player's maps with its defaults.
 */
export function keyOwnersByMaps(
  { keyboardSeats = [] }: PlayerOptions,
  seats: readonly Seat[],
  mapsOf: (player: number) => readonly (readonly [map: InputMap, defaults: InputMap])[],
): Map<string, number> {
  const shares = sharesOf(keyboardSeats);
  const onKeyboard = seats.filter(({ device }) => device === 'keyboard');
  const [added, kept] = [new Map<string, number>(), new Map<string, number>()];
  for (const { player, share } of onKeyboard.toReversed()) {
    for (const [map, defaults] of mapsOf(player)) {
      const defaultsOf = new Map(Object.entries(defaults));
      for (const [action, bindings] of Object.entries(map)) {
        for (const control of controlsOf(bindings)) {
          if (shares.get(control) === share) kept.set(control, player);
          else if (!controlsOf(defaultsOf.get(action)).includes(control))
            added.set(control, player);
        }
      }
    }
  }
  return new Map([...keyOwners(keyboardSeats, seats), ...added, ...kept]);
}
