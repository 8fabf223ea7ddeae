import { checkedPartOf } from '../../src/core/checksums/checked-part.js';
import { hashWorld } from '../../src/core/checksums/world-hash.js';
import type { Chance } from './chance.js';
import type { Explored } from './types.js';

/** The two ticks of a stay in one place at which the world is compared. */
const [FIRST_LOOK, SECOND_LOOK] = [4, 6];
/** The share of plays that go on in any case, since a long press also changes nothing for a while. */
const LEAST_PATIENT = 0.02;

/**
 * Tells a world that has stopped for good, as after a game over, from a player who stands still.
 * It learns that from how often a world that had stopped went on to another place.
 */
export class DeadEnds<World> {
  private stops = 0;
  private recoveries = 0;
  private ticksInPlace = 0;
  private hash: number | undefined = undefined;
  private isStopped = false;
  private canHash = true;

  constructor(
    private readonly game: Explored<World>,
    private readonly chance: Chance,
  ) {}

  noteReturn(): void {
    this.ticksInPlace = 0;
    this.isStopped = false;
  }

  noteMove(): void {
    if (this.isStopped) this.recoveries++;
    this.noteReturn();
  }

  /** Call it at each tick that stays in its place. Returns whether the play should end. */
  isDeadEnd(world: World): boolean {
    const ticks = ++this.ticksInPlace;
    if (ticks !== FIRST_LOOK && ticks !== SECOND_LOOK) return false;
    const patience = Math.max((10 * (this.recoveries + 1)) / (this.stops + 1), LEAST_PATIENT);
    if (ticks === FIRST_LOOK) {
      // Where stops are mostly harmless, a few samples will do.
      this.hash = patience < 1 || this.chance.is(0.1) ? this.hashOf(world) : undefined;
      return false;
    }
    if (this.hash === undefined || this.hash !== this.hashOf(world)) return false;
    if (!this.chance.is(patience)) return true;
    this.stops++;
    this.isStopped = true;
    return false;
  }

  private hashOf(world: World): number | undefined {
    try {
      return this.canHash ? hashWorld(checkedPartOf(this.game, world)) : undefined;
    } catch {
      // A world that a checksum refuses is still searched.
      this.canHash = false;
      return undefined;
    }
  }
}
