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

interface Rival {
  readonly map: InputMapLike;
  readonly priority?: number;
  readonly claims?: readonly FixedClaim[];
}

/** Layers take a stick whole, and a chord is lost with any of its controls. */
function isTaken(binding: Binding, claims: readonly FixedClaim[]): boolean {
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
  states: Readonly<Record<string, Rival>>,
  name: string,
  action: string,
  binding: Binding,
): Conflict[] {
  const { map: own, priority = 1 } = stateNamed(states, name);
  bindingsOf(own, action);
  return Object.entries(states).flatMap(
    ([state, { map, claims, priority: height = 1 }]): Conflict[] => {
      if (state === name) {
        const sharers = new Set(slotsOverlapping(map, binding).map((slot) => slot.action));
        sharers.delete(action);
        return [...sharers].map((other) => ({ kind: 'shared', state, action: other }));
      }
      if (!claims || height < priority) return [];
      const kind = state === 'master' ? 'reserved' : 'hidden';
      const takers = Object.keys(map).filter((other) => isTaken(binding, bindingsOf(map, other)));
      if (takers.length > 0) return takers.map((other) => ({ kind, state, action: other }));
      return isTaken(binding, claims) ? [{ kind, state }] : [];
    },
  );
}
