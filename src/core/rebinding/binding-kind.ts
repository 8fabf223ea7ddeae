import {
  type AnalogBinding,
  type Binding,
  type BindingPart,
  controlOf,
  partsOf,
} from '../bindings/bindings.js';
import { deviceKindOf, isPlanar, isStick, kindOf } from '../controls/control-kind.js';
import type { StickControl } from '../controls/controls.js';
import { isSameBinding } from './map-edits.js';

// How a controls menu classifies a binding: its column, and what kind of control can replace it.

/** The mouse counts as the keyboard. */
export type ControlColumn = 'keyboard' | 'pad' | 'touch';
export const COLUMNS: readonly ControlColumn[] = ['keyboard', 'pad', 'touch'];
export type Wanted = 'button' | 'axis' | 'stick';
export type Direction = 'up' | 'down' | 'left' | 'right' | 'negative' | 'positive';

/** In the order of `partsOf`. */
export const DIRECTIONS: Partial<Record<string, readonly Direction[]>> = {
  axis: ['negative', 'positive'],
  vector: ['left', 'right', 'up', 'down'],
};

export const typeOf = (binding: Binding): string =>
  typeof binding === 'string' ? 'control' : binding.type;

/** Undefined unless the binding is an axis or a vector. */
export const directionsOf = (binding: Binding): readonly Direction[] | undefined =>
  DIRECTIONS[typeOf(binding)];

export const hasDirection = (binding: Binding | undefined, direction: Direction): boolean =>
  !!binding && !!directionsOf(binding)?.includes(direction);

export const isPart = (binding: Binding): binding is BindingPart =>
  typeof binding === 'string' || binding.type === 'halfAxis';

export function columnOf(binding: Binding): ControlColumn {
  const last = partsOf(binding).findLast((part) => part !== 'Unbound');
  const kind = deviceKindOf(last ? controlOf(last) : '');
  return kind === 'mouse' ? 'keyboard' : kind;
}

/** Undefined for motion and positions, which no other control can replace. */
export function wantOf(binding: Binding): Wanted | undefined {
  if (typeof binding !== 'string' && binding.type !== 'analog') {
    if (binding.type === 'chord') return wantOf(binding.controls.at(-1)!);
    return ({ vector: 'stick', stick: 'stick', axis: 'axis', halfAxis: 'button' } as const)[
      binding.type
    ];
  }
  const kind = kindOf(typeof binding === 'string' ? binding : binding.control);
  if (kind === 'position' || kind === 'motion') return undefined;
  return kind === 'trigger' || (binding as AnalogBinding).rest ? 'button' : kind;
}

/** The binding without its shaping or its press points. */
export function bareOf(binding: Binding): Binding {
  if (typeof binding === 'string') return binding;
  if (binding.type === 'halfAxis')
    return { type: 'halfAxis', control: binding.control, side: binding.side };
  if (binding.type === 'analog' && binding.rest)
    return { type: 'analog', control: binding.control, rest: binding.rest };
  return binding.type === 'stick' || binding.type === 'analog' ? binding.control : binding;
}

/** `to` with the shaping of the binding that it replaces, unless it brings its own. */
export function inPlaceOf(old: Binding, to: Binding): Binding {
  if (typeof old === 'string' || !isSameBinding(to, bareOf(to))) return to;
  if (typeof to !== 'string') {
    const takesOptions = old.type === to.type && (to.type === 'halfAxis' || to.type === 'analog');
    return takesOptions ? { ...old, ...to } : to;
  }
  if (old.type === 'stick') return isStick(to) ? { ...old, control: to as StickControl } : to;
  // Motion comes in pixels, so its scale suits nothing else.
  if (old.type !== 'analog' || isPlanar(old.control) !== isPlanar(to) || isStick(to)) return to;
  return { ...old, rest: undefined, control: to as AnalogBinding['control'] };
}

/** An axis or a vector with every direction unbound, shaped like the first of `models` of its type. */
export function emptyBindingFor(direction: Direction, models: readonly Binding[] = []): Binding {
  const type = DIRECTIONS.axis!.includes(direction) ? 'axis' : 'vector';
  const parts = DIRECTIONS[type]!.map((name) => [name, 'Unbound']);
  const shaping = models.find((model) => typeOf(model) === type) as object | undefined;
  return { ...shaping, type, ...Object.fromEntries(parts) } as Binding;
}
