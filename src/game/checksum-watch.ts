import { checkedPartOf } from '../core/checksums/checked-part.js';
import { compareWithChecksum, isOfNothing } from '../core/checksums/comparison.js';
import { Cursor, type Checksum, type Listed } from '../core/events/recording.js';
import type { Game } from './game.js';

export const EMPTY_STATE =
  'Every checksum is of an empty state, so they prove nothing. Give tape.checksum the world that start returns and step changes.';

function inTickOrder(checksums: Listed<Checksum>): Iterable<Checksum> {
  let last = 0;
  for (const { tick } of checksums) {
    if (tick < last) return [...checksums].sort((a, b) => a.tick - b.tick);
    last = tick;
  }
  return checksums;
}

/**
 * Compares a replay's world with a recording's checksums, tick by tick. If the first that differs has
 * no kept state, it goes on to the next that has one, so as to name a field.
 */
export class ChecksumWatch<World> {
  /** The last that agreed before `bad`. */
  good: Checksum | undefined;
  /** The first that differed, or that the replay did not reach. */
  bad: Checksum | undefined;
  /** A sentence on how the states differ, where that is known. */
  detail: string | undefined;
  isEmpty = true;
  /** Whether an old checksum leaves out some of the world. */
  isPartial = false;
  private readonly waiting: Cursor<Checksum>;

  constructor(
    checksums: Listed<Checksum>,
    private readonly game: Pick<Game<World, never>, 'checksumOf'>,
  ) {
    this.waiting = new Cursor(inTickOrder(checksums));
  }

  /** The next tick that has anything to tell. */
  get nextTick(): number | undefined {
    return this.detail === undefined ? this.waiting.coming?.tick : undefined;
  }

  /** Call it for the start, and as each tick ends, since one event may make several. */
  see(tick: number, world: World): void {
    while (this.nextTick === tick) {
      const checksum = this.waiting.take();
      const comparison = compareWithChecksum(checkedPartOf(this.game, world), checksum);
      if (!comparison.agrees) {
        const { field } = comparison;
        if (field) this.detail = this.bad ? `By tick ${tick}, ${field}.` : `${field}.`;
        this.bad ??= checksum;
      } else if (!this.bad) {
        this.good = checksum;
        this.isEmpty &&= isOfNothing(checksum);
        this.isPartial ||= comparison.isPartial;
      }
      while (this.bad && this.waiting.coming && !this.waiting.coming.state) this.waiting.take();
    }
  }

  /** The replay has no more ticks. */
  end(tick: number): void {
    if (this.bad || !this.waiting.coming) return;
    this.bad = this.waiting.coming;
    this.detail = `It ended at tick ${tick}.`;
  }

  /** Where and how the replay differs. Ask only once there is a `bad`. */
  verdict(): string {
    const { good, bad } = this;
    const detail = this.detail ? ` ${this.detail}` : '';
    if (bad!.tick === 0)
      return `The replay differs at the start, before any input.${detail} Check the startup data, and that start uses nothing else.`;
    return good
      ? `The replay agrees at tick ${good.tick} and differs at tick ${bad!.tick}.${detail}`
      : `The replay differs at tick ${bad!.tick}, its first checksum.${detail}`;
  }
}
