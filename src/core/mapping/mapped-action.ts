import type { Level } from '../bindings/shaping.js';
import type { CancelReason } from '../events/events.js';
import type { BindingReader } from './binding-reader.js';

export const isActive = ({ value, x, y }: Level): boolean => value !== 0 || x !== 0 || y !== 0;

/**
 * One action of a `Mapper`, with the level that was last emitted for it. A subclass says where its
 * changes go, since a key's time is spent on fetching objects and a listener would be one more.
 */
export abstract class MappedAction<A extends string = string> implements Level {
  value = 0;
  /** The one binding that is away from rest; `null` if there are several. */
  active: BindingReader | null | undefined = undefined;
  planar = false;
  x = 0;
  y = 0;
  bindings: BindingReader[] = [];

  constructor(readonly name: A) {}

  /** Emits its own level, or with `delta` some motion. It must turn -0 into 0. */
  abstract emit(level: Level, cancelled: CancelReason | undefined, delta?: true): void;

  /** Emits a plain 0 or 1, for which no event need be made. */
  abstract emitKey(value: number): void;

  /** Emits the level of the strongest binding, if that changes the action. */
  report(reason?: CancelReason): void {
    const { bindings } = this;
    let strongest: BindingReader | undefined;
    this.active = undefined;
    for (let index = 0; index < bindings.length; index++) {
      const binding = bindings[index];
      if (binding.isSuppressed) reason ??= 'chord';
      binding.isSuppressed = false;
      // A position has no strength, and shows while nothing else does.
      if (!isActive(binding)) continue;
      this.active = strongest ? null : binding;
      if (!strongest || Math.abs(binding.value) > Math.abs(strongest.value)) strongest = binding;
    }
    this.moveTo(strongest, reason);
  }

  /** Emits the level, or rest without one, if that changes the action. */
  moveTo(level: Level | undefined, reason?: CancelReason): void {
    const isAway = level !== undefined;
    const value = isAway ? level.value : 0;
    const x = isAway ? level.x : 0;
    const y = isAway ? level.y : 0;
    if (value === this.value && x === this.x && y === this.y) return;
    const hasFallen = Math.abs(value) < Math.abs(this.value);
    this.value = value;
    this.x = x;
    this.y = y;
    if (isAway) this.planar = level.planar;
    if (!this.planar && !reason && (value === 0 || value === 1)) return this.emitKey(value);
    this.emit(this, hasFallen ? reason : undefined);
  }
}
