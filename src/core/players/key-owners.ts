import { heardBy, type Binding } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import type { PlayerOptions, Seat } from './seats.js';

/** The name of the taped value by which a `pipeHost` tells `assignPlayers` whose each key is. */
export const KEY_OWNERS = 'marblepad.keyOwners';

const controlsOf = (bindings: readonly Binding[] = []): string[] => bindings.flatMap(heardBy);

/** Which of `keyboardSeats` lists each control. */
export const sharesOf = (keyboardSeats: PlayerOptions['keyboardSeats'] & {}): Map<string, number> =>
  new Map(
    keyboardSeats.flatMap((keys, share) => controlsOf(keys).map((key) => [key, share] as const)),
  );

/**
 * Says whose each key of a split keyboard is, with 0 for a key of an empty seat. A seat's listed keys
 * are its own for as long as its player binds them. Any other key belongs to whoever has bound it in
 * addition to the defaults. `mapsOf` gives each of a player's maps with its defaults.
 */
export function keyOwners(
  { keyboardSeats = [] }: PlayerOptions,
  seats: readonly Seat[],
  mapsOf: (player: number) => readonly (readonly [map: InputMap, defaults: InputMap])[],
): Map<string, number> {
  const shares = sharesOf(keyboardSeats);
  const onKeyboard = seats.filter(({ device }) => device === 'keyboard');
  const playerAt = (share: number): number =>
    onKeyboard.find((seat) => seat.share === share)?.player ?? 0;
  const listed = [...shares].map(([key, share]) => [key, playerAt(share)] as const);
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
  return new Map([...listed, ...added, ...kept]);
}
