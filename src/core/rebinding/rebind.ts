import {
  type AxisControl,
  type Binding,
  bindingKey,
  type BindingPart,
  controlOf,
  partsOf,
} from '../bindings/bindings.js';
import type { InputMap, InputMapLike } from '../bindings/input-map.js';
import { bindingsOverlap, isRealChord, partsOverlap } from '../bindings/overlap.js';
import { withParts } from '../bindings/rebuild-binding.js';
import { axesOfStick, kindOf, stickAxisOf } from '../controls/control-kind.js';
import { displayName } from '../controls/display-name.js';
import { checkOneOf } from '../support/check.js';
import { bareOf, inPlaceOf, isPart, wantOf } from './binding-kind.js';
import { bindingsOf, isSameBinding, withBindings, withLists } from './map-edits.js';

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
function moved(part: BindingPart, from: BindingPart, to: BindingPart): BindingPart | undefined {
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
function exchanged(binding: Binding, from: Binding, to: Binding): Binding | undefined {
  if (isSameBinding(binding, from)) return inPlaceOf(binding, to);
  if (!isPart(from)) return undefined;
  const parts = partsOf(binding);
  if (!isPart(to)) {
    if (!parts.some((part) => isSameBinding(part, from))) return undefined;
    if (parts.length === 1) return to;
    throw new RangeError(`rebind: a ${to.type} cannot be a part of ${bindingKey(binding)}.`);
  }
  if (!parts.some((part) => moved(part, from, to))) return withAxesSwapped(binding, from, to);
  // Of several cleared places, one is filled at a time.
  const only = from === 'Unbound' ? parts.indexOf(from) : -1;
  const partAt = (part: BindingPart, index: number): BindingPart =>
    (only < 0 || index === only ? moved(part, from, to) : undefined) ??
    (to === 'Unbound' ? part : (moved(part, to, from) ?? part));
  return withParts(binding, parts.map(partAt));
}

/** What another action's binding becomes when it loses `taken`, with `given` in its place or nothing. */
function yielded(binding: Binding, taken: Binding, given: Binding | undefined): Binding[] {
  if (!bindingsOverlap(binding, taken)) return [binding];
  const parts = partsOf(binding);
  const isWhole = isRealChord(binding) || parts.length === 1;
  if (given && isWhole && wantOf(binding) !== 'button' && wantOf(binding) !== wantOf(given)) {
    throw new RangeError(
      `rebind: a swap would put ${displayName(given)} in the place of all of ${displayName(binding)}, which it cannot stand in for. Use 'replace' or 'allow'.`,
    );
  }
  if (given && (isWhole || isPart(given))) {
    const swapped = exchanged(binding, taken, given);
    if (swapped) return [swapped];
  }
  if (isWhole) return given ? [given] : [];
  const left = parts.map((part) => (bindingsOverlap(part, taken) ? 'Unbound' : part));
  return left.every((part) => part === 'Unbound') ? [] : [withParts(binding, left)];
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
  const bindings = bindingsOf(map, action);
  const changed = bindings.map((binding) => exchanged(binding, from, to));
  if (!changed.some(Boolean))
    throw new RangeError(`rebind: "${action}" is not bound to ${bindingKey(from)}.`);
  const ownOthers = (binding: Binding): Binding =>
    (bindingsOverlap(binding, to) && exchanged(binding, to, from)) || binding;
  const result = withBindings(
    map,
    action,
    bindings.map((binding, index) => changed[index] ?? ownOthers(binding)),
  );
  if (conflict === 'allow' || isSameBinding(from, to)) return result;
  // Where only a control changes hands, each action keeps its own shaping.
  const handed = typeof to === 'string' ? bareOf(from) : from;
  const given = conflict === 'swap' && from !== 'Unbound' ? handed : undefined;
  const inTheWay = (Object.keys(map) as A[]).filter(
    (other) =>
      other !== action && bindingsOf(map, other).some((binding) => bindingsOverlap(binding, to)),
  );
  return withLists(
    result,
    inTheWay.map((other) => [
      other,
      bindingsOf(map, other).flatMap((binding) => yielded(binding, to, given)),
    ]),
  );
}
