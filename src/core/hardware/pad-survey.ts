import { axesOf, type AxisRange, type Calibration } from './calibration.js';
import type { Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { padModelKey } from './pad-model.js';

/** Less travel than this is noise, not a sweep. */
const MIN_TRAVEL = 0.2;

/** Even a worn stick gets this far. One that stops short of it was not pushed all the way. */
export const MIN_REACH = 0.6;

interface Sweep {
  min: number;
  max: number;
  latest: number;
}

function rangeOf({ min, max, latest: centre }: Sweep): AxisRange {
  // A side that was not swept keeps its default range, or its noise would read as full tilt.
  return {
    min: centre - min >= MIN_TRAVEL && min <= -MIN_REACH ? min : -1,
    centre,
    max: max - centre >= MIN_TRAVEL && max >= MIN_REACH ? max : 1,
  };
}

/** The state machine behind `measurePads`: how far each axis of each pad has been. */
export class PadSurvey {
  private readonly pads = new Map<Device, { model: string; axes: Map<string, Sweep> }>();

  input(event: RawInput): void {
    const { device, control, id = '' } = event;
    if (control === 'PadConnected') {
      if (event.value) this.pads.set(device, { model: padModelKey(id), axes: new Map() });
      else this.pads.delete(device);
    }
    const axes = this.pads.get(device)?.axes;
    if (!axes || event.cancelled) return;
    for (const [axis, latest] of axesOf(event)) {
      const { min, max } = axes.get(axis) ?? { min: latest, max: latest };
      axes.set(axis, { min: Math.min(min, latest), max: Math.max(max, latest), latest });
    }
  }

  /** `previous`, with the axes that moved replaced. Their latest values are their centres. */
  result(previous: Calibration): Calibration {
    const models = new Map(Object.entries(previous));
    for (const { model, axes } of this.pads.values()) {
      for (const [axis, sweep] of axes) {
        if (sweep.max - sweep.min < MIN_TRAVEL) continue;
        models.set(model, { ...models.get(model), [axis]: rangeOf(sweep) });
      }
    }
    return Object.fromEntries(models);
  }
}
