import {
  type AxisBinding,
  type Binding,
  bindingKey,
  type BindingPart,
  partsOf,
} from '../bindings/bindings.js';
import { withParts } from '../bindings/rebuild-binding.js';
import {
  bareOf,
  columnOf,
  type Direction,
  DIRECTIONS,
  emptyBindingFor,
  inPlaceOf,
  typeOf,
  wantOf,
} from './binding-kind.js';
import { isSameBinding } from './map-edits.js';

// An action's bindings as changes of single slots, which still apply when the defaults have moved on.

/** Without `was` a binding is added, and without `now` one is removed. */
export interface SlotChange {
  readonly part?: Direction;
  readonly was?: Binding;
  readonly now?: Binding;
}

const isLike = (a: Binding, b: Binding): boolean =>
  columnOf(a) === columnOf(b) &&
  wantOf(a) === wantOf(b) &&
  !DIRECTIONS[typeOf(a)] === !DIRECTIONS[typeOf(b)];

/** What tells a binding from the action's others, whatever an update does to its shaping. */
const identityOf = (binding: Binding): string => bindingKey(partsOf(binding).map(bareOf) as never);

function changesOf(was: Binding, now: Binding): SlotChange[] {
  const directions = DIRECTIONS[typeOf(was)];
  const [before, after] = [was, now].map(partsOf);
  if (directions && typeOf(now) === typeOf(was) && isSameBinding(withParts(was, after), now)) {
    return directions
      .map((part, at) => ({ part, was: before[at], now: after[at] }))
      .filter((change) => !isSameBinding(change.was, change.now));
  }
  const keepsShaping = isSameBinding(inPlaceOf(was, bareOf(now)), now);
  return [{ was: bareOf(was), now: keepsShaping ? bareOf(now) : now }];
}

/** The changes that lead from one list to the other. Undefined where none do, as for a new order. */
export function changesBetween(
  from: readonly Binding[],
  to: readonly Binding[],
): SlotChange[] | undefined {
  const missingFrom =
    (list: readonly Binding[]) =>
    (binding: Binding): boolean =>
      !list.some((other) => isSameBinding(other, binding));
  const added = to.filter(missingFrom(from));
  const changes = from.filter(missingFrom(to)).flatMap((was): SlotChange[] => {
    const replacement = added.findIndex((now) => isLike(was, now));
    return replacement < 0
      ? [{ was: bareOf(was) }]
      : changesOf(was, added.splice(replacement, 1)[0]);
  });
  changes.push(...added.map((now) => ({ now })));
  return isSameList(withChanges(from, changes), to) ? changes : undefined;
}

export const isSameList = (a: readonly Binding[], b: readonly Binding[]): boolean =>
  a.length === b.length && a.every((binding, index) => isSameBinding(binding, b[index]));

/** A slot whose default has changed since is taken to be the first one like it. */
export function withChanges(
  bindings: readonly Binding[],
  changes: readonly SlotChange[],
): Binding[] {
  const result: (Binding | undefined)[] = [...bindings];
  const find = (...tests: ((binding: Binding, index: number) => unknown)[]): number =>
    tests
      .map((test) => bindings.findIndex((binding, index) => result[index] && test(binding, index)))
      .find((index) => index >= 0) ?? -1;
  const isNamed = (binding: Binding): boolean =>
    changes.some(({ was }) => was && identityOf(was) === identityOf(binding));

  for (const { part, was, now } of changes) {
    if (part) {
      const hasPart = (binding?: Binding): unknown =>
        binding && DIRECTIONS[typeOf(binding)]?.includes(part);
      let index = find(
        (binding) => hasPart(binding) && was && isSameBinding(binding[part as never], was),
        (binding) => hasPart(binding) && columnOf(binding) === columnOf(was ?? now ?? 'Unbound'),
      );
      if (index < 0)
        index = result.findLastIndex((binding, at) => at >= bindings.length && hasPart(binding));
      if (index < 0) index = result.push(emptyBindingFor(part)) - 1;
      result[index] = { ...(result[index] as AxisBinding), [part]: now ?? 'Unbound' };
    } else {
      const index = !was
        ? -1
        : find(
            (binding) => identityOf(binding) === identityOf(was),
            (binding, at) =>
              now && result[at] === binding && !isNamed(binding) && isLike(binding, was),
          );
      if (index >= 0) result[index] = now && inPlaceOf(bindings[index], now);
      else if (now) result.push(now);
    }
  }
  const kept = result.flatMap((binding) => (binding ? withoutDoubles(binding, changes) : []));
  return [...new Map(kept.map((binding) => [bindingKey(binding), binding])).values()];
}

/** A new default may have put the player's key on another direction too. The player's choice stays. */
function withoutDoubles(binding: Binding, changes: readonly SlotChange[]): Binding {
  const directions = DIRECTIONS[typeOf(binding)];
  if (!directions) return binding;
  const parts = partsOf(binding);
  const keeperOf = (part: BindingPart): number => {
    const places = directions
      .map((_, at) => at)
      .filter((at) => identityOf(parts[at]) === identityOf(part));
    return (
      places.find((at) => changes.some((change) => change.part === directions[at])) ?? places[0]
    );
  };
  return withParts(
    binding,
    parts.map((part, at) => (keeperOf(part) === at ? part : 'Unbound')),
  );
}
