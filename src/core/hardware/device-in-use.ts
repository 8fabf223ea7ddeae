import { deliberateTest } from '../controls/control-kind.js';
import { isPad, type Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { table, type Table } from '../support/table.js';

export interface ActiveDevice {
  /** `'keyboard'` stands for the mouse too. */
  readonly device: Device;
  /** A pad's id, for `displayName`. */
  readonly id?: string;
}

export const activeDeviceOf = ({ device, id }: ActiveDevice): ActiveDevice =>
  id === undefined ? { device } : { device, id };

/** The state machine behind `activeDevice` and the prompts: which device the player used last. */
export class DeviceInUse {
  readonly pads = new Map<Device, ActiveDevice>();
  private used: Device | undefined = undefined;
  /** What the player goes back to if the pad is unplugged. */
  private beforePad: Device | undefined = undefined;
  /** By device and control, the latest event. */
  private readonly latest = table<Table<RawInput>>();

  /** `isDeliberate` tells real use from stick drift or a nudged mouse. */
  constructor(private readonly isDeliberate = deliberateTest()) {}

  /** Undefined before the first use. */
  get current(): ActiveDevice | undefined {
    const { used } = this;
    return used && (this.pads.get(used) ?? { device: used });
  }

  /** Returns whether the event changes `current` or `pads`. */
  input(event: RawInput): boolean {
    // Most events are keys of a keyboard that is in use already.
    if (event.device === 'keyboard' && this.used === 'keyboard') return false;
    const { control } = event;
    const device = event.device === 'mouse' ? 'keyboard' : event.device;
    if (control === 'PadConnected') return this.connect(event);
    let before: RawInput | undefined;
    if (device !== 'keyboard') {
      const controls = (this.latest[device] ??= table());
      before = controls[control];
      controls[control] = event;
    }
    if (device === this.used || !this.isDeliberate(event)) return false;
    // A stick that stays tilted counts once.
    if (before && !event.delta && this.isDeliberate(before)) return false;
    this.used = device;
    if (!isPad(device)) this.beforePad = device;
    return true;
  }

  private connect(event: RawInput): boolean {
    const { device, value } = event;
    if (value) this.pads.set(device, activeDeviceOf(event));
    else this.pads.delete(device);
    if (!value && device === this.used) this.used = this.beforePad;
    return true;
  }
}
