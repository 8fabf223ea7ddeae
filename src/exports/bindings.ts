/**
 * Events, controls, bindings and errors.
 * @module bindings
 */

export type { ActionReader, ActionState, ActionStatus } from '../core/frames/action-state.js';
export { analog, axis, chord, halfAxis, stick, vector } from '../core/bindings/binding-builders.js';
export type {
  AnalogBinding,
  AnalogOptions,
  AxisBinding,
  AxisControl,
  Directions,
  AxisOptions,
  Binding,
  BindingPart,
  ChordBinding,
  HalfAxisBinding,
  Shaping,
  StickBinding,
  StickOptions,
  VectorBinding,
  VectorOptions,
} from '../core/bindings/bindings.js';
export type {
  Control,
  CustomControls,
  CustomDevices,
  Device,
  PadDevice,
  StickAxis,
  StickControl,
} from '../core/controls/controls.js';
export type { PadButton } from '../core/controls/pad-buttons.js';
export { displayName, type DisplayNameOptions } from '../core/controls/display-name.js';
export type {
  ActionEvent,
  ActionValue,
  CancelReason,
  Having,
  AnyEvent,
  Phase,
  RawInput,
  Vector,
} from '../core/events/events.js';
export {
  inputMap,
  type ActionOf,
  type InputMap,
  type InputMapLike,
} from '../core/bindings/input-map.js';
export type { PressPoints, ThresholdOptions } from '../core/bindings/press-points.js';
export { DataError, orThrow, type Fault, type Result } from '../core/support/result.js';
