import { type SchedulerLike, Subscription, timer } from 'rxjs';

/** Longer than the gaps in anyone's mashing, in ms. */
const QUIET_MS = 800;

/**
 * Keeps a device from a screen that opened by itself, until that device has been quiet for a moment.
 * While any is kept, `root` has the attribute `data-guarded`.
 */
export class PressGuard {
  private readonly openedAt: number;
  private readonly lastPresses = new Map<string, number>();
  private dimming = Subscription.EMPTY;

  constructor(
    private readonly root: HTMLElement,
    private readonly clock: SchedulerLike,
  ) {
    this.openedAt = clock.now();
    this.dim();
  }

  /** Whether this press was meant for the game. If so, the device's wait begins again. */
  stops(device: string): boolean {
    const now = this.clock.now();
    if (now - (this.lastPresses.get(device) ?? this.openedAt) >= QUIET_MS) return false;
    this.lastPresses.set(device, now);
    this.dim();
    return true;
  }

  dispose(): void {
    this.dimming.unsubscribe();
  }

  private dim(): void {
    this.dispose();
    this.root.dataset.guarded = '';
    this.dimming = timer(QUIET_MS, this.clock).subscribe();
    this.dimming.add(() => delete this.root.dataset.guarded);
  }
}
