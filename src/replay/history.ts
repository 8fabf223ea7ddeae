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

  keepWorld(world: World, tick: number, time: number): void {
    if (tick !== this.copies.length * this.spacing) return;
    if (this.copies.push({ world: this.clone(world), tick, time }) <= this.maxCopies) return;
    this.copies = this.copies.filter((_, index) => index % 2 === 0);
    this.spacing *= 2;
  }

  /** The latest copy at or before `tick`. It is the history's own, so clone it to run it. */
  copyAt(tick: number): WorldCopy<World> {
    return this.copies[Math.min(Math.floor(tick / this.spacing), this.copies.length - 1)];
  }

  keepFrame(tick: number, stored: StoredTick<Frame>): void {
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

  private stretchOf(tick: number): StoredTick<Frame>[] | undefined {
    const number = Math.floor((tick - 1) / STRETCH);
    const ticks = this.stretches.get(number);
    if (ticks && number !== this.latest && this.stretches.delete(number))
      this.stretches.set(number, ticks);
    this.latest = number;
    return ticks;
  }
}
