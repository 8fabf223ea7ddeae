import { Frame as ActionFrame } from '../core/frames/action-state.js';
import { PendingTimerError } from '../core/support/run-terms.js';

/** Ticks between two copies of the world, and in one chunk of stored frames. */
export const CHUNK_TICKS = 600;
/** Half an hour at 60 ticks a second. */
const MAX_CHUNKS = 180;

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
 * are bounded. Past `maxCopies` every other copy is dropped. Chunks of frames are an LRU cache.
 */
export class ReplayHistory<Frame, World> {
  private copies: WorldCopy<World>[] = [];
  private spacing = CHUNK_TICKS;
  /** By chunk number, with the most recently used last. */
  private readonly chunks = new Map<number, StoredTick<Frame>[]>();
  private latest = -1;

  constructor(
    private readonly clone: (world: World) => World,
    private readonly free: (world: World) => void,
    private readonly maxCopies: number,
  ) {}

  /** Copies the world at the first tick of each `spacing` at which no callback timer is pending. */
  saveWorld(world: World, tick: number, time: number): void {
    if (!this.isInLaterInterval(this.copies.at(-1), tick)) return;
    try {
      this.copies.push({ world: this.clone(world), tick, time });
    } catch (error) {
      if (!(error instanceof PendingTimerError)) throw error;
    }
    while (this.copies.length > this.maxCopies) {
      this.spacing *= 2;
      this.keepCopies((copy, at) => this.isInLaterInterval(this.copies[at - 1], copy.tick));
    }
  }

  /** The latest copy at or before `tick`. It is the history's own, so clone it to run it. */
  copyAt(tick: number): WorldCopy<World> | undefined {
    return this.copies.findLast((copy) => copy.tick <= tick);
  }

  saveFrame(tick: number, stored: StoredTick<Frame>): void {
    // A pipeline may reuse any other object, and a step may change it, so it cannot be cached.
    if (!(stored.frame instanceof ActionFrame || Object.isFrozen(stored.frame))) return;
    const ticks = this.chunkOf(tick) ?? [];
    ticks[(tick - 1) % CHUNK_TICKS] = stored;
    this.chunks.set(this.latest, ticks);
    if (this.chunks.size > MAX_CHUNKS) this.chunks.delete(this.chunks.keys().next().value!);
  }

  frameAt(tick: number): StoredTick<Frame> | undefined {
    return this.chunkOf(tick)?.[(tick - 1) % CHUNK_TICKS];
  }

  forgetAfter(tick: number): void {
    this.keepCopies((copy) => copy.tick <= tick);
    for (const [number, ticks] of this.chunks)
      ticks.splice(Math.max(tick - number * CHUNK_TICKS, 0));
  }

  /** Frees the copies that fail the test. */
  keepCopies(test: (copy: WorldCopy<World>, at: number) => boolean): void {
    this.copies = this.copies.filter((copy, at) => {
      if (test(copy, at)) return true;
      this.free(copy.world);
      return false;
    });
  }

  private isInLaterInterval(last: WorldCopy<World> | undefined, tick: number): boolean {
    return !last || Math.floor(tick / this.spacing) > Math.floor(last.tick / this.spacing);
  }

  private chunkOf(tick: number): StoredTick<Frame>[] | undefined {
    const number = Math.floor((tick - 1) / CHUNK_TICKS);
    const ticks = this.chunks.get(number);
    if (ticks && number !== this.latest && this.chunks.delete(number))
      this.chunks.set(number, ticks);
    this.latest = number;
    return ticks;
  }
}
