import { type Binding, type BindingPart, controlOf, partsOf } from '../bindings/bindings.js';
import { toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { bindingsOverlap, isRealChord } from '../bindings/overlap.js';
import { sourcesOf } from '../controls/control-kind.js';
import { type Slot, slotsOf } from './slots.js';

/** Parts that overlap have one of these in common. A chord can overlap only one of its own length. */
function keysOf(binding: Binding, part: BindingPart): string[] {
  const length = isRealChord(binding) ? partsOf(binding).length : 1;
  return sourcesOf(controlOf(part)).map((source) => `${length} ${source}`);
}

/** Finds the slots of a map that overlap a binding, in the map's order, without visiting the others. */
export function slotIndex<A extends string>(map: InputMap<A>): (binding: Binding) => Slot<A>[] {
  const slots = slotsOf(map);
  const positionsByKey = new Map<string, number[]>();
  slots.forEach(({ binding }, position) => {
    for (const key of binding ? partsOf(binding).flatMap((part) => keysOf(binding, part)) : []) {
      if (!positionsByKey.has(key)) positionsByKey.set(key, []);
      positionsByKey.get(key)!.push(position);
    }
  });
  const countOf = (lists: number[][]): number => lists.reduce((sum, list) => sum + list.length, 0);

  return (binding) => {
    const byPart = partsOf(binding).map((part) =>
      keysOf(binding, part).map((key) => positionsByKey.get(key) ?? []),
    );
    // A chord needs all of its parts, so the rarest one is enough to find it.
    const candidates = isRealChord(binding)
      ? byPart.sort((a, b) => countOf(a) - countOf(b))[0].flat()
      : byPart.flat(2);
    return [...new Set(candidates)]
      .sort((a, b) => a - b)
      .map((position) => slots[position])
      .filter((slot) => bindingsOverlap(slot.binding!, binding));
  };
}

const indexes = /* @__PURE__ */ new WeakMap<InputMapLike, (binding: Binding) => Slot[]>();

/** A menu asks this for each slot, so the index of a map from `inputMap`, which is frozen, is cached. */
export function slotsOverlapping<A extends string>(
  map: InputMapLike<A>,
  binding: Binding,
): Slot<A>[] {
  let index = indexes.get(map);
  if (!index) {
    index = slotIndex<string>(toInputMap(map, 'conflicts'));
    const isFrozen = Object.isFrozen(map) && Object.values(map).every(Object.isFrozen);
    if (isFrozen) indexes.set(map, index);
  }
  return index(binding) as Slot<A>[];
}
