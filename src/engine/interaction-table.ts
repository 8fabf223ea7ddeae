import type { Interactions } from './options.js';

/** A game may call `addState` with a new closure again and again, so only the latest are kept. */
const MOST_KEPT = 1000;

/** What a tape says of a state's `through`: its number in the table, or `true` on an old tape. */
export type Variant = number | true;

export interface InteractionSource {
  get(state: string, variant: Variant): Interactions | undefined;
}

/**
 * Each `through` that a state's name has had, numbered from 0. Code cannot be on a tape, so the
 * tape holds the number, and a replay never runs one `through` in place of another.
 */
export class InteractionTable implements InteractionSource {
  private readonly byState = new Map<string, { count: number; kept: Map<number, Interactions> }>();

  add(state: string, through: Interactions): number {
    const entry = this.byState.get(state) ?? { count: 0, kept: new Map<number, Interactions>() };
    this.byState.set(state, entry);
    for (const [variant, known] of entry.kept) if (known === through) return variant;
    entry.kept.delete(entry.count - MOST_KEPT);
    entry.kept.set(entry.count, through);
    return entry.count++;
  }

  get(state: string, variant: Variant): Interactions | undefined {
    const entry = this.byState.get(state);
    return entry?.kept.get(variant === true ? entry.count - 1 : variant);
  }
}

interface Offers {
  readonly waiting: Interactions[];
  readonly used: Map<Variant, Interactions | undefined>;
}

/**
 * The interactions of one playback. A replayed handler calls `addState` just before the tape defines
 * that state, so what it passes is the right code, even for a tape of an earlier visit.
 */
export class PlaybackInteractions implements InteractionSource {
  private readonly offers = new Map<string, Offers>();

  constructor(private readonly table: InteractionSource) {}

  offer(state: string, through: Interactions): void {
    const { waiting, used } = this.entryOf(state);
    if (![...waiting, ...used.values()].includes(through)) waiting.push(through);
  }

  get(state: string, variant: Variant): Interactions | undefined {
    const { waiting, used } = this.entryOf(state);
    if (!used.has(variant) || (variant === true && waiting.length > 0))
      used.set(variant, waiting.shift() ?? this.table.get(state, variant));
    return used.get(variant);
  }

  private entryOf(state: string): Offers {
    if (!this.offers.has(state)) this.offers.set(state, { waiting: [], used: new Map() });
    return this.offers.get(state)!;
  }
}
