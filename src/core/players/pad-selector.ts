import { deliberateThreshold, isNumberedButton } from '../controls/control-kind.js';
import { isPad, type PadDevice } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';
import { table } from '../support/table.js';

export interface PadSelectionOptions {
  /** Stays with the current pad when one with a lower index is plugged in. Default: false. */
  readonly keepCurrent?: boolean;
}

/**
 * Which one pad counts: the one chosen by hand, or else the connected one with the lowest index.
 * Headsets and other devices pose as pads, so one that has never been used gives way to one that is.
 */
export class PadSelector {
  selected: PadDevice | undefined;
  readonly connected = new Set<PadDevice>();
  /** Cached by control, since matching a name costs more than all the rest of an event. */
  private readonly thresholds = table<number>();
  private choice: PadDevice | null = null;
  private readonly used = new Set<PadDevice>();
  private readonly passedOver = new Set<PadDevice>();

  constructor(
    private readonly options: PadSelectionOptions,
    private readonly onChange: () => void,
  ) {}

  choose(choice: PadDevice | null): void {
    this.choice = choice;
    this.select();
  }

  input(event: RawInput): void {
    const { connected, used, passedOver } = this;
    const { control, value } = event;
    const pad = event.device as PadDevice;
    if (control === 'PadConnected' && !value) {
      for (const pads of [connected, used, passedOver]) pads.delete(pad);
      return this.select();
    }
    if ((used.has(pad) && pad === this.selected) || !isPad(pad)) return;
    const isNew = !connected.has(pad);
    connected.add(pad);
    const isWorked = Math.abs(value) >= (this.thresholds[control] ??= deliberateThreshold(control));
    // A numbered button may be stuck down, so only its release proves that someone is using the pad.
    if (isNumberedButton(control) ? !value && !event.cancelled : isWorked) used.add(pad);
    if (isWorked) {
      for (const other of connected) if (!used.has(other)) passedOver.add(other);
      passedOver.delete(pad);
    }
    if (isNew || isWorked) this.select();
  }

  private select(): void {
    const { choice, connected, selected } = this;
    const rank = (pad: PadDevice): number =>
      Number(pad.slice(3)) + (this.passedOver.has(pad) ? 1e6 : 0);
    const [lowest] = [...connected].sort((a, b) => rank(a) - rank(b));
    const stays =
      this.options.keepCurrent &&
      selected &&
      connected.has(selected) &&
      !this.passedOver.has(selected);
    const automatic = stays ? selected : lowest;
    this.selected = choice === null ? automatic : connected.has(choice) ? choice : undefined;
    this.onChange();
  }
}
