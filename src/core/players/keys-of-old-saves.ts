import type { InputMap } from '../bindings/input-map.js';
import { heardBy } from '../bindings/bindings.js';
import { isSameList, slotChanges, withChanges } from '../rebinding/binding-changes.js';
import { compact } from '../rebinding/map-edits.js';
import { hasKey, listOf, mapLists } from './key-bindings.js';
import { sharesOf } from './key-owners.js';
import type { KeyboardSeats } from './seats.js';

/**
 * Earlier releases saved the keys of a split keyboard by player number. This gives each such change
 * to the share whose key it replaced. An added key goes with that player's other changes, or to
 * the share of their number. `players` and `shares` are in order, and the new `shares` are returned.
 */
export function keysOfOldSaves(
  keyboardSeats: KeyboardSeats,
  shared: InputMap,
  players: readonly InputMap[],
  shares: readonly InputMap[],
): InputMap[] {
  const listed = sharesOf(keyboardSeats);
  const changesByPlayer = players.map((map, index) => {
    const changes = Object.keys(shared).flatMap((action) =>
      slotChanges(shared[action].filter(hasKey), listOf(map, action).filter(hasKey)).map(
        (change) => ({ action, change, share: change.was && listed.get(heardBy(change.was)[0]) }),
      ),
    );
    const replaced = changes.find(({ share }) => share !== undefined)?.share;
    const likeliest = replaced ?? Math.min(index, shares.length - 1);
    return changes.map((each) => ({ ...each, share: each.share ?? likeliest }));
  });
  return shares.map((keys, share) =>
    mapLists(keys, (bindings, action) => {
      const versions = changesByPlayer
        .map((all) => all.filter((each) => each.share === share && each.action === action))
        .map((own) =>
          withChanges(
            bindings,
            own.map(({ change }) => change),
          ),
        )
        .filter((version) => !isSameList(version, bindings));
      return versions.length > 0 ? compact(versions.flat()) : bindings;
    }),
  );
}
