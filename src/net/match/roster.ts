import type { MatchEvent } from '../types.js';
import { HandshakeError } from '../wire/handshake.js';
import { REMEMBERED, type Log } from '../wire/log.js';
import type { Peer } from './peer.js';

// Who is still in the match.

export interface Patience {
  readonly interruptAfter: number;
  readonly dropAfter: number;
  readonly connectWithin: number;
}

/** How long a refusal waits for the other side to hear of it too. */
const REFUSAL_MS = 1000;

/** A peer that is this far behind with its acknowledgements would soon need input that has been forgotten. */
const MOST_UNACKNOWLEDGED = 3000;

export class Roster {
  events: MatchEvent[] = [];
  private refusingFor = 0;

  constructor(
    private readonly peers: readonly Peer[],
    private readonly patience: Patience,
  ) {}

  get isAssembled(): boolean {
    return this.peers.every((peer) => peer.isReady || peer.isGone);
  }

  giveUp(peer: Peer, now: number): void {
    if (peer.isGone) return;
    peer.isGone = true;
    // If it can still hear us, it need not wait for the silence.
    peer.send(now, true);
  }

  /** Lets `ms` pass. It throws a `HandshakeError` once one is due. */
  watch(ms: number, now: number, lastInput: number): void {
    const { interruptAfter, dropAfter, connectWithin } = this.patience;
    for (const peer of this.peers) {
      const { difference, isDoneThere } = peer.handshake;
      if (difference && (isDoneThere || (this.refusingFor += ms) > REFUSAL_MS))
        throw new HandshakeError(difference, peer.seats[0]);
      if (peer.isGone) continue;
      peer.silence += ms;
      if (peer.status === 'connecting' && peer.isReady) this.tell(peer, 'connected');
      if (peer.status === 'connected' && peer.silence > interruptAfter)
        this.tell(peer, 'interrupted');
      if (peer.status === 'interrupted' && peer.silence <= interruptAfter)
        this.tell(peer, 'resumed');
      if (
        peer.silence > (peer.hasBeenHeard ? dropAfter : connectWithin) ||
        lastInput - peer.acknowledged > MOST_UNACKNOWLEDGED
      )
        this.giveUp(peer, now);
    }
  }

  /**
   * Survivors pass on a leaver's input until all have as much. Once each has named the same leavers
   * with the same last ticks as we do, none of them can learn more, and those ticks are final.
   */
  settle(): void {
    if (!this.peers.some((peer) => peer.isGone && peer.status !== 'dropped')) return;
    const leavers = this.peers.filter((peer) => peer.isGone);
    const agrees = (peer: Peer): boolean =>
      peer.isGone || leavers.every((leaver) => peer.leavers.get(leaver) === leaver.inputs.last);
    if (!this.peers.every(agrees)) return;
    for (const leaver of leavers.filter(({ status }) => status !== 'dropped')) {
      leaver.close();
      leaver.status = 'dropped';
      this.events.push({ type: 'dropped', seats: leaver.seats, lastTick: leaver.inputs.last });
    }
  }

  /** `every` is the number of ticks between two checksums. */
  compare(own: Log<number>, every: number): void {
    for (const peer of this.peers) {
      while (peer.compared < Math.min(own.last, peer.checksums.last)) {
        const number = ++peer.compared;
        if (number <= own.last - REMEMBERED || own.at(number) === peer.checksums.at(number))
          continue;
        this.events.push({ type: 'desync', seats: peer.seats, tick: number * every });
        peer.compared = Infinity;
      }
    }
  }

  private tell(peer: Peer, type: 'connected' | 'interrupted' | 'resumed'): void {
    peer.status = type === 'resumed' ? 'connected' : type;
    this.events.push({ type, seats: peer.seats });
  }
}
