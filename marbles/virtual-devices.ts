import type { Observable } from 'rxjs';
import { defaultDeviceOf, deviceKindOf, isPlanar } from '../src/core/controls/control-kind.js';
import type { Control, Device, PadDevice, StickControl } from '../src/core/controls/controls.js';
import { planarInput, type RawInput } from '../src/core/events/events.js';
import type { Recording, TimedEvent } from '../src/core/events/recording.js';
import { checkFps, tickAt, timeOfTick } from '../src/core/frames/tick-time.js';
import { motionInput } from '../src/core/hardware/motion.js';
import { WheelSteps } from '../src/core/hardware/wheel-steps.js';
import { check, checkCount } from '../src/core/support/check.js';
import { Broadcast } from '../src/streams/broadcast.js';
import { GameClock } from '../src/time/game-clock.js';
import { controlTypo } from './control-typos.js';
import { VirtualInput } from './virtual-input.js';

export interface VirtualDeviceOptions {
  /** The tick rate that `waitTicks` counts in. Default: 60. */
  readonly fps?: number;
  /** Default: a new one. To drive a controller, give both the same clock. */
  readonly clock?: GameClock;
}

/**
 * Devices for tests written as steps. Each step acts at once and returns the devices. A control is
 * on its usual device, and on `'pad0'` if it is a pad's, unless the step or `onPad` names another.
 */
export class VirtualDevices {
  private readonly output = new Broadcast<RawInput>();
  readonly raw$: Observable<RawInput> = this.output.stream;
  readonly clock: GameClock;
  private readonly fps: number;
  private pad: PadDevice = 'pad0';
  private readonly input = new VirtualInput((event) => this.emit(event));
  private readonly events: TimedEvent<RawInput>[] = [];
  private readonly wheelSteps = new WheelSteps({ next: (event): this => this.emit(event) });

  constructor({ fps = 60, clock = new GameClock() }: VirtualDeviceOptions = {}) {
    checkFps('VirtualDevices', fps);
    this.fps = fps;
    this.clock = clock;
  }

  /** Makes this the pad that later steps mean. */
  onPad(device: PadDevice): this {
    this.pad = device;
    return this;
  }

  /** Plugs a pad in, taps the button that joins, and makes it the pad that later steps mean. */
  join(device: PadDevice, button: Control = 'PadStart', id?: string): this {
    return this.onPad(device).plugIn(device, id).tap(button);
  }

  press(control: Control, device?: Device): this {
    return this.set(control, 1, device);
  }

  release(control: Control, device?: Device): this {
    return this.set(control, 0, device);
  }

  /** Presses and releases in one instant. */
  tap(control: Control, device?: Device): this {
    return this.press(control, device).release(control, device);
  }

  /** Sets a trigger or one axis. */
  set(control: Control, value: number, device: Device = this.deviceOf(control)): this {
    check(Number.isFinite(value), `set: the value of ${control}`, 'a finite number', value);
    if (isPlanar(control))
      throw new RangeError(`${control} needs x and y: use tilt, pointAt, moveMouse or scroll.`);
    this.input.set({ device, control, value });
    return this;
  }

  tilt(stick: StickControl, x: number, y: number, device: Device = this.deviceOf(stick)): this {
    this.input.send(planarInput(device, stick, x, y));
    return this;
  }

  /** Moves the mouse by this much, as under pointer lock. */
  moveMouse(x: number, y: number): this {
    return this.emit(motionInput('MouseMove', x, y));
  }

  /** Puts the mouse at this position. */
  pointAt(x: number, y: number): this {
    return this.emit(planarInput('mouse', 'MousePosition', x, y));
  }

  /** Turns the wheel by this many pixels, downward if positive. A notch is 120. */
  scroll(pixels: number): this {
    this.emit(motionInput('Wheel', 0, pixels));
    this.wheelSteps.turn(pixels, this.clock.now());
    return this;
  }

  plugIn(device: PadDevice = this.pad, id?: string): this {
    this.input.plugIn(device, id);
    return this;
  }

  unplug(device: PadDevice = this.pad): this {
    this.input.unplug(device);
    return this;
  }

  /** The window loses the focus, which cancels everything but the pads. */
  blur(): this {
    this.input.blur();
    return this;
  }

  wait(ms: number): this {
    this.clock.advanceBy(ms);
    return this;
  }

  /** Waits until this many more ticks have run, of a `ticks` that was subscribed at time 0. */
  waitTicks(count = 1): this {
    checkCount('waitTicks: count', count);
    this.clock.advanceTo(timeOfTick(tickAt(this.clock.now(), this.fps) + count, this.fps));
    return this;
  }

  /** The steps so far, to replay, print or save. */
  recording(): Recording<RawInput> {
    return { startup: new Uint8Array(), duration: this.clock.now(), events: [...this.events] };
  }

  private deviceOf(control: Control): Device {
    return deviceKindOf(control) === 'pad' ? this.pad : defaultDeviceOf(control);
  }

  private emit(event: RawInput): this {
    const { device, control, value, x, y } = event;
    const typo = controlTypo(device, control);
    if (typo) throw new RangeError(typo);
    check(Number.isFinite(value), `The x and y of ${control}`, 'finite', [x, y]);
    this.events.push({ time: this.clock.now(), event });
    this.output.next(event);
    return this;
  }
}
