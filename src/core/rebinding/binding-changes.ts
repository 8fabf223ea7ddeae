import { type Binding, bindingKey, type BindingPart, partsOf } from '../bindings/bindings.js';
import { withParts } from '../bindings/rebuild-binding.js';
import {
  bareOf,
  columnOf,
  type Direction,
  directionsOf,
  emptyBindingFor,
  hasDirection,
  inPlaceOf,
  typeOf,
  wantOf,
} from './binding-kind.js';
import { compact, isSameBinding } from './map-edits.js';
import { withPart } from './slot-edits.js';

// An action's bindings as changes of single slots, which still apply after the defaults have changed.

/** Without `was` a binding is added, and without `now` one is removed. */
export interface SlotChange {
  readonly part?: Direction;
  readonly was?: Binding;
  readonly now?: Binding;
}

const isSameKind = (a: Binding, b: Binding): boolean =>
  columnOf(a) === columnOf(b) && wantOf(a) === wantOf(b) && !directionsOf(a) === !directionsOf(b);

/** Identifies a binding by its controls alone, since an update may change its shaping. */
const identityOf = (binding: Binding): string => bindingKey(partsOf(binding).map(bareOf) as never);

function changesOf(was: Binding, now: Binding): SlotChange[] {
  const directions = directionsOf(was);
  const [before, after] = [was, now].map(partsOf);
  if (directions && typeOf(now) === typeOf(was) && isSameBinding(withParts(was, after), now)) {
    return directions
      .map((part, at) => ({ part, was: before[at], now: after[at] }))
      .filter((change) => !isSameBinding(change.was, change.now));
  }
  const keepsShaping = isSameBinding(inPlaceOf(was, bareOf(now)), now);
  return [{ was: bareOf(was), now: keepsShaping ? bareOf(now) : now }];
}

/** What was replaced, removed and added between two lists. */
export function slotChanges(from: readonly Binding[], to: readonly Binding[]): SlotChange[] {
  const missingFrom =
    (list: readonly Binding[]) =>
    (binding: Binding): boolean =>
      !list.some((other) => isSameBinding(other, binding));
  const added = to.filter(missingFrom(from));
  const changes = from.filter(missingFrom(to)).flatMap((was): SlotChange[] => {
    const replacement = added.findIndex((now) => isSameKind(was, now));
    return replacement < 0
      ? [{ was: bareOf(was) }]
      : changesOf(was, added.splice(replacement, 1)[0]);
  });
  return [...changes, ...added.map((now) => ({ now }))];
}

/** The changes that lead from one list to the other. Undefined where none do, as for a new order. */
export function changesBetween(
  from: readonly Binding[],
  to: readonly Binding[],
): SlotChange[] | undefined {
  const changes = slotChanges(from, to);
  return isSameList(withChanges(from, changes), to) ? changes : undefined;
}

export const isSameList = (a: readonly Binding[], b: readonly Binding[]): boolean =>
  a.length === b.length && a.every((binding, index) => isSameBinding(binding, b[index]));

/** If the default that a change names is gone, the change applies to the first slot of the same kind. */
export function withChanges(
  bindings: readonly Binding[],
  changes: readonly SlotChange[],
): Binding[] {
  const result: (Binding | undefined)[] = [...bindings];
  const find = (...tests: ((binding: Binding, index: number) => unknown)[]): number =>
    tests
      .map((test) => bindings.findIndex((binding, index) => result[index] && test(binding, index)))
      .find((index) => index >= 0) ?? -1;
  const isTargeted = (binding: Binding): boolean =>
    changes.some(({ was }) => was && identityOf(was) === identityOf(binding));

  function indexOfDirection(part: Direction, was?: Binding, now?: Binding): number {
    const hasPart = (at: number): boolean => hasDirection(result[at], part);
    const isCandidate = (at: number): boolean => hasDirection(bindings[at], part) && hasPart(at);
    let index = find(
      (binding, at) => isCandidate(at) && was && isSameBinding(binding[part as never], was),
      (binding, at) => isCandidate(at) && columnOf(binding) === columnOf(was ?? now ?? 'Unbound'),
    );
    if (index < 0) index = result.findLastIndex((_, at) => at >= bindings.length && hasPart(at));
    return index < 0 ? result.push(emptyBindingFor(part)) - 1 : index;
  }
  const indexOfBinding = (was: Binding, now?: Binding): number =>
    find(
      (binding) => identityOf(binding) === identityOf(was),
      (binding, at) =>
        now && result[at] === binding && !isTargeted(binding) && isSameKind(binding, was),
    );

  for (const { part, was, now } of changes) {
    const index = part ? indexOfDirection(part, was, now) : was ? indexOfBinding(was, now) : -1;
    if (index < 0) result.push(now);
    else if (part) result[index] = withPart(result[index]!, part, now);
    else result[index] = now && inPlaceOf(bindings[index], now);
  }
  return compact(result.map((binding) => binding && withoutRepeatedParts(binding, changes)));
}

/** A new default may have put the player's key on another direction too. The player's choice stays. */
function withoutRepeatedParts(binding: Binding, changes: readonly SlotChange[]): Binding {
  const directions = directionsOf(binding);
  if (!directions) return binding;
  const parts = partsOf(binding);
  const kept = parts.map((part, at): BindingPart => {
    const sharing = directions.filter((_, other) => identityOf(parts[other]) === identityOf(part));
    const chosen = sharing.find((name) => changes.some((change) => change.part === name));
    return (chosen ?? sharing[0]) === directions[at] ? part : 'Unbound';
  });
  return withParts(binding, kept);
}
