import { isObservable, type Observable } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import type { FixedClaim } from '../core/layers/claim-set.js';

/** A device (`'pad'` is every pad), a control or other binding, a map, or a stream of maps. */
export type Claim = FixedClaim | Observable<InputMap>;

/** Reports the claims at once, and again whenever one of their streams gives a new map. */
export function watchClaims(
  claims: readonly Claim[],
  follow: (map$: Observable<InputMap>, onMap: (map: InputMap) => void) => void,
  onChange: (claims: readonly FixedClaim[]) => void,
): void {
  let current = claims.map((claim) => (isObservable(claim) ? {} : claim));
  onChange(current);
  claims.forEach((claim, index) => {
    if (isObservable(claim)) follow(claim, (map) => onChange((current = current.with(index, map))));
  });
}
