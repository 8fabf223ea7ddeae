import type { KeyCode, MouseControl, PadControl, TouchControl } from './control-names.js';

/**
 * Add your own controls by module augmentation. A name that ends in `Stick`, `Axis` or `Position`
 * is treated as one; any other name is a button.
 *
 * ```ts
 * declare module 'marblepad' {
 *   interface CustomControls { Pedal: true }
 * }
 * ```
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface CustomControls {}

/** Add your own devices by module augmentation, as with {@link CustomControls}. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface CustomDevices {}

export type PadDevice = `pad${number}`;

/** Where input comes from. `'game'` is input that code makes, such as a controller's commands. */
export type Device = 'keyboard' | 'mouse' | 'touch' | 'game' | PadDevice | keyof CustomDevices;

/** A modifier key on either side of the keyboard. */
export type Modifier = 'Control' | 'Shift' | 'Alt' | 'Meta';

/** One axis of a stick. Bindings can name it, while devices send the whole stick. */
export type StickAxis = 'PadLeftX' | 'PadLeftY' | 'PadRightX' | 'PadRightY';

/** `'Unbound'` fills a place in an axis or a vector that the player has cleared. */
export type Control =
  | 'Unbound'
  | KeyCode
  | Modifier
  | MouseControl
  | TouchControl
  | PadControl
  | StickAxis
  | keyof CustomControls;

export type StickControl = Extract<Control, `${string}Stick`>;

export const isPad = (device: string): boolean => /^pad\d+$/.test(device);

/**
 * Whether the player is touching the control. The two levels are low so that they suit any threshold, and
 * apart so that a jittering trigger does not count as pressed again.
 */
export const isDown = (value: number, wasDown: boolean): boolean =>
  Math.abs(value) >= (wasDown ? 0.1 : 0.15);
