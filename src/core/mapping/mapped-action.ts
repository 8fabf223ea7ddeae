import { copyLevel, type BindingReader } from './binding-reader.js';
import type { ActionValue, CancelReason, Mutable, RawInput } from '../events/events.js';
import type { Cell } from './part-reader.js';
import type { Level } from '../bindings/shaping.js';

export interface Output<A extends string> {
  next(value: ActionValue<A>): void;
}

/** An action, with the level that was last emitted for it. */
export interface Action<A extends string> extends Level {
  readonly name: A;
  readonly out: Output<A>;
  /** Events are immutable, so the two that a key causes are cached. */
  readonly up: ActionValue<A>;
  readonly down: ActionValue<A>;
  bindings: BindingReader[];
  /** The one binding that is away from rest; `null` if there are several. */
  active: BindingReader | null | undefined;
}

/** A control with one plain binding, on one device. Most are, and skipping the lists halves the time. */
export interface FastPath<A extends string> {
  readonly cell: Cell;
  readonly binding: BindingReader;
  readonly action: Action<A>;
}

export function newAction<A extends string>(name: A, out: Output<A>): Action<A> {
  return {
    name,
    out,
    up: { action: name, value: 0 },
    down: { action: name, value: 1 },
    bindings: [],
    active: undefined,
    value: 0,
    x: 0,
    y: 0,
    planar: false,
  };
}

/** Emits the level of the action's strongest binding, if that changes the action. */
export function report<A extends string>(action: Action<A>, reason?: CancelReason): void {
  const { bindings } = action;
  let strongest: BindingReader | undefined;
  action.active = undefined;
  for (let index = 0; index < bindings.length; index++) {
    const binding = bindings[index];
    if (binding.isSuppressed) reason ??= 'chord';
    binding.isSuppressed = false;
    // A position has no strength, and shows while nothing else does.
    if (!isActive(binding)) continue;
    action.active = strongest ? null : binding;
    if (!strongest || Math.abs(binding.value) > Math.abs(strongest.value)) strongest = binding;
  }
  emit(action, strongest, reason);
}

const isActive = ({ value, x, y }: Level): boolean => value !== 0 || x !== 0 || y !== 0;

/** Returns false where another binding holds the action, or the control waits for a fresh press. */
export function tryFastPath<A extends string>(
  { cell, binding, action }: FastPath<A>,
  now: number,
): boolean {
  if (action.active !== undefined && action.active !== binding) return false;
  if (cell.downAt && cell.downAt < now && cell.downAt <= binding.parts[0].mutedUpTo) return false;
  copyLevel(binding, cell);
  binding.shape?.(binding);
  action.active = isActive(binding) ? binding : undefined;
  emit(action, action.active);
  return true;
}

/** A key takes its action from rest to 1, or back. Without this path a key event costs a fifth more. */
export function tryKeyPath<A extends string>(
  { cell, binding, action }: FastPath<A>,
  event: RawInput,
  now: number,
): boolean {
  const { value } = event;
  const flips =
    value === 1
      ? !cell.downAt && action.active === undefined
      : value === 0 && action.active === binding;
  if (!flips || binding.shape || action.planar) return false;
  if (event.x !== undefined || event.cancelled || event.delta) return false;
  cell.downAt = value && now;
  cell.value = binding.value = action.value = value;
  action.active = value ? binding : undefined;
  action.out.next(value ? action.down : action.up);
  return true;
}

function emit<A extends string>(action: Action<A>, strongest?: Level, reason?: CancelReason): void {
  const value = strongest ? strongest.value : 0;
  const x = strongest ? strongest.x : 0;
  const y = strongest ? strongest.y : 0;
  if (value === action.value && x === action.x && y === action.y) return;
  const hasFallen = Math.abs(value) < Math.abs(action.value);
  action.value = value;
  action.x = x;
  action.y = y;
  if (strongest) action.planar = strongest.planar;
  if (!action.planar && !reason && (value === 0 || value === 1))
    return action.out.next(value ? action.down : action.up);
  const event = valueEvent(action.name, action);
  if (reason && hasFallen) event.cancelled = reason;
  action.out.next(event);
}

/** Adding 0 turns -0 into 0. */
export function valueEvent<A extends string>(action: A, level: Level): Mutable<ActionValue<A>> {
  const value = level.value + 0;
  return level.planar ? { action, value, x: level.x + 0, y: level.y + 0 } : { action, value };
}
