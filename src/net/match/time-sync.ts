import type { Peer } from './peer.js';

/** A machine that is ahead skips at most one tick in this many, which is hard to see. */
const WAIT_EVERY = 6;
/** In ticks. A wait takes one off, so at 0.5 or less two machines would take turns to wait. */
const MAX_LEAD = 0.75;

/** A machine that predicts further than the others skips a tick now and then. */
export class TimeSync {
  private waitedAt = 0;

  constructor(private readonly peers: readonly Peer[]) {}

  /** Returns whether the state of this number is to run no tick. */
  shouldWait(stateNumber: number, targetTick: number): boolean {
    let [lead, count] = [0, 0];
    for (const { isGone, inputs, exchange, backAt } of this.peers) {
      if (isGone || exchange.isAnswering || exchange.isAway || targetTick <= backAt) continue;
      // Without a new packet the figures are stale.
      if (exchange.packetsSinceState > 0)
        exchange.lead += ((targetTick - inputs.last + 1 - exchange.depth) / 2 - exchange.lead) / 16;
      lead += exchange.lead;
      count++;
    }
    if (!(lead > count * MAX_LEAD) || stateNumber < this.waitedAt + WAIT_EVERY) return false;
    this.waitedAt = stateNumber;
    for (const { exchange } of this.peers) exchange.lead--;
    return true;
  }
}
