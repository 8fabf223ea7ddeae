import { checkedPartOf } from '../src/core/checksums/checked-part.js';
import { HASH_VERSION } from '../src/core/checksums/hash-version.js';
import { keptState } from '../src/core/checksums/kept-state.js';
import { hashWorld } from '../src/core/checksums/world-hash.js';
import type { Checksum, StreamedRecording } from '../src/core/events/recording.js';
import type { Game } from '../src/game/game.js';

/** The fewest ticks between two kept states that are added. */
const SPACING = 60;
/** In characters: the kept states that are added along the way, and the one of the last tick. */
const MOST_KEPT = 2 ** 14;
const MOST_KEPT_AT_END = 2 ** 18;

/**
 * Makes new checksums for a tape as it is replayed: one for every tick, so that a difference is seen
 * however soon it goes again. Some get a kept state, so that a later difference can be named.
 */
export class ChecksumMaker<World> {
  private readonly made: Checksum[] = [];
  /** The ticks whose old checksums have a kept state. */
  private readonly kept = new Set<number>();
  /** The added states, by tick. Only every `stride`th tick gets one. */
  private readonly added = new Map<number, string>();
  private stride = SPACING;

  constructor(
    private readonly recording: StreamedRecording<unknown>,
    private readonly game: Pick<Game<World, never>, 'checksumOf'>,
  ) {
    for (const { tick, state } of recording.checksums ?? [])
      if (state !== undefined) this.kept.add(tick);
  }

  see(tick: number, time: number, world: World): void {
    const part = checkedPartOf(this.game, world);
    const checksum = this.checksumOf(tick, time, part);
    const wasKept = this.kept.has(tick);
    this.made.push(wasKept ? { ...checksum, state: keptState(part) } : checksum);
    if (!wasKept && tick % this.stride === 0) this.add(tick, keptState(part));
  }

  /** Give it the last tick again. */
  finish(tick: number, time: number, world: World): Checksum[] {
    const part = checkedPartOf(this.game, world);
    const state = keptState(part);
    const all = this.made
      .map((checksum) => {
        const added = this.added.get(checksum.tick);
        return added ? { ...checksum, state: added } : checksum;
      })
      .filter((checksum) => checksum.tick < tick);
    const isKept = state.length <= MOST_KEPT_AT_END || this.kept.has(tick);
    return [...all, { ...this.checksumOf(tick, time, part), ...(isKept && { state }) }];
  }

  private checksumOf(tick: number, time: number, part: unknown): Checksum {
    // The tick that shows the last press may come after the tape's end.
    const within = Math.min(Math.ceil(time), this.recording.duration);
    return { time: within, tick, hash: hashWorld(part), hashVersion: HASH_VERSION };
  }

  private add(tick: number, state: string): void {
    const { added } = this;
    added.set(tick, state);
    while ([...added.values()].reduce((sum, { length }) => sum + length, 0) > MOST_KEPT) {
      this.stride *= 2;
      for (const at of added.keys()) if (at === 0 || at % this.stride !== 0) added.delete(at);
    }
  }
}
