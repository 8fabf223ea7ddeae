import { deliberateThreshold } from '../controls/control-kind.js';
import { isPad, type Device } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { DeviceTables } from '../support/device-tables.js';

export interface ActiveDevice {
  /** `'keyboard'` stands for the mouse too. */
  readonly device: Device;
  /** A pad's id, for `displayName`. */
  readonly id?: string;
}

export const activeDeviceOf = ({ device, id }: ActiveDevice): ActiveDevice =>
  id === undefined ? { device } : { device, id };

/** One control on one device. */
interface History {
  readonly isPad: boolean;
  readonly threshold: number;
  /** Whether its latest event reached that. */
  wasDeliberate: boolean;
}

/** The state machine behind `activeDevice` and the prompts: which device the player used last. */
export class DeviceInUse {
  readonly pads = new Map<Device, ActiveDevice>();
  private used: Device | undefined = undefined;
  /** What the player goes back to if the pad is unplugged. */
  private beforePad: Device | undefined = undefined;
  private readonly histories = new DeviceTables<History>();

  /** `thresholdOf` can override how far a control must go to count as use. */
  constructor(private readonly thresholdOf?: (event: RawInput) => number | undefined) {}

  /** Undefined before the first use. */
  get current(): ActiveDevice | undefined {
    const { used } = this;
    return used && (this.pads.get(used) ?? { device: used });
  }

  /** Returns whether the event changes `current` or `pads`. */
  input(event: RawInput): boolean {
    // Most events are keys of a keyboard that is in use already.
    if (event.device === 'keyboard' && this.used === 'keyboard') return false;
    if (event.control === 'PadConnected') return this.connect(event);
    if (event.device === 'game') return false;
    const history = this.historyOf(event);
    const device = event.device === 'mouse' ? 'keyboard' : event.device;
    // A stick that stays tilted counts once.
    const isNew = !history.wasDeliberate || device === 'keyboard' || event.delta;
    const threshold = this.thresholdOf?.(event) ?? history.threshold;
    history.wasDeliberate = Math.abs(event.value) >= threshold;
    if (device === this.used || !history.wasDeliberate || !isNew) return false;
    this.used = device;
    if (!history.isPad) this.beforePad = device;
    return true;
  }

  private historyOf({ device, control }: RawInput): History {
    return (this.histories.of(device)[control] ??= {
      isPad: isPad(device),
      threshold: deliberateThreshold(control),
      wasDeliberate: false,
    });
  }

  private connect(event: RawInput): boolean {
    const { device, value } = event;
    if (value) this.pads.set(device, activeDeviceOf(event));
    else this.pads.delete(device);
    if (!value && device === this.used) this.used = this.beforePad;
    return true;
  }
}
