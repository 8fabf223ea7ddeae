import { checkedPartOf } from '../src/core/checksums/checked-part.js';
import { HASH_VERSION } from '../src/core/checksums/hash-version.js';
import { keptState } from '../src/core/checksums/kept-state.js';
import { hashWorld } from '../src/core/checksums/world-hash.js';
import type { Checksum, StreamedRecording } from '../src/core/events/recording.js';
import type { Game } from '../src/game/game.js';

/** The ticks between two checksums, where the tape does not say. */
const SPACING = 60;
/** In characters: the kept states that are added along the way, and the one of the last tick. */
const MOST_KEPT = 2 ** 14;
const MOST_KEPT_AT_END = 2 ** 18;

/**
 * Makes new checksums for a tape as it is replayed: at the ticks of its old ones, once a second after
 * those, and at its end. Some get a kept state, so that a later difference can be named.
 */
export class ChecksumMaker<World> {
  private readonly made: Checksum[] = [];
  /** By tick, whether the old checksum has a kept state. */
  private readonly old = new Map<number, boolean>();
  private readonly lastOldTick: number;
  /** The added states, by their checksum's index. Only every `stride`th checksum gets one. */
  private readonly added = new Map<number, string>();
  private stride = 1;

  constructor(
    private readonly recording: StreamedRecording<unknown>,
    private readonly game: Pick<Game<World, never>, 'checksumOf'>,
  ) {
    let last = -1;
    for (const { tick, state } of recording.checksums ?? []) {
      this.old.set(tick, state !== undefined || !!this.old.get(tick));
      last = Math.max(last, tick);
    }
    this.lastOldTick = last;
  }

  see(tick: number, time: number, world: World): void {
    if (!this.old.has(tick) && (tick < this.lastOldTick || tick % SPACING !== 0)) return;
    const part = checkedPartOf(this.game, world);
    const index = this.made.length;
    const checksum = this.checksumOf(tick, time, part);
    this.made.push(this.old.get(tick) ? { ...checksum, state: keptState(part) } : checksum);
    if (!this.old.get(tick) && (index + 1) % this.stride === 0) this.add(index, keptState(part));
  }

  /** Give it the last tick again. */
  finish(tick: number, time: number, world: World): Checksum[] {
    const part = checkedPartOf(this.game, world);
    const state = keptState(part);
    const all = this.made
      .map((checksum, index) => {
        const added = this.added.get(index);
        return added ? { ...checksum, state: added } : checksum;
      })
      .filter((checksum) => checksum.tick < tick);
    const isKept = state.length <= MOST_KEPT_AT_END || this.old.get(tick);
    return [...all, { ...this.checksumOf(tick, time, part), ...(isKept && { state }) }];
  }

  private checksumOf(tick: number, time: number, part: unknown): Checksum {
    // The tick that shows the last press may come after the tape's end.
    const within = Math.min(Math.ceil(time), this.recording.duration);
    return { time: within, tick, hash: hashWorld(part), hashVersion: HASH_VERSION };
  }

  private add(index: number, state: string): void {
    const { added } = this;
    added.set(index, state);
    while ([...added.values()].reduce((sum, { length }) => sum + length, 0) > MOST_KEPT) {
      this.stride *= 2;
      for (const at of added.keys()) if ((at + 1) % this.stride !== 0) added.delete(at);
    }
  }
}
