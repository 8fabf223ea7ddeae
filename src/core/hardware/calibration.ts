import { axesOfStick, deviceKindOf, kindOf } from '../controls/control-kind.js';
import { isPad, type Device } from '../controls/controls.js';
import { planarInput, type RawInput } from '../events/events.js';
import { roundLevel } from './pad-levels.js';
import { padModelKey } from './pad-model.js';

export interface AxisRange {
  readonly min: number;
  readonly centre: number;
  readonly max: number;
}

/** By pad model (`054c:09cc`, or the pad's id where it has no numbers), then by axis. */
export type Calibration = Readonly<Record<string, Readonly<Record<string, AxisRange>>>>;

/** Whether a calibration can hold a range for the control. */
export const hasRange = (control: string): boolean =>
  deviceKindOf(control) === 'pad' && ['axis', 'trigger'].includes(kindOf(control));

/** The axes that a pad's event reports, with their values. */
export function axesOf({ device, control, value, x = 0, y = 0 }: RawInput): [string, number][] {
  if (!isPad(device)) return [];
  if (hasRange(control)) return [[control, value]];
  return axesOfStick(control).map((axis, index) => [axis, index ? y : x]);
}

function rescale(value: number, range: AxisRange | undefined): number {
  if (!range) return value;
  const span = value < range.centre ? range.centre - range.min : range.max - range.centre;
  return span > 0 ? roundLevel(Math.max(-1, Math.min(1, (value - range.centre) / span))) : 0;
}

/** The state machine behind `calibrate`. */
export class Calibrator {
  private calibration: Calibration = {};
  private readonly pads = new Map<Device, { model: string; latest: Map<string, RawInput> }>();

  constructor(private readonly out: { next(event: RawInput): void }) {}

  /** Emits again each axis whose calibrated value changes, or a drifting stick would keep its old value. */
  setCalibration(calibration: Calibration): void {
    const latest = [...this.pads.values()].flatMap((pad) => [...pad.latest.values()]);
    const before = latest.map((event) => this.adjust(event));
    this.calibration = calibration;
    latest.forEach((event, index) => {
      const after = this.adjust(event);
      const { value, x, y } = before[index];
      if (after.value !== value || after.x !== x || after.y !== y) this.out.next(after);
    });
  }

  input(event: RawInput): void {
    const { device, control, id = '' } = event;
    if (control === 'PadConnected') {
      if (event.value) this.pads.set(device, { model: padModelKey(id), latest: new Map() });
      else this.pads.delete(device);
    }
    const pad = this.pads.get(device);
    if (!pad || axesOf(event).length === 0) return this.out.next(event);
    // A cancellation is a true zero, and no reading of the hardware.
    if (event.cancelled) pad.latest.delete(control);
    else pad.latest.set(control, event);
    this.out.next(event.cancelled ? event : this.adjust(event));
  }

  private adjust(event: RawInput): RawInput {
    const { device, control } = event;
    const ranges = this.calibration[this.pads.get(device)?.model ?? ''] as
      Calibration[string] | undefined;
    if (!ranges) return event;
    const [first, second] = axesOf(event).map(([axis, value]) => rescale(value, ranges[axis]));
    if (event.x !== undefined) return planarInput(device, control, first, second);
    return { device, control, value: kindOf(control) === 'trigger' ? Math.max(first, 0) : first };
  }
}
