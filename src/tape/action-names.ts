import type { InputMapLike } from '../core/bindings/input-map.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';

/** Refuses an action that the map, if there is one, does not have. */
export function checkActionName(
  action: string,
  map: InputMapLike | undefined,
  place?: { byte: number },
): void {
  if (!map || Object.hasOwn(map, action)) return;
  const hint = didYouMean(action, Object.keys(map));
  throw new DataError(
    'unknown-action',
    `${quote(action)} is not an action of the map.${hint}`,
    place,
  );
}
