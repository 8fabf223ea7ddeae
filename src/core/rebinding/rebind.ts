import {
  type AxisControl,
  type Binding,
  bindingKey,
  type BindingPart,
  controlOf,
  partsOf,
} from '../bindings/bindings.js';
import { toInputMap, type InputMap, type InputMapLike } from '../bindings/input-map.js';
import { partsOverlap } from '../bindings/overlap.js';
import { withParts } from '../bindings/rebuild-binding.js';
import { axesOfStick, kindOf, stickAxisOf } from '../controls/control-kind.js';
import { displayName } from '../controls/display-name.js';
import { checkOneOf } from '../support/check.js';
import { bareOf, directionsOf, isPart, wantOf } from './binding-kind.js';
import { bindingsOf, isSameBinding } from './map-edits.js';
import { editSlots, resolveConflicts, type SlotEdit } from './slot-edits.js';
import { slotsOverlapping } from './slot-index.js';
import type { Slot } from './slots.js';

export interface RebindOptions {
  /**
   * What becomes of other actions that have `to`: they keep it (`'allow'`, the default), get `from`
   * in its place (`'swap'`), or lose it (`'replace'`).
   */
  readonly conflict?: 'allow' | 'swap' | 'replace';
}

const isAxis = (part: BindingPart): part is AxisControl =>
  typeof part === 'string' && kindOf(part) === 'axis';

/** What a part becomes, if it is `from` or lies on the axis or stick `from`. */
function movePart(part: BindingPart, from: BindingPart, to: BindingPart): BindingPart | undefined {
  const isSameHalf =
    typeof part !== 'string' && typeof from !== 'string' && partsOverlap(part, from);
  if (isSameHalf) return typeof to === 'string' ? to : { ...part, ...to };
  if (part === from) return to;
  if (typeof from !== 'string' || typeof to !== 'string') return undefined;
  const control = controlOf(part);
  const onStick = stickAxisOf(control);
  const axis =
    onStick?.stick === from
      ? axesOfStick(to).at(onStick.axis === 'x' ? 0 : 1)
      : control === from && isAxis(to) && to;
  if (!axis) return undefined;
  return typeof part === 'string' ? axis : { ...part, control: axis };
}

/** The two axes of one stick, exchanged in a binding of the whole stick. */
function withAxesSwapped(
  binding: Binding,
  from: BindingPart,
  to: BindingPart,
): Binding | undefined {
  if (!isAxis(from) || !isAxis(to) || from === to) return undefined;
  const control = stickAxisOf(from)?.stick;
  if (!control || stickAxisOf(to)?.stick !== control) return undefined;
  if (binding === control) return { type: 'stick', control, deadzone: 0, swapAxes: true };
  const isThatStick =
    typeof binding !== 'string' && binding.type === 'stick' && binding.control === control;
  return isThatStick ? { ...binding, swapAxes: !binding.swapAxes || undefined } : undefined;
}

/** Undefined if the binding does not have `from`. A part that already was `to` gets `from`. */
function replaceIn(binding: Binding, from: Binding, to: Binding): Binding | undefined {
  if (isSameBinding(binding, from)) return to;
  if (!isPart(from)) return undefined;
  const parts = partsOf(binding);
  if (!isPart(to)) {
    if (!parts.some((part) => isSameBinding(part, from))) return undefined;
    if (parts.length === 1) return to;
    throw new RangeError(`rebind: a ${to.type} cannot be a part of ${bindingKey(binding)}.`);
  }
  if (!parts.some((part) => movePart(part, from, to))) return withAxesSwapped(binding, from, to);
  // Of several unbound parts, only the first is filled.
  const unboundAt = from === 'Unbound' ? parts.indexOf(from) : -1;
  const partAt = (part: BindingPart, index: number): BindingPart =>
    (unboundAt < 0 || index === unboundAt ? movePart(part, from, to) : undefined) ??
    (to === 'Unbound' ? part : (movePart(part, to, from) ?? part));
  return withParts(binding, parts.map(partAt));
}

/** What another action's binding becomes in a swap. Undefined if `freed` cannot replace one of its parts. */
function swapIn(binding: Binding, taken: Binding, freed: Binding): Binding | undefined {
  if (directionsOf(binding)) return isPart(freed) ? replaceIn(binding, taken, freed) : undefined;
  if (['button', wantOf(freed)].includes(wantOf(binding)))
    return replaceIn(binding, taken, freed) ?? freed;
  throw new RangeError(
    `rebind: a swap would put ${displayName(freed)} in the place of all of ${displayName(binding)}, which it cannot stand in for. Use 'replace' or 'allow'.`,
  );
}

/**
 * A map in which the action has `to` where it had `from`, also inside axes, vectors and chords.
 * Given two pad axes or sticks, it moves whatever lies on one to the other, and the other way.
 * A bare control takes the shaping of the binding that it replaces. A swap that would leave a whole
 * stick or axis on a button throws.
 */
export function rebind<A extends string>(
  map: InputMapLike<A>,
  action: NoInfer<A>,
  from: Binding,
  to: Binding,
  { conflict = 'allow' }: RebindOptions = {},
): InputMap<A> {
  checkOneOf('rebind: conflict', conflict, ['allow', 'swap', 'replace']);
  const changed = bindingsOf(map, action).map((binding) => replaceIn(binding, from, to));
  if (!changed.some(Boolean))
    throw new RangeError(`rebind: "${action}" is not bound to ${bindingKey(from)}.`);
  const before = toInputMap(map, 'rebind');
  // Where only a control changes hands, each action keeps its own shaping.
  const freed = typeof to === 'string' ? bareOf(from) : from;

  function swap({ action: owner, index }: Slot<A>): SlotEdit<A> | undefined {
    const old = before[owner][index];
    if (owner === action)
      return { action, index, binding: changed[index] ?? replaceIn(old, to, from) ?? old };
    const binding = from === 'Unbound' ? undefined : swapIn(old, to, freed);
    return binding && { action: owner, index, binding };
  }

  const conflicts = isSameBinding(from, to) ? [] : slotsOverlapping(before, to);
  return editSlots(before, [
    ...changed.flatMap((binding, index) => (binding ? { action, index, binding } : [])),
    ...resolveConflicts(conflicts, action, conflict, swap),
  ]);
}
