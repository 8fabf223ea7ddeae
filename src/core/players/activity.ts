import { controlOf, partsOf } from '../bindings/bindings.js';
import type { InputMap } from '../bindings/input-map.js';
import { axesOfStick, isModifier, isPosition, sourcesOf } from '../controls/control-kind.js';
import type { Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';

export interface ActiveDevice {
  /** `'keyboard'` stands for the mouse too. */
  readonly device: Device;
  /** A pad's id, for `displayName`. */
  readonly id?: string;
}

/** The state machine behind `activeDevice`. */
export class Activity {
  private bound = new Set<string>();
  private readonly raised = new Set<string>();
  private readonly ids = new Map<Device, string | undefined>();
  private candidate: Device | undefined;
  private reported: ActiveDevice | undefined;

  constructor(private readonly threshold: number) {}

  setMap(map: InputMap): void {
    const controls = Object.values(map).flat().flatMap(partsOf).map(controlOf);
    this.bound = new Set(
      controls.flatMap((control) => (isModifier(control) ? sourcesOf(control) : control)),
    );
  }

  input(event: RawInput): void {
    const { device, control } = event;
    if (control === 'PadConnected') return void this.ids.set(device, event.id);
    const key = `${device} ${control}`;
    const wasRaised = this.raised.delete(key);
    if (this.strengthOf(event) < this.threshold) return;
    // A stick that stays tilted has reached the threshold once; a mouse does so with every move.
    if (!event.delta && !isPosition(control)) this.raised.add(key);
    if (!wasRaised && this.candidate !== 'keyboard')
      this.candidate = device === 'mouse' ? 'keyboard' : device;
  }

  /** The active device, if this tick changes it. */
  tick(): ActiveDevice | undefined {
    const { candidate: device, reported } = this;
    this.candidate = undefined;
    const id = device && this.ids.get(device);
    if (!device || (device === reported?.device && id === reported.id)) return undefined;
    return (this.reported = id === undefined ? { device } : { device, id });
  }

  private strengthOf({ control, value, x = 0, y = 0 }: RawInput): number {
    if (this.bound.has(control)) return Math.abs(value);
    const along = (axis: string, index: number): number =>
      this.bound.has(axis) ? Math.abs(index ? y : x) : 0;
    return Math.max(0, ...axesOfStick(control).map(along));
  }
}
