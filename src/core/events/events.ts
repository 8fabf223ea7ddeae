import type { Control, Device } from '../controls/controls.js';

/** Why something ended that the player did not end. */
export type CancelReason = 'blur' | 'unplug' | 'rebind' | 'layer' | 'chord' | 'playback';

/** What every kind of event says about its control or action. */
export interface Reading {
  /** 0 at rest. For a two-dimensional event, the length of (`x`, `y`). */
  readonly value: number;
  readonly x?: number;
  /** Grows downward. */
  readonly y?: number;
  /** Marks motion, which is summed and never stored or pressed. */
  readonly delta?: true;
  readonly cancelled?: CancelReason;
}

/** A change of one control on one device. */
export interface RawInput extends Reading {
  readonly device: Device;
  readonly control: Control;
  /** On `PadConnected`, the pad's model. */
  readonly id?: string;
  /** Playback sets it on the pad events of a recording that has `rules`. */
  readonly rules?: number;
}

/** A change of an action's value. A position has `x` and `y` and the value 0, so it never presses. */
export interface ActionValue<A extends string = string> extends Reading {
  readonly action: A;
}

export type Phase = 'press' | 'release' | 'change' | 'hold';

export const PHASES: readonly Phase[] = ['press', 'release', 'change', 'hold'];

/** An action's value, and whether it crossed a threshold. */
export interface ActionEvent<A extends string = string> extends ActionValue<A> {
  readonly phase: Phase;
  /** On a `'hold'`, how many ticks the action has been down, from 1. */
  readonly ticks?: number;
}

/** Any event that marblepad makes. */
export type AnyEvent = RawInput | ActionValue | ActionEvent;

export interface Vector {
  readonly x: number;
  readonly y: number;
}

export type Mutable<T> = { -readonly [K in keyof T]: T[K] };

export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** A two-dimensional raw event. Adding 0 turns -0 into 0. */
export const planarInput = (device: Device, control: Control, x: number, y: number): RawInput => ({
  device,
  control,
  value: lengthOf(x, y),
  x: x + 0,
  y: y + 0,
});

/** The event that takes a control back to rest without the player's doing. */
export function cancelInput({ device, control, x }: RawInput, cancelled: CancelReason): RawInput {
  return x === undefined
    ? { device, control, value: 0, cancelled }
    : { device, control, value: 0, x: 0, y: 0, cancelled };
}

/** An action event that says what `reading` says. */
export function actionEvent<A extends string>(
  action: A,
  phase: Phase,
  { value, x, y, delta, cancelled }: Reading,
): ActionEvent<A> {
  const event: Mutable<ActionEvent<A>> =
    x === undefined ? { action, phase, value } : { action, phase, value, x, y: y ?? 0 };
  if (delta) event.delta = delta;
  if (cancelled) event.cancelled = cancelled;
  return event;
}

/** Turns a name that the stream does not carry into a compile error that shows the name. */
export type Having<Known, Named> = [Named] extends [Known]
  ? unknown
  : { readonly unknownAction: Exclude<Named, Known> };
