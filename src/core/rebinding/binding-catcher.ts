import type { AxisControl, Binding } from '../bindings/bindings.js';
import {
  axesOfStick,
  isButton,
  isNumberedAxis,
  isNumberedButton,
  isPosition,
  isStickAxis,
  kindOf,
  modifierOf,
} from '../controls/control-kind.js';
import { type Control, type Device, isDown, isPad } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';

export interface CaptureOptions {
  /** `'button'` (default) takes keys, buttons, chords and axis directions; the others a whole axis or stick. */
  readonly want?: 'button' | 'axis' | 'stick';
  /** Listens to these devices alone; `'pad'` is every pad. The controls of `cancel` always work. */
  readonly devices?: readonly (Device | 'pad')[];
  /** Controls that give up, such as Escape. Default: none. */
  readonly cancel?: readonly Control[];
  /** Gives up after this many ms. Default: never. */
  readonly timeout?: number;
  /** What can start a chord: modifier keys (default), any button, or nothing. */
  readonly chords?: 'modifiers' | 'any' | 'none';
}

export type Capture =
  | {
      readonly outcome: 'captured';
      readonly binding: Binding;
      readonly device: Device;
      /** As `displayName` gives it, with the labels of the pad that was used. */
      readonly name: string;
    }
  | { readonly outcome: 'cancelled' | 'timeout' };

/** An axis counts when it is this far from zero, and from where it rested. */
const TRAVEL = 0.5;
const NEAR_CENTRE = 0.2;

/** The state machine behind `captureBinding`. */
export class BindingCatcher {
  /** Each pad's id, and when it was connected. */
  readonly pads = new Map<string, { id?: string; time: number }>();
  private readonly heldAtStart = new Set<string>();
  private readonly rests = new Map<string, number>();
  /** Numbered axes whose first reading was near an end: a direction, or a pedal that rests there. */
  private readonly undecided = new Map<string, { readonly end: number; last: number }>();
  private chord: Control[] = [];

  constructor(private readonly options: CaptureOptions) {}

  /** `wasHeld` marks what was already held when the capture began. */
  input(event: RawInput, time: number, wasHeld: boolean): Binding | 'cancelled' | undefined {
    const { device, control } = event;
    if (control === 'PadConnected')
      this.pads.set(device, { id: event.id, time: wasHeld ? -Infinity : time });
    if (control === 'PadConnected' || device === 'game' || event.delta || isPosition(control))
      return undefined;
    // As it connects, a pad reports where its axes rest and which of its buttons are always down.
    const isConnecting = this.pads.get(device)?.time === time;
    if (isButton(control))
      return this.button(event, wasHeld || (isConnecting && isNumberedButton(control)));

    const isResting = wasHeld || !!event.cancelled || isConnecting;
    const { x, y = 0, value } = event;
    const [xAxis = `${control} x`, yAxis = `${control} y`] = axesOfStick(control);
    const axes: [string, number][] =
      x === undefined
        ? [[control, value]]
        : [
            [xAxis, x],
            [yAxis, y],
          ];
    const moves = axes.map(([axis, level]) => ({
      axis,
      level: this.travel(device, axis, level, isResting),
    }));
    const [{ axis, level }] = moves.sort((a, b) => Math.abs(b.level) - Math.abs(a.level));
    const { want = 'button' } = this.options;
    if (!level || !this.listensTo(device)) return undefined;
    if (want === 'stick') return x === undefined ? undefined : control;
    // Only a pad's sticks have axes that a binding can name.
    if (x !== undefined && !isStickAxis(axis)) return undefined;
    if (want === 'button')
      return {
        type: 'halfAxis',
        control: axis as AxisControl,
        side: level < 0 ? 'negative' : 'positive',
      };
    const rest = isNumberedAxis(axis) ? (this.rests.get(`${device} ${axis}`) ?? 0) : 0;
    return Math.abs(rest) < NEAR_CENTRE
      ? (axis as Control)
      : { type: 'analog', control: axis as AxisControl, rest };
  }

  private listensTo(device: Device): boolean {
    const { devices } = this.options;
    return !devices || devices.includes(device) || (isPad(device) && devices.includes('pad'));
  }

  /** The axis's level if this is a deliberate move, otherwise 0. */
  private travel(device: Device, axis: string, level: number, isResting: boolean): number {
    const key = `${device} ${axis}`;
    const isNumbered = isNumberedAxis(axis);
    const [rest, undecided] = [this.rests.get(key), this.undecided.get(key)];
    if (undecided) {
      const { end, last } = undecided;
      undecided.last = level;
      // A d-pad springs back to zero and a stick goes on to its end, while a pedal travels away.
      if (level === 0 ? last === end : end > 0 && level === end) return end;
      if (level * end > -TRAVEL) return 0;
      this.rests.set(key, end);
      return level;
    }
    const restsOffCentre = isNumbered && Math.abs(rest ?? 0) >= NEAR_CENTRE;
    if (isResting || (Math.abs(level) < NEAR_CENTRE && !restsOffCentre)) this.rests.set(key, level);
    else if (isNumbered && rest === undefined && (level <= -0.9 || (level > 0.9 && level < 1)))
      this.undecided.set(key, { end: Math.sign(level), last: level });
    else if (Math.abs(level) >= TRAVEL && Math.abs(level - (rest ?? 0)) >= TRAVEL) {
      if (!restsOffCentre || level * rest! < 0) return level;
    }
    return 0;
  }

  private button(
    { device, control, value, cancelled }: RawInput,
    wasHeld: boolean,
  ): Binding | 'cancelled' | undefined {
    const { want = 'button', chords = 'modifiers', cancel } = this.options;
    const key = `${device} ${control}`;
    if (wasHeld && isDown(value, false)) this.heldAtStart.add(key);
    if (!isDown(value, true)) {
      // A button that is always down presses again when the page returns.
      if (cancelled && this.heldAtStart.has(key) && isNumberedButton(control)) return undefined;
      if (this.heldAtStart.delete(key) || !this.chord.includes(control)) return undefined;
      if (!cancelled) return this.chordBinding();
      this.chord = [];
    }
    if (value < TRAVEL || this.heldAtStart.has(key) || this.chord.includes(control))
      return undefined;
    if (cancel?.includes(control)) return 'cancelled';
    if (!this.listensTo(device)) return undefined;
    if (want !== 'button')
      return want === 'axis' && kindOf(control) === 'trigger' ? control : undefined;
    this.chord.push(control);
    return chords === 'any' || (chords === 'modifiers' && modifierOf(control))
      ? undefined
      : this.chordBinding();
  }

  private chordBinding(): Binding {
    const controls = [...new Set(this.chord.map((control) => modifierOf(control) ?? control))];
    return controls.length > 1 ? { type: 'chord', controls } : this.chord[0];
  }
}
