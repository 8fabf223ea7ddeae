import { STICK_DEADZONE, type Level } from '../bindings/shaping.js';
import type { CompiledPart } from './compiled-binding.js';

/** The level of one control on one device. */
export interface Cell extends Level {
  /** The number of the event that pressed the control, or 0 while it is up. */
  downAt: number;
  /** The last event came from an old recording, in which stick drift was not filtered. */
  hasOldRules: boolean;
}

/** Reads one part of a binding from the cells of every device that has the control. */
export class PartReader implements Level {
  value = 0;
  x = 0;
  y = 0;
  planar = false;
  downAt = 0;
  /** Presses up to this event number do not count: the part waits for a fresh one. */
  mutedUpTo = 0;
  cells: Cell[] = [];
  private crossedAt = 0;

  constructor(readonly compiled: CompiledPart) {}

  read(now: number): void {
    const { cells } = this;
    const { axis, side, points, ignoresDrift } = this.compiled;
    let strongest: Cell | undefined;
    let strength = -1;
    let value = 0;
    let downAt = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (!side && cell.downAt && cell.downAt <= this.mutedUpTo) continue;
      const cellValue = axis && cell.planar ? cell[axis] : cell.value;
      if (ignoresDrift && Math.abs(cellValue) < STICK_DEADZONE && !cell.hasOldRules) continue;
      const cellStrength = side ? side * cellValue : Math.abs(cellValue);
      if (cellStrength > strength) {
        strongest = cell;
        strength = cellStrength;
        value = cellValue;
      }
      if (cell.downAt > downAt) downAt = cell.downAt;
    }
    if (points) {
      const isOn = strength >= (this.crossedAt ? points.release : points.press);
      this.crossedAt = isOn ? this.crossedAt || now : 0;
      downAt = this.crossedAt > this.mutedUpTo ? this.crossedAt : 0;
      value = downAt ? 1 : 0;
    }
    this.value = value;
    this.downAt = downAt;
    if (axis) return;
    this.x = strongest ? strongest.x : 0;
    this.y = strongest ? strongest.y : 0;
    if (strongest) this.planar = strongest.planar;
  }
}
