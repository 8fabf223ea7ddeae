import { controlOf, type BindingPart } from '../bindings/bindings.js';
import { resolvePressPoints, type PressPoints } from '../bindings/press-points.js';
import { STICK_DEADZONE, type Level } from '../bindings/shaping.js';
import { canDrift, sourcesOf, stickAxisOf } from '../controls/control-kind.js';

/** The level of one control on one device. */
export interface Cell extends Level {
  readonly device: string;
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
  readonly control: string;
  readonly sources: string[];
  /** −1 or 1 for half an axis, otherwise 0. */
  readonly side: number = 0;
  /** Whether the part reads 0 near rest, since its binding has no dead zone of its own. */
  readonly ignoresDrift: boolean;
  private readonly axis: 'x' | 'y' | undefined;
  private readonly points: Required<PressPoints> | undefined;
  private crossedAt = 0;

  constructor(part: BindingPart, hasOwnDeadzone: boolean) {
    const control = controlOf(part);
    this.control = control;
    this.sources = sourcesOf(control);
    this.axis = stickAxisOf(control)?.axis;
    if (typeof part !== 'string') {
      this.side = part.side === 'negative' ? -1 : 1;
      this.points = resolvePressPoints('halfAxis', part);
    }
    this.ignoresDrift = !hasOwnDeadzone && !this.side && canDrift(control);
  }

  read(now: number): void {
    const { cells, axis, side, points, ignoresDrift } = this;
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
