import type { SchedulerLike } from 'rxjs';
import type { AutoRepeatOptions } from '../../../operators/auto-repeat.js';
import type { HostInput } from '../../controls/input-host.js';
import type { Control, Device } from '../../core/controls/controls.js';
import type { RawInput } from '../../core/events/events.js';
import { Alarm } from '../../time/alarm.js';
import type { Heading } from './neighbour.js';

const DPAD: Partial<Record<Control, Heading>> = {
  PadUp: 'up',
  PadDown: 'down',
  PadLeft: 'left',
  PadRight: 'right',
};

/** A press of a pad's button, or a push of its left stick, which has a `heading` as the d-pad has. */
export interface PadPress {
  readonly device: Device;
  readonly control: Control;
  readonly heading?: Heading;
  readonly isRepeat?: boolean;
  readonly isSeated: boolean;
}

/** For triggers too, so that a resting finger presses nothing. */
const [PUSHED, RELEASED] = [0.5, 0.35];
/** How much further a held stick must be along the other axis to turn. It is about 63°. */
const TURN = 2;
/** A remapper's copy of a press comes this soon, in ms. */
const COPY_MS = 50;

/** One heading for a push, whatever its angle. It holds until the stick has clearly left it. */
function headingOf({ x = 0, y = 0 }: RawInput, held: Heading | undefined): Heading | undefined {
  const along = { up: -y, down: y, left: -x, right: x };
  const [sideways, upright] = [Math.abs(x), Math.abs(y)];
  const furthest = Math.max(sideways, upright);
  if (held && Math.sqrt(x * x + y * y) >= RELEASED && along[held] * TURN > furthest) return held;
  if (Math.sqrt(x * x + y * y) < PUSHED) return undefined;
  if (sideways > upright) return x < 0 ? 'left' : 'right';
  return y < 0 ? 'up' : 'down';
}

/** Turns pads' input into presses for a menu: one for each push, and repeats while a direction is held. */
export class PadSteering {
  /** By device and control, the heading of what is held, or the button's own name. */
  private readonly held = new Map<string, string | undefined>();
  /** By pad, the control that repeats. */
  private readonly repeats = new Map<
    Device,
    { readonly control: Control; readonly alarm: Alarm }
  >();
  private latest: (PadPress & { readonly time: number }) | undefined;

  /** `onPress` returns the repeat's times if a menu has taken the press, and otherwise nothing. */
  constructor(
    private readonly clock: SchedulerLike,
    private readonly onPress: (press: PadPress) => Required<AutoRepeatOptions> | undefined,
  ) {}

  /** What `isOld` was held before a menu opened, and makes no press. */
  input(event: HostInput, isOld: boolean): void {
    const { device, control, value, x } = event;
    const isStick = control === 'PadLeftStick';
    if (control === 'PadConnected' || (x !== undefined && !isStick)) return;
    const key = `${device} ${control}`;
    const before = this.held.get(key);
    const heading = isStick ? headingOf(event, before as Heading) : DPAD[control];
    const isDown = value >= (before ? RELEASED : PUSHED);
    const now = isStick ? heading : isDown ? control : undefined;
    if (now === before) return;
    this.held.set(key, now);
    if (this.repeats.get(device)?.control === control) this.stopRepeat(device);
    if (!now) return;
    const press = { device, control, heading, isSeated: !!event.player };
    if (isOld) this.latest = { ...press, time: this.clock.now() };
    else this.press(press);
  }

  stop(): void {
    for (const device of this.repeats.keys()) this.stopRepeat(device);
  }

  private stopRepeat(device: Device): void {
    this.repeats.get(device)?.alarm.clear();
    this.repeats.delete(device);
  }

  private press(press: PadPress): void {
    const { latest } = this;
    const { device, control, heading } = press;
    const time = this.clock.now();
    const isCopy =
      latest?.control === control &&
      latest.heading === heading &&
      latest.device !== device &&
      !(latest.isSeated && press.isSeated) &&
      time - latest.time <= COPY_MS;
    // A thumb on the d-pad often touches a second direction.
    const isDiagonal = !!DPAD[control] && this.repeats.has(device);
    if (isCopy || isDiagonal) return;
    const times = this.onPress(press);
    if (!times) return;
    this.latest = { ...press, time };
    if (heading) this.startRepeat({ ...press, isRepeat: true }, times.delay);
  }

  private startRepeat(press: PadPress, delay: number): void {
    const { device, control } = press;
    const alarm: Alarm = new Alarm(this.clock, () => {
      const times = this.onPress(press);
      if (times && this.repeats.has(device)) alarm.set(times.interval);
      else this.stopRepeat(device);
    });
    this.stopRepeat(device);
    this.repeats.set(device, { control, alarm });
    alarm.set(delay);
  }
}
