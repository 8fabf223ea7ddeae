// The one place that classifies a control by its name.

import type { Device, Modifier, StickAxis, StickControl } from './controls.js';

export type ControlKind = 'button' | 'trigger' | 'axis' | 'stick' | 'position' | 'motion';

export const isStick = (control: string): boolean => /Stick$/.test(control);

const isAxis = (control: string): boolean => /Axis\d*$/.test(control) || isStickAxis(control);

export const isPosition = (control: string): boolean => /Position$/.test(control);

export const isMotion = (control: string): boolean => /^(MouseMove|Wheel)$/.test(control);

export function kindOf(control: string): ControlKind {
  if (isStick(control)) return 'stick';
  if (isAxis(control)) return 'axis';
  if (isPosition(control)) return 'position';
  if (isMotion(control)) return 'motion';
  return /Trigger$/.test(control) ? 'trigger' : 'button';
}

/** Whether its events have `x` and `y`. */
export const isPlanar = (control: string): boolean =>
  isStick(control) || isPosition(control) || isMotion(control);

/** A button waits for a fresh press, where an axis, a stick or a position is taken at once. */
export const isButton = (control: string): boolean =>
  !isStick(control) && !isAxis(control) && !isPosition(control);

/** An axis of a pad with no standard layout, which may rest anywhere. */
export const isNumberedAxis = (control: string): boolean => /^PadAxis\d+$/.test(control);

/** A pad's stick or axis, which seldom rests at exactly 0. */
export const canDrift = (control: string): boolean =>
  /^Pad((Left|Right)(Stick|X|Y)|Axis\d+)$/.test(control);

/** A button of such a pad, which may be down for ever. */
export const isNumberedButton = (control: string): boolean => /^PadButton\d+$/.test(control);

/** How far a control must go to be deliberate, and not a drifting axis or a nudged mouse. */
export function deliberateThreshold(control: string): number {
  if (control === 'PadConnected' || isPosition(control) || isNumberedAxis(control)) return Infinity;
  return isMotion(control) ? 10 : 0.5;
}

/** For `PadLeftX`, the stick that devices send and the axis of it that is meant. */
export function stickAxisOf(control: string): { stick: StickControl; axis: 'x' | 'y' } | undefined {
  const [, pad, axis] = /^(Pad(?:Left|Right))([XY])$/.exec(control) ?? [];
  return pad ? { stick: `${pad}Stick` as StickControl, axis: axis === 'X' ? 'x' : 'y' } : undefined;
}

export const isStickAxis = (control: string): boolean => !!stickAxisOf(control);

/** The x and y axes of a pad's stick. No other control has axes that a binding can name. */
export const axesOfStick = (control: string): StickAxis[] =>
  /^Pad(Left|Right)Stick$/.test(control)
    ? ['X', 'Y'].map((axis) => control.replace('Stick', axis) as StickAxis)
    : [];

/** `Shift` for `Shift`, `ShiftLeft` and `ShiftRight`, and likewise for the other modifiers. */
export const modifierOf = (control: string): Modifier | undefined =>
  /^(Control|Shift|Alt|Meta)(Left|Right)?$/.exec(control)?.[1] as Modifier | undefined;

/** Whether it names a modifier key on either side. */
export const isModifier = (control: string): boolean => modifierOf(control) === control;

/** The controls whose events a binding of `control` listens to. */
export function sourcesOf(control: string): string[] {
  if (isModifier(control)) return [control, control + 'Left', control + 'Right'];
  const stick = stickAxisOf(control)?.stick;
  return stick ? [control, stick] : [control];
}

/** The kind of device that a control belongs to. Custom controls count as the keyboard's. */
export function deviceKindOf(control: string): 'keyboard' | 'mouse' | 'touch' | 'pad' {
  if (control.startsWith('Pad')) return 'pad';
  if (control.startsWith('Touch')) return 'touch';
  return /^(Mouse|Wheel)/.test(control) ? 'mouse' : 'keyboard';
}

/** The device that sends a control when a test does not name one. */
export function defaultDeviceOf(control: string): Device {
  const kind = deviceKindOf(control);
  return kind === 'pad' ? 'pad0' : kind;
}
