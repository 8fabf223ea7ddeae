import { PendingTimerError } from '../../src/core/support/run-terms.js';
import { freeWorld } from '../../src/game/runner.js';
import type { Waypoint } from './route.js';
import type { Explored } from './types.js';

const BUDGET_BYTES = 64 * 2 ** 20;
const [FEWEST, MOST] = [8, 20_000];
/** A world with `free` has memory that cannot be measured from here. */
const MOST_WITH_FREE = 256;
/** A world may grow, so it is measured again after this many copies. */
const MEASURED_EVERY = 200;

/** Roughly what V8 spends on a world. It reads no getter. */
function bytesOf(world: unknown): number {
  const seen = new Set<object>();
  const pending = [world];
  let bytes = 0;
  while (pending.length > 0) {
    const value = pending.pop();
    bytes += typeof value === 'string' ? 16 + value.length : 16;
    if (typeof value !== 'object' || value === null || seen.has(value)) continue;
    seen.add(value);
    bytes += 48;
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) bytes += value.byteLength;
    else if (Array.isArray(value) || value instanceof Map || value instanceof Set)
      for (const item of value) pending.push(item);
    else
      for (const field of Object.values(Object.getOwnPropertyDescriptors(value)))
        pending.push(field.value);
  }
  return bytes;
}

/** Copies of the world at waypoints, in an LRU cache. A waypoint without one is reached from an earlier one. */
export class Copies<World> {
  /** With the most recently used last. */
  private readonly worlds = new Map<Waypoint, World>();
  private limit = MOST;
  private made = 0;

  constructor(
    private readonly game: Explored<World>,
    private readonly maxCopies: number | undefined,
  ) {}

  /** The last waypoint on the way to this one that has a copy. */
  nearest(waypoint: Waypoint): Waypoint | undefined {
    let at = this.worlds.size > 0 ? waypoint : undefined;
    while (at && !this.worlds.has(at)) at = at.leg.start;
    return at;
  }

  /** A world that the caller may step, and must free. */
  take(waypoint: Waypoint): World {
    const world = this.worlds.get(waypoint)!;
    this.worlds.delete(waypoint);
    this.worlds.set(waypoint, world);
    return this.cloneOf(world);
  }

  keep(waypoint: Waypoint, world: World): void {
    if (!this.game.clone || this.worlds.has(waypoint)) return;
    try {
      this.worlds.set(waypoint, this.cloneOf(world));
    } catch (error) {
      if (error instanceof PendingTimerError) return;
      throw error;
    }
    if (this.made++ % Math.min(MEASURED_EVERY, this.limit) === 0)
      this.limit = this.maxCopies ?? this.limitFor(world);
    this.dropDownTo(this.limit);
  }

  dropDownTo(count: number): void {
    if (this.worlds.size <= count) return;
    // Taking a Map's first key again and again rescans the deleted ones, so many go at once.
    const target = Math.ceil(count * 0.9);
    for (const [waypoint, world] of this.worlds) {
      if (this.worlds.size <= target) return;
      this.worlds.delete(waypoint);
      freeWorld(this.game, world);
    }
  }

  private cloneOf(world: World): World {
    const copy = this.game.clone!(world);
    if (copy !== undefined || world === undefined) return copy;
    throw new TypeError("The game's clone returned undefined. Return the copy.");
  }

  private limitFor(world: World): number {
    const fitting = Math.floor(BUDGET_BYTES / bytesOf(world));
    return Math.max(Math.min(fitting, this.game.free ? MOST_WITH_FREE : MOST), FEWEST);
  }
}
