import { bindingKey, partsOf, type Binding } from '../bindings/bindings.js';
import { inputMap, toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { bindingsOverlap, isRealChord } from '../bindings/overlap.js';
import { didYouMean } from '../support/nearest.js';

export function bindingsOf<A extends string>(map: InputMapLike<A>, action: A): readonly Binding[] {
  if (Object.hasOwn(map, action)) return toInputMap({ [action]: map[action] }, 'The map')[action];
  throw new RangeError(`The map has no action "${action}".${didYouMean(action, Object.keys(map))}`);
}

export const isSameBinding = (a: Binding, b: Binding): boolean => bindingKey(a) === bindingKey(b);

/** Drops the removed bindings and the duplicates. */
export const compact = (bindings: readonly (Binding | undefined)[]): Binding[] => [
  ...new Map(
    bindings.filter((each) => each !== undefined).map((each) => [bindingKey(each), each]),
  ).values(),
];

/** Replaces the bindings of these actions. It copies the map once. */
export function withLists<A extends string>(
  map: InputMapLike<A>,
  lists: Iterable<readonly [A, readonly (Binding | undefined)[]]>,
): InputMap<A> {
  const changed = [...lists].map(([action, bindings]) => [action, compact(bindings)] as const);
  return inputMap<A>({ ...map, ...Object.fromEntries(changed) });
}

const editAction = <A extends string>(
  map: InputMapLike<A>,
  action: A,
  edit: (bindings: readonly Binding[]) => readonly Binding[],
): InputMap<A> => withLists(map, [[action, edit(bindingsOf(map, action))]]);

/** A map in which the action also has this binding. */
export const addBinding = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  binding: Binding,
): InputMap<A> => editAction<A>(map, action, (bindings) => [...bindings, binding]);

/** A map in which the action no longer has this binding. */
export const removeBinding = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  binding: Binding,
): InputMap<A> =>
  editAction<A>(map, action, (all) => all.filter((other) => !isSameBinding(other, binding)));

/** A map in which the action has no bindings. */
export const clearBindings = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
): InputMap<A> => editAction<A>(map, action, () => []);

/** A map in which the action has its default bindings again. To reset all, use the defaults. */
export const resetBindings = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  defaults: InputMapLike<NoInfer<A>>,
): InputMap<A> => editAction<A>(map, action, () => bindingsOf<A>(defaults, action));

/** The actions that use a control or a chord, even as a part. The reverse lookup is `map[action]`. */
export function actionsOf<A extends string>(map: InputMapLike<A>, binding: Binding): A[] {
  const uses = (bound: Binding): boolean =>
    (isRealChord(binding) ? [bound] : partsOf(bound)).some((part) =>
      bindingsOverlap(part, binding),
    );
  return (Object.keys(map) as A[]).filter((action) => bindingsOf(map, action).some(uses));
}
