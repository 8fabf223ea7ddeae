import { controlOf, partsOf, type Binding } from '../bindings/bindings.js';
import type { InputMapLike } from '../bindings/input-map.js';
import { isRealChord } from '../bindings/overlap.js';
import { defaultDeviceOf, sourcesOf } from '../controls/control-kind.js';
import { ClaimSet, type FixedClaim } from '../layers/claim-set.js';
import { stateNamed } from '../support/check.js';
import { bindingsOf } from './map-edits.js';
import { slotsOverlapping } from './slot-index.js';

export interface Conflict {
  /** Another action of the same state has it, a higher state takes it, or the master state does. */
  readonly kind: 'shared' | 'hidden' | 'reserved';
  readonly state: string;
  /** Absent where the state claims the control without binding it. */
  readonly action?: string;
}

interface StateBindings {
  readonly map: InputMapLike;
  readonly priority?: number;
  readonly claims?: readonly FixedClaim[];
}

/** A claim on one axis takes the whole stick, and a claim on any control of a chord blocks the chord. */
function isClaimed(binding: Binding, claims: readonly FixedClaim[]): boolean {
  const set = new ClaimSet(claims);
  const controls = partsOf(binding).flatMap((part) => sourcesOf(controlOf(part)));
  const isInChord = (control: string): boolean =>
    isRealChord(binding) && controls.includes(control);
  return controls.some(
    (control) =>
      control !== 'Unbound' &&
      (set.hasOutright(defaultDeviceOf(control), control) || set.hasChord(control, isInChord)),
  );
}

/**
 * What would get in the way if an action of one state had `binding`. Pass `controller.states`. A
 * state with no `claims` takes everything by design, as a pause menu does, and is no conflict.
 */
export function findConflicts(
  states: Readonly<Record<string, StateBindings>>,
  name: string,
  action: string,
  binding: Binding,
): Conflict[] {
  const { map: own, priority = 1 } = stateNamed(states, name);
  bindingsOf(own, action);
  return Object.entries(states).flatMap(
    ([state, { map, claims, priority: otherPriority = 1 }]): Conflict[] => {
      if (state === name) {
        const sharing = new Set(slotsOverlapping(map, binding).map((slot) => slot.action));
        sharing.delete(action);
        return [...sharing].map((other) => ({ kind: 'shared', state, action: other }));
      }
      if (!claims || otherPriority < priority) return [];
      const kind = state === 'master' ? 'reserved' : 'hidden';
      const claiming = Object.keys(map).filter((other) =>
        isClaimed(binding, bindingsOf(map, other)),
      );
      if (claiming.length > 0) return claiming.map((other) => ({ kind, state, action: other }));
      return isClaimed(binding, claims) ? [{ kind, state }] : [];
    },
  );
}
