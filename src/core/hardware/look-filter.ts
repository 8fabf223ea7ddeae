import { isPosition } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';

/** A hand does not get this many times faster from one move to the next. */
const SUDDEN = 5;

/** The state machine behind `mouseLook`. */
export class LookFilter {
  private isLocked = false;
  private readonly passed = new Set<Control>();
  private lastSize = 0;
  /** A wild move, which waits for the next one to show whether it was the hand's. */
  private suspect: RawInput | undefined;

  constructor(
    private readonly out: { next(event: RawInput): void },
    private readonly maxJump: number,
  ) {}

  setLocked(isLocked: boolean): void {
    this.isLocked = isLocked;
    this.lastSize = 0;
    this.suspect = undefined;
  }

  input(event: RawInput): void {
    const { device, control, value } = event;
    if (device !== 'mouse' || isPosition(control)) this.out.next(event);
    else if (control === 'MouseMove') this.move(event);
    else if (!value) {
      if (this.passed.delete(control)) this.out.next(event);
    } else if (this.isLocked) {
      this.passed.add(control);
      this.out.next(event);
    }
  }

  private move(event: RawInput): void {
    if (!this.isLocked) return;
    const { value, x = 0, y = 0 } = event;
    const { suspect } = this;
    this.suspect = undefined;
    const goesOn = suspect && value * SUDDEN > suspect.value && x * suspect.x! + y * suspect.y! > 0;
    if (goesOn) this.out.next(suspect);
    else if (value > Math.max(this.maxJump, SUDDEN * this.lastSize))
      return void (this.suspect = event);
    this.lastSize = value;
    this.out.next(event);
  }
}
