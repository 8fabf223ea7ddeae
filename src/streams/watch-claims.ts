import { isObservable, type Observable } from 'rxjs';
import { ClaimSet, type FixedClaim } from '../core/layers/claim-set.js';
import type { InputMap } from '../core/bindings/input-map.js';

/** A device (`'pad'` is every pad), a control or other binding, a map, or a stream of maps. */
export type Claim = FixedClaim | Observable<InputMap>;

/** Reports the claims at once, and again whenever one of their streams gives a new map. */
export function watchClaims(
  claims: readonly Claim[],
  follow: (map$: Observable<InputMap>, onMap: (map: InputMap) => void) => void,
  onChange: (claims: ClaimSet) => void,
): void {
  const current = claims.map((claim) => (isObservable(claim) ? {} : claim));
  onChange(new ClaimSet(current));
  claims.forEach((claim, index) => {
    if (!isObservable(claim)) return;
    follow(claim, (map) => {
      current[index] = map;
      onChange(new ClaimSet(current));
    });
  });
}
