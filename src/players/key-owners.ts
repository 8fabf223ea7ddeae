import { heardBy, type Binding } from '../core/bindings/bindings.js';
import type { Seating } from '../core/players/seating.js';
import type { StateDefinition } from '../tape/command-codec.js';
import type { Player } from '../engine/player.js';

const controlsOf = (bindings: readonly Binding[] = []): string[] => bindings.flatMap(heardBy);

/**
 * Says whose each key of a shared keyboard is. A seat's listed keys are its own for as long as its
 * player binds them, and any other key belongs to whoever has bound it in addition to the defaults.
 */
export function keyOwners(
  seating: Seating,
  players: readonly Player[],
  defaults: ReadonlyMap<string, StateDefinition>,
): Map<string, number> {
  const [added, listed] = [new Map<string, number>(), new Map<string, number>()];
  const seats = seating.seats.all.filter(({ device }) => device === 'keyboard');
  for (const { player, share } of seats.toReversed()) {
    for (const { name, definition } of players[player].allStates()) {
      const usual = new Map(Object.entries(defaults.get(name)?.map ?? {}));
      for (const [action, bindings] of Object.entries(definition.map)) {
        for (const control of controlsOf(bindings)) {
          if (seating.shareOf(control) === share) listed.set(control, player);
          else if (!controlsOf(usual.get(action)).includes(control)) added.set(control, player);
        }
      }
    }
  }
  return new Map([...added, ...listed]);
}
