import { Frame as ActionFrame } from '../core/frames/action-state.js';
import { PendingTimerError } from '../core/support/run-terms.js';

/** Ticks between two copies of the world, and in one stretch of stored frames. */
export const STRETCH = 600;
/** Half an hour at 60 ticks a second. */
const MOST_STRETCHES = 180;

/** What one tick was given. */
export interface StoredTick<Frame> {
  readonly frame: Frame;
  readonly time: number;
  readonly ms: number;
}

export interface WorldCopy<World> {
  readonly world: World;
  readonly tick: number;
  readonly time: number;
}

/**
 * What a `Replay` remembers so as to go back: copies of the world, and the frames between them. Both
 * are bounded. Past `maxCopies` every other copy goes, and the frames that were used longest ago go.
 */
export class ReplayHistory<Frame, World> {
  private copies: WorldCopy<World>[] = [];
  private spacing = STRETCH;
  /** By their number, the latest used last. */
  private readonly stretches = new Map<number, StoredTick<Frame>[]>();
  private latest = -1;

  constructor(
    private readonly clone: (world: World) => World,
    private readonly maxCopies: number,
  ) {}

  /** Copies the world at the first tick of each `spacing` at which no callback timer is pending. */
  keepWorld(world: World, tick: number, time: number): void {
    if (!this.isNewAfter(this.copies.at(-1), tick)) return;
    try {
      this.copies.push({ world: this.clone(world), tick, time });
    } catch (error) {
      if (!(error instanceof PendingTimerError)) throw error;
    }
    while (this.copies.length > this.maxCopies) {
      this.spacing *= 2;
      this.copies = this.copies.filter((copy, at, all) => this.isNewAfter(all[at - 1], copy.tick));
    }
  }

  /** The latest copy at or before `tick`. It is the history's own, so clone it to run it. */
  copyAt(tick: number): WorldCopy<World> | undefined {
    return this.copies.findLast((copy) => copy.tick <= tick);
  }

  keepFrame(tick: number, stored: StoredTick<Frame>): void {
    // A pipeline may reuse any other object, and a step may change it, so the pipeline makes it again.
    if (!(stored.frame instanceof ActionFrame || Object.isFrozen(stored.frame))) return;
    const ticks = this.stretchOf(tick) ?? [];
    ticks[(tick - 1) % STRETCH] = stored;
    this.stretches.set(this.latest, ticks);
    if (this.stretches.size > MOST_STRETCHES)
      this.stretches.delete(this.stretches.keys().next().value!);
  }

  frameAt(tick: number): StoredTick<Frame> | undefined {
    return this.stretchOf(tick)?.[(tick - 1) % STRETCH];
  }

  forgetAfter(tick: number): void {
    this.copies = this.copies.filter((copy) => copy.tick <= tick);
    for (const [number, ticks] of this.stretches)
      ticks.splice(Math.max(tick - number * STRETCH, 0));
  }

  private isNewAfter(last: WorldCopy<World> | undefined, tick: number): boolean {
    return !last || Math.floor(tick / this.spacing) > Math.floor(last.tick / this.spacing);
  }

  private stretchOf(tick: number): StoredTick<Frame>[] | undefined {
    const number = Math.floor((tick - 1) / STRETCH);
    const ticks = this.stretches.get(number);
    if (ticks && number !== this.latest && this.stretches.delete(number))
      this.stretches.set(number, ticks);
    this.latest = number;
    return ticks;
  }
}
