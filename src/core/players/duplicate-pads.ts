import type { Device } from '../controls/controls.js';

/** A remapper's copy of a press comes in the same poll or the next, even at 30 frames a second. */
const MOST_LAG_MS = 35;

/** A pad's control that has gone past half way. */
interface PadPress {
  readonly device: Device;
  readonly control: string;
  readonly time: number;
  /** Whether it seated its pad. */
  hasJoined: boolean;
  /** Whether another pad made a press that may be the same one. */
  isPaired: boolean;
}

/**
 * Tells a second person from a pad that a remapper, such as Steam Input, shows twice. A pad is taken
 * for a duplicate if it repeats a press that another has just made. It is cleared by a
 * whole press that the other pad does not share, which is only known at the release, since either
 * copy may come first.
 */
export class DuplicatePads {
  /** The latest press of any pad, while it is held. */
  private latest: PadPress | undefined;
  /** Each duplicate's latest press. */
  private readonly presses = new Map<Device, PadPress>();

  /** `originals` has each duplicate with the pad that it repeats. */
  constructor(
    private readonly originals: Map<Device, Device>,
    private readonly now: (() => number) | undefined,
  ) {}

  /** Whether presses are compared by their time too. */
  get isTimed(): boolean {
    return !!this.now;
  }

  /** Notes a press. Returns the press of another pad that it repeats, if there is one. */
  press(device: Device, control: string): Readonly<PadPress> | undefined {
    const { latest, originals } = this;
    const press = { device, control, time: this.now?.() ?? 0, hasJoined: false, isPaired: false };
    this.latest = press;
    const hasDuplicates = originals.size > 0;
    if (hasDuplicates && originals.has(device)) this.presses.set(device, press);
    if (!latest || latest.isPaired || press.time - latest.time > MOST_LAG_MS) return undefined;
    // Order alone says too little of any press but the one that joined.
    const isAlike = latest.hasJoined || (!!this.now && latest.control === control);
    const isRepeat = isAlike && latest.device !== device && !originals.has(latest.device);
    latest.isPaired = press.isPaired =
      isRepeat ||
      (hasDuplicates &&
        (originals.get(device) === latest.device || originals.get(latest.device) === device));
    return isRepeat ? latest : undefined;
  }

  noteJoined(): void {
    if (this.latest) this.latest.hasJoined = true;
  }

  /** Notes a release. Returns whether it ends a press that a supposed duplicate made by itself. */
  release(device: Device, control: string): boolean {
    if (this.latest?.device === device && this.latest.control === control) this.latest = undefined;
    if (this.presses.size === 0) return false;
    const press = this.presses.get(device);
    if (press?.control !== control) return false;
    this.presses.delete(device);
    return !press.isPaired && this.originals.has(device);
  }
}
