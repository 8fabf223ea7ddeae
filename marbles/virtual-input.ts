import { stickAxisOf } from '../src/core/controls/control-kind.js';
import { isPad, type Control, type Device } from '../src/core/controls/controls.js';
import { cancelInput, planarInput, type RawInput } from '../src/core/events/events.js';
import { Holdings } from '../src/core/events/holdings.js';

export const VIRTUAL_PAD_ID = 'Virtual pad';

/** Turns what a test does into what real devices would send for it. */
export class VirtualInput {
  private readonly holdings = new Holdings<RawInput>();

  /** Devices send a whole stick when one of its axes moves. */
  set(event: RawInput): RawInput {
    const { device, control, value, cancelled } = event;
    const { stick, axis } = stickAxisOf(control) ?? {};
    if (!stick) return this.send(event);
    const { x = 0, y = 0 } = this.levelOf(device, stick) ?? {};
    const moved =
      axis === 'x' ? planarInput(device, stick, value, y) : planarInput(device, stick, x, value);
    return this.send(cancelled ? cancelInput(moved, cancelled) : moved);
  }

  send(event: RawInput): RawInput {
    this.holdings.track(event);
    return event;
  }

  levelOf(device: Device, control: Control): RawInput | undefined {
    return this.holdings.held().find((held) => held.device === device && held.control === control);
  }

  /** Pads go on working in a window that has lost the focus. */
  blur(): RawInput[] {
    const lost = this.holdings.cancellations('blur').filter(({ device }) => !isPad(device));
    return lost.map((event) => this.send(event));
  }

  /** The player takes their hands off everything. */
  letGo(): RawInput[] {
    const held = this.holdings
      .cancellations('blur')
      .filter(({ control }) => control !== 'PadConnected');
    return held.map(({ device, control, x }) =>
      this.send(
        x === undefined ? { device, control, value: 0 } : planarInput(device, control, 0, 0),
      ),
    );
  }

  plugIn(device: Device, id = VIRTUAL_PAD_ID): RawInput {
    return this.send({ device, control: 'PadConnected', value: 1, id });
  }

  unplug(device: Device): RawInput[] {
    const id = this.levelOf(device, 'PadConnected')?.id ?? VIRTUAL_PAD_ID;
    const lost = this.holdings
      .cancellations('unplug')
      .filter((event) => event.device === device && event.control !== 'PadConnected');
    return [...lost, { device, control: 'PadConnected', value: 0, id } as const].map((event) =>
      this.send(event),
    );
  }
}
