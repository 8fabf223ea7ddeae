import { sourcesOf } from '../controls/control-kind.js';
import type { Control, StickAxis, StickControl } from '../controls/controls.js';
import type { Vector } from '../events/events.js';
import type { PressPoints } from './press-points.js';

/** How an analog value is shaped. The steps apply in the order listed. */
export interface Shaping {
  /**
   * Values up to this read 0, and the rest are rescaled. Default: 0.15 in `stick`. Without one, a
   * pad's axis reads 0 below 0.15, and is not rescaled.
   */
  readonly deadzone?: number;
  /** Values from this on read 1. Default: 1. */
  readonly outerZone?: number;
  /** An exponent from 0.1 to 10: above 1 gives finer control near the centre. Default: 1. */
  readonly curve?: number;
  /** Multiplies the value, or each axis apart. */
  readonly scale?: number | Vector;
  /** Turns the value round, or one axis of it. */
  readonly invert?: boolean | 'x' | 'y';
}

export interface AxisOptions extends Shaping {
  /** What two opposite directions give together: 0 (default), the later one or the earlier one. */
  readonly opposite?: 'neutral' | 'last' | 'first';
}

export interface StickOptions extends Shaping {
  /** `'round'` (default) shapes the length; `'axial'` shapes x and y apart. */
  readonly zone?: 'round' | 'axial';
  /** Turns the direction to the nearest of four or eight, and keeps the length. */
  readonly snap?: 4 | 8;
  /** Exchanges x and y, before anything else. */
  readonly swapAxes?: boolean;
}

export interface VectorOptions extends AxisOptions, Pick<StickOptions, 'snap'> {}

export type AxisControl = StickAxis | Extract<Control, `${string}Axis` | `PadAxis${number}`>;

export interface HalfAxisBinding extends PressPoints {
  readonly type: 'halfAxis';
  readonly control: AxisControl;
  readonly side: 'negative' | 'positive';
}

/** What an axis, a vector or a chord is made of. */
export type BindingPart = Control | HalfAxisBinding;

export interface Directions<T> {
  readonly up: T;
  readonly down: T;
  readonly left: T;
  readonly right: T;
}

export interface AxisBinding extends AxisOptions {
  readonly type: 'axis';
  readonly negative: BindingPart;
  readonly positive: BindingPart;
}

export interface VectorBinding extends VectorOptions, Directions<BindingPart> {
  readonly type: 'vector';
}

export interface StickBinding extends StickOptions {
  readonly type: 'stick';
  readonly control: StickControl;
}

export interface AnalogOptions extends Shaping {
  /**
   * Where a pedal or a trigger that poses as an axis rests, such as −1. From there to its far end it
   * gives 0 to 1. A reading of exactly 0, as before it first moves, is rest too.
   */
  readonly rest?: number;
}

export interface AnalogBinding extends AnalogOptions {
  readonly type: 'analog';
  readonly control: Exclude<Control, StickControl>;
}

export interface ChordBinding {
  readonly type: 'chord';
  readonly controls: readonly BindingPart[];
}

/** One way to trigger an action, as plain data. */
export type Binding =
  BindingPart | AxisBinding | VectorBinding | StickBinding | AnalogBinding | ChordBinding;

export function partsOf(binding: Binding): readonly BindingPart[] {
  if (typeof binding === 'string' || binding.type === 'halfAxis') return [binding];
  if (binding.type === 'axis') return [binding.negative, binding.positive];
  if (binding.type === 'vector') return [binding.left, binding.right, binding.up, binding.down];
  return binding.type === 'chord' ? binding.controls : [binding.control];
}

export const controlOf = (part: BindingPart): Control =>
  typeof part === 'string' ? part : part.control;

export const isChord = (binding: Binding): binding is ChordBinding =>
  (binding as ChordBinding).type === 'chord';

/** Equal for equivalent bindings, whatever the order of their fields. */
export const bindingKey = (binding: Binding): string =>
  JSON.stringify(binding, (_, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

/** The controls whose events reach a binding. */
export const heardBy = (binding: Binding): string[] =>
  partsOf(binding).map(controlOf).flatMap(sourcesOf);
