import { isPad, type PadDevice } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';

export interface PadSelectionOptions {
  /** Stays with the current pad when one with a lower index is plugged in. Default: false. */
  readonly keepCurrent?: boolean;
}

/** Which one pad counts: the one chosen by hand, or else the connected one with the lowest index. */
export class PadSelector {
  selected: PadDevice | undefined;
  readonly connected = new Set<PadDevice>();
  private choice: PadDevice | null = null;

  constructor(
    private readonly options: PadSelectionOptions,
    private readonly onChange: () => void,
  ) {}

  choose(choice: PadDevice | null): void {
    this.choice = choice;
    this.select();
  }

  input({ device, control, value }: RawInput): void {
    const pad = device as PadDevice;
    if (control === 'PadConnected' && !value) this.connected.delete(pad);
    else if (this.connected.has(pad) || !isPad(device)) return;
    else this.connected.add(pad);
    this.select();
  }

  private select(): void {
    const { choice, connected, selected } = this;
    const [lowest] = [...connected].sort((a, b) => Number(a.slice(3)) - Number(b.slice(3)));
    const automatic =
      this.options.keepCurrent && selected && connected.has(selected) ? selected : lowest;
    this.selected = choice === null ? automatic : connected.has(choice) ? choice : undefined;
    this.onChange();
  }
}
