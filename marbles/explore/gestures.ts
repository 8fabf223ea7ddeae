// The ways in which a player can work one binding.

import { partsOf, type Binding, type BindingPart } from '../../src/core/bindings/bindings.js';
import {
  defaultDeviceOf,
  isModifier,
  kindOf,
  stickAxisOf,
  type ControlKind,
} from '../../src/core/controls/control-kind.js';
import type { Control, Device } from '../../src/core/controls/controls.js';
import { planarInput, type RawInput } from '../../src/core/events/events.js';
import { motionInput } from '../../src/core/hardware/motion.js';
import type { Chance } from './chance.js';
import type { Hands } from './hands.js';
import type { Timed } from './types.js';

/** One control of a binding, as a device sends it. */
interface Part {
  readonly device: Device;
  readonly control: Control;
  readonly kind: ControlKind;
  /** Where the binding names one axis of a stick. */
  readonly axis: 'x' | 'y' | undefined;
  /** Of a half axis, or else 0. */
  readonly side: number;
  /** Shared by every press, since a long search keeps many. */
  readonly press: RawInput;
}

export interface Gesture {
  readonly parts: readonly Part[];
  /** The sets of parts that go together, such as a vector's eight directions. */
  readonly poses: readonly (readonly Part[])[];
  /** Whether it can go from one pose or level to another without a release. */
  readonly hasLevels: boolean;
  readonly isAnalog: boolean;
}

/** What a gesture needs in order to make events. */
export interface Player {
  readonly hands: Hands;
  readonly chance: Chance;
  readonly pointerSize: { readonly width: number; readonly height: number };
  readonly out: Timed[];
}

/** Levels are in sixteenths, which keeps tapes small and their diagrams printable. */
const LEVELS = 16;
const toLevel = (value: number): number =>
  Math.round(Math.min(Math.max(value, -1), 1) * LEVELS) / LEVELS + 0;

function partOf(part: BindingPart, pad: Device): Part | undefined {
  const bound = typeof part === 'string' ? part : part.control;
  // Pads are plugged in as they are used, and no device sends the placeholder of an empty slot.
  if (bound === 'Unbound' || bound === 'PadConnected') return undefined;
  const { stick, axis } = stickAxisOf(bound) ?? {};
  const control = stick ?? ((isModifier(bound) ? `${bound}Left` : bound) as Control);
  const device = defaultDeviceOf(control) === 'pad0' ? pad : defaultDeviceOf(control);
  const side = typeof part === 'string' ? 0 : part.side === 'negative' ? -1 : 1;
  return { device, control, kind: kindOf(bound), axis, side, press: { device, control, value: 1 } };
}

/** Indexes into `partsOf`. Opposite directions together are rare, as they are in play. */
const POSES: Partial<Record<string, number[][]>> = {
  axis: [...Array.from({ length: 8 }, (_, at) => [at % 2]), [0, 1]],
  vector: [[0], [1], [2], [3], [0], [1], [2], [3], [0, 2], [0, 3], [1, 2], [1, 3], [0, 1]],
};

export function gestureOf(binding: Binding, pad: Device): Gesture | undefined {
  const slots = partsOf(binding).map((part) => partOf(part, pad));
  const parts = slots.filter((part) => part !== undefined);
  const indexes = typeof binding === 'string' ? undefined : POSES[binding.type];
  const poses = indexes?.map((pose) => pose.flatMap((at) => slots[at] ?? [])) ?? [parts];
  const hasLevels = !!indexes || parts.some(({ kind }) => kind !== 'button' && kind !== 'trigger');
  const isAnalog = parts.length === 1 && ['trigger', 'axis', 'stick'].includes(parts[0].kind);
  return parts.length > 0 ? { parts, poses, hasLevels, isAnalog } : undefined;
}

/** Full tilt or any level, or for a `nudge` one that near to the last. */
function nextLevel(chance: Chance, last: number, nudge: number): number {
  if (nudge > 0) return toLevel(last + nudge * (2 * chance.fraction() - 1));
  return chance.is(0.4) ? chance.sign() : toLevel(2 * chance.fraction() - 1);
}

function stickInput(device: Device, control: Control, x: number, y: number): RawInput {
  // A stick moves in a circle.
  const length = Math.max(Math.sqrt(x * x + y * y), 1);
  const inside = (value: number): number => Math.trunc((value / length) * LEVELS) / LEVELS;
  return planarInput(device, control, inside(x), inside(y));
}

function levelFor(part: Part, { hands, chance, pointerSize }: Player, nudge: number): RawInput {
  const { device, control, kind, axis, side } = part;
  if (kind === 'button') return part.press;
  if (kind === 'position')
    return planarInput(
      device,
      control,
      chance.below(pointerSize.width),
      chance.below(pointerSize.height),
    );
  if (kind === 'motion') {
    const distance = (): number => chance.sign() * Math.round(chance.ofAnyScale(1, 400));
    return motionInput(control as 'MouseMove', distance(), chance.is(0.5) ? 0 : distance());
  }
  const { x = 0, y = 0, value = 0 } = hands.levelOf(device, control) ?? {};
  if (kind === 'trigger') {
    const level = Math.abs(nextLevel(chance, value, nudge));
    return level === 1 ? part.press : { device, control, value: level };
  }
  if (kind === 'stick') {
    const [nextX, nextY] = [nextLevel(chance, x, nudge), nextLevel(chance, y, nudge)];
    // Straight along one axis is common.
    const draw = chance.fraction();
    return stickInput(
      device,
      control,
      draw < 0.2 ? 0 : nextX,
      draw > 0.8 && nudge === 0 ? 0 : nextY,
    );
  }
  const level = nextLevel(chance, axis === 'x' ? x : axis === 'y' ? y : value, nudge);
  const signed = side ? side * Math.abs(level) + 0 : level;
  if (!axis) return { device, control, value: signed };
  return stickInput(device, control, axis === 'x' ? signed : x, axis === 'y' ? signed : y);
}

function releasePart({ device, control, axis }: Part, time: number, { hands, out }: Player): void {
  if (!axis) return hands.release(time, device, control, out);
  const { x = 0, y = 0 } = hands.levelOf(device, control) ?? {};
  hands.set(time, planarInput(device, control, axis === 'x' ? 0 : x, axis === 'y' ? 0 : y), out);
}

export function isHeld({ parts }: Gesture, hands: Hands): boolean {
  return parts.some(({ device, control, kind, axis }) => {
    const level = hands.levelOf(device, control);
    return level !== undefined && kind !== 'position' && (!axis || !!level[axis]);
  });
}

export function letGo({ parts }: Gesture, time: number, player: Player): void {
  for (let at = parts.length - 1; at >= 0; at--) releasePart(parts[at], time, player);
}

/** Takes up a random pose, at a random level. With a `nudge`, an analog control moves by that at most. */
export function perform({ parts, poses }: Gesture, time: number, player: Player, nudge = 0): void {
  const { hands, chance, out } = player;
  const pose = chance.oneOf(poses);
  for (const part of parts) if (!pose.includes(part)) releasePart(part, time, player);
  for (const part of pose) {
    hands.set(time, levelFor(part, player, nudge), out);
    // A notch of the wheel cannot be held.
    if (part.control === 'WheelUp' || part.control === 'WheelDown') releasePart(part, time, player);
  }
}
