import { afterBatch } from '../../core/support/batch.js';
import type { GameRun } from '../game-run.js';
import { inScope, type Watcher } from '../scope.js';
import {
  performanceSwaps,
  processSwaps,
  temporalSwaps,
  timelineSwaps,
  type TemporalApi,
} from './clocks.js';
import { dateClassSwaps, dateSwaps, intlSwaps } from './dates.js';
import { cryptoSwaps, mathSwaps } from './random.js';
import { schedulingSwaps } from './scheduling.js';
import type { Swap } from './slot.js';
import { installTimerMethods } from './timer-methods.js';

/** Caches the swaps of a global object. An engine may lack the object, and fake timers may replace it. */
function lazySwaps<Owner>(
  ownerOf: () => Owner | undefined,
  swapsOf: (owner: Owner) => Swap[],
): () => Swap[] {
  let last: Owner | undefined;
  let swaps: Swap[] = [];
  return () => {
    const owner = ownerOf();
    if (owner !== last) swaps = owner ? swapsOf(owner) : [];
    last = owner;
    return swaps;
  };
}

/** Stand-ins that stay in the place of their globals while anyone uses them. */
class SwapSet {
  private inPlace: Swap[][] = [];
  private users = 0;

  constructor(private readonly groups: (() => Swap[])[]) {}

  enter(): void {
    if (this.users++ > 0) return;
    this.inPlace = this.groups.map((group) => group());
    for (const swaps of this.inPlace) for (const swap of swaps) swap.put();
  }

  leave(): void {
    if (--this.users > 0) return;
    for (const swaps of this.inPlace) for (const swap of swaps) swap.restore();
  }
}

/** Code between two steps could tell these from the page's own: by `Math`'s last digits, or a date's `constructor`. */
let visible: SwapSet | undefined;
/** Outside a run these act as the page's own, so they may stay between the steps of a batch. */
let hidden: SwapSet | undefined;
let isHeld = false;

function release(): void {
  isHeld = false;
  hidden!.leave();
}

/** Puts the stand-ins in the place of the globals, until `swapOut` has been called as often. */
export function swapIn(): void {
  visible ??= new SwapSet([
    lazySwaps(() => Math, mathSwaps),
    lazySwaps(() => Date, dateClassSwaps),
  ]);
  hidden ??= new SwapSet([
    lazySwaps(() => globalThis, schedulingSwaps),
    lazySwaps(() => Date, dateSwaps),
    lazySwaps(() => globalThis.Intl?.DateTimeFormat, intlSwaps),
    lazySwaps(() => globalThis.crypto, cryptoSwaps),
    lazySwaps(() => globalThis.performance, performanceSwaps),
    lazySwaps(() => globalThis.process, processSwaps),
    lazySwaps(() => globalThis.document?.timeline, timelineSwaps),
    lazySwaps(() => (globalThis as { Temporal?: TemporalApi }).Temporal, temporalSwaps),
  ]);
  hidden.enter();
  visible.enter();
}

export function swapOut(): void {
  visible!.leave();
  if (!isHeld && afterBatch(release)) isHeld = true;
  else hidden!.leave();
}

/** Calls `work` with stand-ins that use the run, or report to the watcher. */
export function withStandIns<T>(
  run: GameRun | undefined,
  watcher: Watcher | undefined,
  work: () => T,
): T {
  swapIn();
  try {
    if (run?.timers.hasIssuedAny) installTimerMethods();
    return inScope(run, watcher, work);
  } finally {
    swapOut();
  }
}
