// Takes the bindings of keys out of a map and puts them back, for a keyboard that players share.

import { type Binding, type BindingPart, controlOf, partsOf } from '../bindings/bindings.js';
import { inputMap, type InputMap } from '../bindings/input-map.js';
import { withParts } from '../bindings/rebuild-binding.js';
import { deviceKindOf, isModifier } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import { directionsOf } from '../rebinding/binding-kind.js';
import { compact } from '../rebinding/map-edits.js';

export type KeyTest = (key: string) => boolean;

/** The mouse is shared out with the keys. */
export const isKey = (control: string): boolean =>
  control !== 'Unbound' && /keyboard|mouse/.test(deviceKindOf(control));

export const hasKey = (binding: Binding): boolean => partsOf(binding).map(controlOf).some(isKey);

export const listOf = (map: InputMap, action: string): readonly Binding[] =>
  Object.hasOwn(map, action) ? map[action] : [];

export const mapLists = (
  map: InputMap,
  change: (bindings: readonly Binding[], action: string) => readonly Binding[],
): InputMap =>
  inputMap(
    Object.fromEntries(Object.entries(map).map(([action, all]) => [action, change(all, action)])),
  );

function narrowedPart(part: BindingPart, has: KeyTest): BindingPart {
  const control = controlOf(part);
  if (!isKey(control)) return part;
  if (!isModifier(control)) return has(control) ? part : 'Unbound';
  const sides = [`${control}Left`, `${control}Right`].filter(has) as Control[];
  return sides.length === 2 ? part : (sides.at(0) ?? 'Unbound');
}

/**
 * What is left of a binding with only the keys that pass: a vector loses directions, and `Shift`
 * becomes one Shift key. Undefined if it can no longer be pressed.
 */
export function narrowed(binding: Binding, has: KeyTest): Binding | undefined {
  const before = partsOf(binding);
  const parts = before.map((part) => narrowedPart(part, has));
  if (parts.every((part, at) => part === before[at])) return binding;
  const isUsable = directionsOf(binding) ? parts.some(hasKey) : !parts.includes('Unbound');
  return isUsable ? withParts(binding, parts) : undefined;
}

/** The map's bindings of the keys that pass, and nothing else. */
export const keysIn = (map: InputMap, has: KeyTest): InputMap =>
  mapLists(map, (all) => compact(all.filter(hasKey).map((binding) => narrowed(binding, has))));

/** Puts `replacements` where the bindings that pass the test were, so that the others keep their order. */
export function spliced(
  bindings: readonly Binding[],
  isReplaced: (binding: Binding) => boolean,
  replacements: readonly Binding[],
): Binding[] {
  const rest = [...replacements];
  const kept = bindings.map((binding) => (isReplaced(binding) ? rest.shift() : binding));
  return compact([...kept, ...rest]);
}

/** `map`, with the bindings of `sources` in place of its own keys. */
export const withKeys = (map: InputMap, ...sources: InputMap[]): InputMap =>
  mapLists(map, (all, action) =>
    spliced(
      all,
      hasKey,
      sources.flatMap((source) => listOf(source, action).filter(hasKey)),
    ),
  );
