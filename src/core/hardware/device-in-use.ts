import { deliberateTest } from '../controls/control-kind.js';
import { isPad, type Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { table } from '../support/table.js';

export interface ActiveDevice {
  /** `'keyboard'` stands for the mouse too. */
  readonly device: Device;
  /** A pad's id, for `displayName`. */
  readonly id?: string;
}

export const activeDeviceOf = ({ device, id }: ActiveDevice): ActiveDevice =>
  id === undefined ? { device } : { device, id };

/** The latest event of one control on one device. */
interface History {
  readonly device: Device;
  readonly sibling: History | undefined;
  wasDeliberate: boolean;
}

/** The state machine behind `activeDevice` and the prompts: which device the player used last. */
export class DeviceInUse {
  readonly pads = new Map<Device, ActiveDevice>();
  private used: Device | undefined = undefined;
  /** What the player goes back to if the pad is unplugged. */
  private beforePad: Device | undefined = undefined;
  /** By control. A chain of the few devices that have it is quicker than a second lookup. */
  private readonly histories = table<History>();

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
    const isDeliberate = this.isDeliberate(event);
    let wasDeliberate = false;
    if (device !== 'keyboard') {
      const history = this.historyOf(event);
      wasDeliberate = history.wasDeliberate;
      history.wasDeliberate = isDeliberate;
    }
    // A stick that stays tilted counts once.
    if (device === this.used || !isDeliberate || (wasDeliberate && !event.delta)) return false;
    this.used = device;
    if (!isPad(device)) this.beforePad = device;
    return true;
  }

  private historyOf({ device, control }: RawInput): History {
    const sibling = this.histories[control];
    for (let known = sibling; known; known = known.sibling)
      if (known.device === device) return known;
    return (this.histories[control] = { device, sibling, wasDeliberate: false });
  }

  private connect(event: RawInput): boolean {
    const { device, value } = event;
    if (value) this.pads.set(device, activeDeviceOf(event));
    else this.pads.delete(device);
    if (!value && device === this.used) this.used = this.beforePad;
    return true;
  }
}
