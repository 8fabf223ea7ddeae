import type { SchedulerLike } from 'rxjs';

/** Longer than the gaps in anyone's mashing, in ms. */
export const QUIET_MS = 800;

/** Keeps a device from a screen that opened by itself, until that device has been quiet for a moment. */
export class PressGuard {
  private readonly openedAt: number;
  private readonly lastPresses = new Map<string, number>();

  constructor(private readonly clock: SchedulerLike) {
    this.openedAt = clock.now();
  }

  /** Whether this press was meant for the game. If so, the device's wait begins again. */
  stops(device: string): boolean {
    const now = this.clock.now();
    if (now - (this.lastPresses.get(device) ?? this.openedAt) >= QUIET_MS) return false;
    this.lastPresses.set(device, now);
    return true;
  }
}
