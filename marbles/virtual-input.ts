import { stickAxisOf } from '../src/core/controls/control-kind.js';
import { isPad, type Control, type Device } from '../src/core/controls/controls.js';
import {
  cancelInput,
  planarInput,
  type CancelReason,
  type RawInput,
} from '../src/core/events/events.js';
import { Holdings } from '../src/core/events/holdings.js';

const VIRTUAL_PAD_ID = 'Virtual pad';

/** Turns what a test does into the events that real devices would send, and passes them to `emit`. */
export class VirtualInput {
  private readonly holdings = new Holdings<RawInput>();

  constructor(private readonly emit: (event: RawInput) => unknown) {}

  /** Devices send a whole stick when one of its axes moves. */
  set(event: RawInput): void {
    const { device, control, value, cancelled } = event;
    const { stick, axis } = stickAxisOf(control) ?? {};
    if (!stick) return this.send(event);
    const { x = 0, y = 0 } = this.levelOf(device, stick) ?? {};
    const moved =
      axis === 'x' ? planarInput(device, stick, value, y) : planarInput(device, stick, x, value);
    this.send(cancelled ? cancelInput(moved, cancelled) : moved);
  }

  send(...events: RawInput[]): void {
    for (const event of events) this.holdings.track(event);
    for (const event of events) this.emit(event);
  }

  levelOf(device: Device, control: Control): RawInput | undefined {
    return this.holdings.held().find((held) => held.device === device && held.control === control);
  }

  /** Pads keep working in a window that has lost the focus. */
  blur(): void {
    this.send(...this.holdings.cancellations('blur').filter(({ device }) => !isPad(device)));
  }

  /** The player releases everything. */
  letGo(): void {
    for (const { device, control, x } of this.cancelControls('blur'))
      this.send(
        x === undefined ? { device, control, value: 0 } : planarInput(device, control, 0, 0),
      );
  }

  plugIn(device: Device, id = VIRTUAL_PAD_ID): void {
    this.send({ device, control: 'PadConnected', value: 1, id });
  }

  unplug(device: Device): void {
    const id = this.levelOf(device, 'PadConnected')?.id ?? VIRTUAL_PAD_ID;
    const lost = this.cancelControls('unplug').filter((event) => event.device === device);
    this.send(...lost, { device, control: 'PadConnected', value: 0, id });
  }

  private cancelControls(reason: CancelReason): RawInput[] {
    return this.holdings.cancellations(reason).filter(({ control }) => control !== 'PadConnected');
  }
}
