import { isPlanar, kindOf } from '../src/core/controls/control-kind.js';
import { isPad, type Control, type Device, type PadDevice } from '../src/core/controls/controls.js';
import { planarInput, type RawInput } from '../src/core/events/events.js';
import type { Recording, TimedEvent } from '../src/core/events/recording.js';
import { motionInput } from '../src/core/hardware/motion.js';
import { VirtualInput } from './virtual-input.js';

export type Move =
  | {
      readonly type: 'work';
      readonly device: Device;
      readonly control: Control;
      readonly x: number;
      readonly y: number;
    }
  | { readonly type: 'unplug'; readonly device: PadDevice }
  | { readonly type: 'blur' };

/** Turns any list of moves into input that real devices could have sent. */
export class MonkeyPlayer {
  private readonly input = new VirtualInput();
  private readonly events: TimedEvent<RawInput>[] = [];
  private time = 0;

  make(wait: number, move: Move): void {
    const { input } = this;
    this.time += wait;
    if (move.type === 'blur') return this.add(input.blur());
    const isConnected = !!input.levelOf(move.device, 'PadConnected');
    if (move.type === 'unplug') return this.add(isConnected ? input.unplug(move.device) : []);
    if (isPad(move.device) && !isConnected) this.add([input.plugIn(move.device)]);
    this.add(
      this.eventsFor(move.device, move.control, move.x, move.y).map((event) => input.send(event)),
    );
  }

  finish(wait: number, letsGo: boolean): Recording<RawInput> {
    if (letsGo) this.add(this.input.letGo());
    return { startup: new Uint8Array(), duration: this.time + wait, events: this.events };
  }

  private eventsFor(device: Device, control: Control, x: number, y: number): RawInput[] {
    if (control === 'MouseMove' || control === 'Wheel')
      return x || y ? [motionInput(control, x * 32, y * 32)] : [];
    if (control === 'WheelUp' || control === 'WheelDown')
      return [1, 0].map((value) => ({ device, control, value }));
    const last = this.input.levelOf(device, control);
    if (isPlanar(control)) {
      return x === (last?.x ?? 0) && y === (last?.y ?? 0)
        ? []
        : [planarInput(device, control, x, y)];
    }
    const kind = kindOf(control);
    const value = kind === 'axis' ? x : kind === 'trigger' ? Math.abs(x) : last ? 0 : 1;
    return value === (last?.value ?? 0) ? [] : [{ device, control, value }];
  }

  private add(events: readonly RawInput[]): void {
    for (const event of events) this.events.push({ time: this.time, event });
  }
}
