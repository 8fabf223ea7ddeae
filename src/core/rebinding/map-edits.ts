import { bindingKey, partsOf, type Binding } from '../bindings/bindings.js';
import { inputMap, toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { bindingsOverlap, isRealChord } from '../bindings/overlap.js';
import { didYouMean } from '../support/nearest.js';

export function bindingsOf<A extends string>(map: InputMapLike<A>, action: A): readonly Binding[] {
  if (Object.hasOwn(map, action)) return toInputMap({ [action]: map[action] }, 'The map')[action];
  throw new RangeError(`The map has no action "${action}".${didYouMean(action, Object.keys(map))}`);
}

export const isSameBinding = (a: Binding, b: Binding): boolean => bindingKey(a) === bindingKey(b);

/** A map with these actions' bindings replaced, without duplicates. It copies the map once. */
export function withLists<A extends string>(
  map: InputMapLike<A>,
  lists: readonly (readonly [A, readonly Binding[]])[],
): InputMap<A> {
  const changed = lists.map(([action, bindings]) => {
    bindingsOf(map, action);
    const byKey = new Map(bindings.map((binding) => [bindingKey(binding), binding]));
    return [action, [...byKey.values()]] as const;
  });
  return inputMap<A>({ ...map, ...Object.fromEntries(changed) });
}

export const withBindings = <A extends string>(
  map: InputMapLike<A>,
  action: A,
  bindings: readonly Binding[],
): InputMap<A> => withLists(map, [[action, bindings]]);

/** A map in which the action also has this binding. */
export const addBinding = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  binding: Binding,
): InputMap<A> => withBindings<A>(map, action, [...bindingsOf<A>(map, action), binding]);

/** A map in which the action no longer has this binding. */
export const removeBinding = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  binding: Binding,
): InputMap<A> =>
  withBindings<A>(
    map,
    action,
    bindingsOf<A>(map, action).filter((other) => !isSameBinding(other, binding)),
  );

/** A map in which the action has no bindings. */
export const clearBindings = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
): InputMap<A> => withBindings<A>(map, action, []);

/** A map in which the action has its default bindings again. To reset all, use the defaults. */
export const resetBindings = <A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  defaults: InputMapLike<NoInfer<A>>,
): InputMap<A> => withBindings<A>(map, action, bindingsOf<A>(defaults, action));

/** The actions that use a control or a chord, even as a part. The other way round is `map[action]`. */
export function actionsOf<A extends string>(map: InputMapLike<A>, binding: Binding): A[] {
  const uses = (bound: Binding): boolean =>
    (isRealChord(binding) ? [bound] : partsOf(bound)).some((part) =>
      bindingsOverlap(part, binding),
    );
  return (Object.keys(map) as A[]).filter((action) => bindingsOf(map, action).some(uses));
}
