import { isPosition } from '../controls/control-kind.js';
import type { Control } from '../controls/controls.js';
import type { RawInput } from '../events/events.js';

/** A hand does not get this many times faster from one move to the next. */
const MAX_SPEEDUP = 5;

/** The state machine behind `mouseLook`. */
export class LookFilter {
  private isLocked = false;
  private readonly passed = new Set<Control>();
  private lastSize = 0;
  /** A suspiciously large move, held back until the next one shows whether it was real. */
  private pendingJump: RawInput | undefined;

  constructor(
    private readonly out: { next(event: RawInput): void },
    private readonly maxJump: number,
  ) {}

  setLocked(isLocked: boolean): void {
    this.isLocked = isLocked;
    this.lastSize = 0;
    this.pendingJump = undefined;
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
    const { pendingJump } = this;
    this.pendingJump = undefined;
    const continues =
      pendingJump &&
      value * MAX_SPEEDUP > pendingJump.value &&
      x * pendingJump.x! + y * pendingJump.y! > 0;
    if (continues) this.out.next(pendingJump);
    else if (value > Math.max(this.maxJump, MAX_SPEEDUP * this.lastSize)) {
      this.pendingJump = event;
      return;
    }
    this.lastSize = value;
    this.out.next(event);
  }
}
