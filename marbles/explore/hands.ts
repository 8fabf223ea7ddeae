import { isPosition } from '../../src/core/controls/control-kind.js';
import { isPad, type Control, type Device } from '../../src/core/controls/controls.js';
import { cancelInput, planarInput, type RawInput } from '../../src/core/events/events.js';
import { isPlayersInput } from '../../src/game/input-words.js';
import type { Timed } from './types.js';

const PAD_ID = 'Virtual pad';

const isAtRest = ({ value, x, y }: RawInput): boolean => !value && !x && !y;

const restOf = ({ device, control, x }: RawInput): RawInput =>
  x === undefined ? { device, control, value: 0 } : planarInput(device, control, 0, 0);

/**
 * What a player holds, and the events that change it. It never sends what a device would not: a
 * level that a control has already, or input of a pad that is not plugged in.
 */
export class Hands {
  /** The latest event of each control that is not at rest, with the time at which it left rest. */
  readonly held: Timed[];

  constructor(held: readonly Timed[] = []) {
    this.held = [...held];
  }

  /** Ten fingers keep the list short, so scanning beats a `Map`. */
  levelOf(device: Device, control: Control): RawInput | undefined {
    return this.held[this.indexOf(device, control)]?.event;
  }

  track({ time, event }: Timed): void {
    if (event.delta || (event.id !== undefined && event.control !== 'PadConnected')) return;
    const at = this.indexOf(event.device, event.control);
    if (isAtRest(event)) {
      if (at >= 0) this.held.splice(at, 1);
    } else if (at < 0) this.held.push({ time, event });
    else this.held[at] = { time: this.held[at].time, event };
  }

  /** Adds to `out` the events that give a control this level. */
  set(time: number, event: RawInput, out: Timed[]): void {
    const { device, control, value, x, y, delta } = event;
    const old = this.levelOf(device, control);
    if (!delta && (old ? old.value === value && old.x === x && old.y === y : isAtRest(event)))
      return;
    if (control !== 'PadConnected' && isPad(device) && !this.levelOf(device, 'PadConnected'))
      this.send(time, { device, control: 'PadConnected', value: 1, id: PAD_ID }, out);
    this.send(time, event, out);
  }

  release(time: number, device: Device, control: Control, out: Timed[]): void {
    const old = this.levelOf(device, control);
    if (old && !isPosition(control)) this.send(time, restOf(old), out);
  }

  /** Lets go of what `other` does not hold, and takes what it does. */
  match(time: number, other: Hands, out: Timed[]): void {
    for (const { device, control } of this.controls())
      if (!other.levelOf(device, control)) this.release(time, device, control, out);
    for (const { event } of other.held) this.set(time, event, out);
  }

  /** The window loses the focus, which pads do not notice. */
  blur(time: number, out: Timed[]): void {
    for (const event of this.controls())
      if (!isPad(event.device) && event.device !== 'game')
        this.send(time, cancelInput(event, 'blur'), out);
  }

  unplug(time: number, device: Device, out: Timed[]): void {
    const connection = this.levelOf(device, 'PadConnected');
    if (!connection) return;
    for (const event of this.controls())
      if (event.device === device) this.send(time, cancelInput(event, 'unplug'), out);
    this.send(time, { ...connection, value: 0 }, out);
  }

  /** What can be let go of: no pointer's position, and no connection. */
  controls(): RawInput[] {
    return this.held
      .map(({ event }) => event)
      .filter((event) => isPlayersInput(event) && !isPosition(event.control));
  }

  private send(time: number, event: RawInput, out: Timed[]): void {
    const timed = { time, event };
    this.track(timed);
    out.push(timed);
  }

  private indexOf(device: Device, control: Control): number {
    const { held } = this;
    for (let at = 0; at < held.length; at++)
      if (held[at].event.control === control && held[at].event.device === device) return at;
    return -1;
  }
}
