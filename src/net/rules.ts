import { checkedPartOf } from '../core/checksums/checked-part.js';
import { hashWorld } from '../core/checksums/world-hash.js';
import { msOfTick } from '../core/frames/tick-time.js';
import type { RunTerms } from '../core/support/run-terms.js';
import { runStart, runStep } from '../game/runner.js';
import type { MatchInputs } from './frames/match-inputs.js';
import type { MatchGame } from './types.js';

/** The JSON of each seat's hello. */
export type Hellos = readonly (string | undefined)[];

/** A game under the terms of one match, as players, spectators and `syncTest` all run it. */
export class Rules<World, Effect = unknown> {
  constructor(
    readonly game: MatchGame<World, string, Effect>,
    readonly fps: number,
    readonly terms: RunTerms,
  ) {}

  /** Every machine's `start` gets copies, so its own hello is no different from the others'. */
  start(startup: Uint8Array, hellos: Hellos): World {
    const copies = hellos.map((json): unknown => json && JSON.parse(json));
    return runStart(this.game, startup, this.terms, copies);
  }

  step(world: World, inputs: MatchInputs, tick: number): World {
    return runStep(this.game, world, inputs, tick, msOfTick(tick, this.fps), this.terms);
  }

  hash(world: World): number {
    return hashWorld(checkedPartOf(this.game, world));
  }
}
