import type { Subscription } from 'rxjs';
import type { Link } from './types.js';

const owners = /* @__PURE__ */ new WeakMap<Link, Subscription>();

/**
 * Two subscriptions on one link would compete for the machine at its other end without a word. Returns
 * a check, to be made at each tick, that throws once a later subscription has claimed one of these.
 */
export function claimLinks(place: string, links: readonly Link[], owner: Subscription): () => void {
  for (const link of links) owners.set(link, owner);
  owner.add(() => {
    for (const link of links) if (owners.get(link) === owner) owners.delete(link);
  });
  return () => {
    for (const link of links)
      if ((owners.get(link) ?? owner) !== owner)
        throw new Error(
          `${place}: another subscription is using the same link. Subscribe once, with share() if need be.`,
        );
  };
}
