import { isMotion, isPosition, isStick } from '../controls/control-kind.js';
import type { StickControl } from '../controls/controls.js';
import { check, checkOneOf } from '../support/check.js';
import {
  type AnalogBinding,
  type AnalogOptions,
  type AxisBinding,
  type AxisControl,
  type AxisOptions,
  type BindingPart,
  type ChordBinding,
  controlOf,
  type Directions,
  type HalfAxisBinding,
  type StickBinding,
  type StickOptions,
  type VectorBinding,
  type VectorOptions,
} from './bindings.js';
import { type PressPoints, resolvePressPoints } from './press-points.js';
import { STICK_DEADZONE } from './shaping.js';

function checkOptions(place: string, options: StickOptions & AxisOptions): void {
  const { deadzone = place === 'stick' ? STICK_DEADZONE : 0 } = options;
  const { outerZone = 1, curve = 1, scale = 1 } = options;
  check(deadzone >= 0 && deadzone < 1, `${place}: deadzone`, 'at least 0 and below 1', deadzone);
  const outerRule = `above the dead zone (${deadzone}) and at most 1`;
  check(outerZone > deadzone && outerZone <= 1, `${place}: outerZone`, outerRule, outerZone);
  check(curve >= 0.1 && curve <= 10, `${place}: curve`, 'from 0.1 to 10', curve);
  for (const factor of typeof scale === 'number' ? [scale] : [scale.x, scale.y]) {
    check(Math.abs(factor) <= 1e9, `${place}: scale`, 'a number within ±1e9', factor);
  }
  checkOneOf(`${place}: invert`, options.invert, [true, false, 'x', 'y']);
  checkOneOf(`${place}: opposite`, options.opposite, ['neutral', 'last', 'first']);
  checkOneOf(`${place}: zone`, options.zone, ['round', 'axial']);
  checkOneOf(`${place}: snap`, options.snap, [4, 8]);
}

function checkParts(place: string, parts: readonly BindingPart[]): void {
  const seen = new Set<string>();
  for (const part of parts) {
    const isPart = typeof part === 'string' || part?.type === 'halfAxis';
    check(isPart, `${place}: each part`, 'a control or a halfAxis', JSON.stringify(part));
    const control = controlOf(part);
    const name = typeof part === 'string' ? part : `${control} ${part.side}`;
    const mayMove = place === 'chord' && part === parts.at(-1);
    const canBeHeld = !isPosition(control) && (mayMove || !isMotion(control));
    check(canBeHeld, `${place}: each part`, 'a control that can be held', name);
    check(!seen.has(name), `${place}: each part`, 'different', `${name} twice`);
    if (name !== 'Unbound') seen.add(name);
  }
}

/** Two controls as one value from −1 to 1. */
export function axis(
  negative: BindingPart,
  positive: BindingPart,
  options: AxisOptions = {},
): AxisBinding {
  checkParts('axis', [negative, positive]);
  checkOptions('axis', options);
  return { ...options, type: 'axis', negative, positive };
}

/** Four controls as one direction. Diagonals have length 1. */
export function vector(
  { up, down, left, right }: Directions<BindingPart>,
  options: VectorOptions = {},
): VectorBinding {
  checkParts('vector', [up, down, left, right]);
  checkOptions('vector', options);
  return { ...options, type: 'vector', up, down, left, right };
}

/** A stick with a dead zone, rescaled so that full tilt is 1. */
export function stick(control: StickControl, options: StickOptions = {}): StickBinding {
  check(isStick(control), 'stick: the control', 'a stick', control);
  checkOptions('stick', options);
  return { ...options, type: 'stick', control };
}

/** A trigger, one axis, mouse motion or the wheel, shaped. Motion takes `scale` and `invert` only. */
export function analog(control: AnalogBinding['control'], options: AnalogOptions): AnalogBinding {
  const { rest = 0 } = options;
  checkOptions('analog', options);
  check(Math.abs(rest) <= 1, 'analog: rest', 'from −1 to 1', rest);
  const limit = options.deadzone ?? options.outerZone ?? options.curve;
  const isUnbounded = isMotion(control) || isPosition(control);
  const place = `analog: a zone or curve on ${control}, which has no full tilt,`;
  check(!isUnbounded || limit === undefined, place, 'left out', limit);
  return { ...options, type: 'analog', control };
}

/** One side of an axis as a button: 0 or 1, with its own press and release points. */
export function halfAxis(
  control: AxisControl,
  side: HalfAxisBinding['side'],
  points: PressPoints = {},
): HalfAxisBinding {
  checkOneOf('halfAxis: side', side ?? null, ['negative', 'positive']);
  resolvePressPoints('halfAxis', points);
  return { ...points, type: 'halfAxis', control, side };
}

/**
 * Controls held together, in any order and across devices. The last one gives the value, so it
 * may be a trigger, a stick or motion.
 */
export function chord(...controls: readonly BindingPart[]): ChordBinding {
  check(controls.length > 0, 'chord: the number of controls', 'at least 1', 0);
  checkParts('chord', controls);
  return { type: 'chord', controls };
}
