import { isObservable, type Observable } from 'rxjs';
import type { InputMap, InputMapLike } from '../core/bindings/input-map.js';
import { checkedClaim, type FixedClaim } from '../core/layers/claim-set.js';
import { check } from '../core/support/check.js';
import { checkedMaps } from './checked-maps.js';

/** A device (`'pad'` is every pad), a control or other binding, a map, or a stream of maps. */
export type Claim = FixedClaim | Observable<InputMapLike>;

export function checkClaims(place: string, claims: readonly Claim[] = []): void {
  check(Array.isArray(claims), place, 'a list', claims);
  for (const claim of claims) if (!isObservable(claim)) checkedClaim(claim, place);
}

/** Reports the claims at once, and again whenever one of their streams gives a new map. */
export function watchClaims(
  claims: readonly Claim[],
  follow: (map$: Observable<InputMap>, onMap: (map: InputMap) => void) => void,
  onChange: (claims: readonly FixedClaim[]) => void,
): void {
  let current = claims.map((claim) => (isObservable(claim) ? {} : claim));
  onChange(current);
  claims.forEach((claim, index) => {
    if (!isObservable(claim)) return;
    const map$ = checkedMaps(claim, 'A stream of claims') as Observable<InputMap>;
    follow(map$, (map) => onChange((current = current.with(index, map))));
  });
}
