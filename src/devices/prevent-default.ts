import type { Subscriber } from 'rxjs';
import { ClaimSet } from '../core/layers/claim-set.js';
import type { Memo } from '../core/support/table.js';
import { watchClaims, type Claim } from '../streams/watch-claims.js';

export type ModifierFlags = Pick<KeyboardEvent, 'shiftKey' | 'ctrlKey' | 'altKey' | 'metaKey'>;

/** In the order of the bits of {@link modifierBits}. */
export const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

export const modifierBits = (event: ModifierFlags): number =>
  (event.shiftKey ? 1 : 0) |
  (event.ctrlKey ? 2 : 0) |
  (event.altKey ? 4 : 0) |
  (event.metaKey ? 8 : 0);

/**
 * Returns a test of whether the game, as it is now, uses a control with an event's modifiers. A
 * control's `memo` keeps the claims that it was found in, which saves up to three lookups.
 */
export function usageTest(
  device: string,
  claims: readonly Claim[],
  owner: Subscriber<unknown>,
  isHeld: (control: string) => boolean,
): (control: string, event: ModifierFlags, memo?: Memo<ClaimSet>) => boolean {
  let used: ClaimSet;
  /** The modifiers that are game controls themselves, and so make no browser shortcut. */
  let boundModifiers: number;
  let bits = 0;
  watchClaims(
    claims,
    (map$, next) => owner.add(map$.subscribe({ next, error: (error) => owner.error(error) })),
    (current) => {
      used = new ClaimSet(current);
      boundModifiers = 1;
      MODIFIERS.forEach((name, bit) => {
        if (used.names.has(name + 'Left') || used.names.has(name + 'Right'))
          boundModifiers |= 1 << bit;
      });
    },
  );
  const isDown = (control: string): boolean =>
    isHeld(control) || MODIFIERS.some((name, bit) => name === control && bits & (1 << bit));
  function isOutright(control: string, memo: Memo<ClaimSet> | undefined): boolean {
    if (memo !== undefined && memo.note === used) return true;
    const isFound = used.hasOutright(device, control);
    if (isFound && memo) memo.note = used;
    return isFound;
  }
  return (control, event, memo) => {
    bits = modifierBits(event);
    return (
      (!(bits & ~boundModifiers) && isOutright(control, memo)) || used.hasChord(control, isDown)
    );
  };
}
