import type { Control, Device } from '../controls/controls.js';
import { PAD_BUTTONS } from '../controls/pad-buttons.js';
import { cancelInput, type CancelReason, planarInput, type RawInput } from '../events/events.js';
import { table } from '../support/table.js';
import { HAT_BUTTONS, hatLevel, isRestingHat } from './hat.js';

/** Multiples of 2⁻¹⁵ are finer than any pad, and small on a tape. Adding 0 turns -0 into 0. */
export const roundLevel = (value: number): number => Math.round(value * 32768) / 32768 + 0;

/** A pad's buttons and axes at one moment. */
export interface PadSample {
  readonly buttons: readonly ({ readonly value: number } | undefined)[];
  readonly axes: readonly number[];
}

/** One connected pad: turns its samples into changes. */
export class PadLevels {
  /** Copies, since Firefox changes its pad objects in place. */
  private readonly buttons: number[] = [];
  private readonly axes: number[] = [];
  /** What was last sent: each control's value, and each stick's x and y. */
  private sent = table<number>();
  private readonly sticks = new Float64Array(4);
  /** The axis that has been detected as a d-pad. */
  private hat: number | undefined = undefined;

  constructor(
    private readonly out: { next(event: RawInput): void },
    private readonly device: Device,
    readonly id: string,
    private readonly isStandard: boolean,
  ) {}

  setConnected(value: 0 | 1): void {
    this.cancel('unplug');
    this.out.next({ device: this.device, control: 'PadConnected', value, id: this.id });
  }

  update({ buttons, axes }: PadSample): void {
    const changed = firstChange(buttons, this.buttons);
    if (changed < buttons.length) this.updateButtons(buttons, changed);
    const seen = this.axes;
    let index = 0;
    for (; this.isStandard && index < 4 && index < axes.length; index += 2) {
      const x = axes[index];
      const y = axes[index + 1] ?? 0;
      if (x === seen[index] && y === seen[index + 1]) continue;
      seen[index] = x;
      seen[index + 1] = y;
      this.sendStick(index, x, y);
    }
    for (; index < axes.length; index++)
      if (axes[index] !== seen[index]) this.updateAxis(index, axes[index]);
  }

  cancel(reason: CancelReason): void {
    const { device, sent, sticks } = this;
    const held: RawInput[] = [
      ...Object.entries(sent).map(([control, value]) => ({ device, control, value }) as RawInput),
      ...[0, 2].map((axis) => this.stickInput(axis)),
    ];
    this.sent = table();
    sticks.fill(0);
    this.buttons.length = this.axes.length = 0;
    for (const event of held) if (event.value) this.out.next(cancelInput(event, reason));
  }

  private updateButtons(buttons: PadSample['buttons'], from: number): void {
    for (let index = from; index < buttons.length; index++) {
      const value = buttons[index]?.value ?? 0;
      if (value === this.buttons[index]) continue;
      this.buttons[index] = value;
      this.send((this.isStandard && PAD_BUTTONS[index]) || `PadButton${index}`, value);
    }
  }

  private updateAxis(index: number, value: number): void {
    this.axes[index] = value;
    if (isRestingHat(value) && !this.isStandard) this.hat ??= index;
    if (index === this.hat) this.sendHat(value);
    this.send(`PadAxis${index}`, isRestingHat(value) ? 0 : value);
  }

  private send(control: Control, given: number): void {
    const last = this.sent[control] ?? 0;
    const value = levelOr(given, last);
    if (value === last) return;
    this.sent[control] = value;
    this.out.next({ device: this.device, control, value });
  }

  private sendHat(value: number): void {
    HAT_BUTTONS.forEach((control, button) => this.send(control, hatLevel(value, button)));
  }

  /** `axis` is the index of the stick's x. */
  private sendStick(axis: number, givenX: number, givenY: number): void {
    const { sticks } = this;
    const x = levelOr(givenX, sticks[axis]);
    const y = levelOr(givenY, sticks[axis + 1]);
    if (x === sticks[axis] && y === sticks[axis + 1]) return;
    sticks[axis] = x;
    sticks[axis + 1] = y;
    this.out.next(this.stickInput(axis));
  }

  private stickInput(axis: number): RawInput {
    const control = axis ? 'PadRightStick' : 'PadLeftStick';
    return planarInput(this.device, control, this.sticks[axis], this.sticks[axis + 1]);
  }
}

/** Most samples change no button, and a loop that calls nothing is much the quicker. */
function firstChange(buttons: PadSample['buttons'], seen: readonly number[]): number {
  const count = Math.min(buttons.length, seen.length);
  let index = 0;
  while (index < count && buttons[index]?.value === seen[index]) index++;
  return index;
}

const levelOr = (value: number, last: number): number =>
  Number.isFinite(value) ? roundLevel(Math.max(-1, Math.min(1, value))) : last;
