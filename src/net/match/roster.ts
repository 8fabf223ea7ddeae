import type { MatchEvent } from '../types.js';
import { HandshakeError } from '../wire/handshake.js';
import { LOG_CAPACITY, type Log } from '../wire/log.js';
import type { Peer } from './peer.js';

export interface Timeouts {
  readonly interruptAfter: number;
  readonly dropAfter: number;
  readonly connectWithin: number;
}

/** How long a `HandshakeError` is delayed, so that the other side learns of the mismatch too. */
const MISMATCH_WAIT_MS = 1000;

/** A peer that is this far behind with its acknowledgements would soon need input that the log has overwritten. */
const MAX_UNACKNOWLEDGED = 3000;

/** Tracks who is still in the match: timeouts, drops and desyncs. `Match` takes its `events` for each output. */
export class Roster {
  events: MatchEvent[] = [];
  private mismatchMs = 0;

  constructor(
    private readonly peers: readonly Peer[],
    private readonly timeouts: Timeouts,
  ) {}

  get isReady(): boolean {
    return this.peers.every((peer) => peer.isReady || peer.isGone);
  }

  disconnect(peer: Peer, now: number): void {
    if (peer.isGone) return;
    peer.isGone = true;
    // If this still reaches it, it need not wait for its timeout.
    peer.send(now, true);
  }

  /** Advances the timeouts by `ms`. It throws a `HandshakeError` once one is due. */
  checkTimeouts(ms: number, now: number, lastInput: number): void {
    const { interruptAfter, dropAfter, connectWithin } = this.timeouts;
    for (const peer of this.peers) {
      const { difference, isRemoteDone } = peer.handshake;
      if (difference) this.mismatchMs += ms;
      if (difference && (isRemoteDone || this.mismatchMs > MISMATCH_WAIT_MS))
        throw new HandshakeError(difference, peer.seats[0]);
      if (peer.isGone) continue;
      peer.silence += ms;
      if (peer.status === 'connecting' && peer.isReady) this.setStatus(peer, 'connected');
      if (peer.status === 'connected' && peer.silence > interruptAfter)
        this.setStatus(peer, 'interrupted');
      if (peer.status === 'interrupted' && peer.silence <= interruptAfter)
        this.setStatus(peer, 'resumed');
      const hasTimedOut = peer.silence > (peer.hasReceived ? dropAfter : connectWithin);
      if (hasTimedOut || lastInput - peer.ackedTick > MAX_UNACKNOWLEDGED)
        this.disconnect(peer, now);
    }
  }

  /**
   * Survivors relay a leaver's input until all have as much. Once each has named the same leavers
   * with the same last ticks as we do, none of them can learn more, and those ticks are final.
   */
  agreeOnDrops(): void {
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
  compareChecksums(own: Log<number>, every: number): void {
    for (const peer of this.peers) {
      while (peer.compared < Math.min(own.last, peer.checksums.last)) {
        const number = ++peer.compared;
        if (number <= own.last - LOG_CAPACITY || own.at(number) === peer.checksums.at(number))
          continue;
        this.events.push({ type: 'desync', seats: peer.seats, tick: number * every });
        peer.compared = Infinity;
      }
    }
  }

  private setStatus(peer: Peer, type: 'connected' | 'interrupted' | 'resumed'): void {
    peer.status = type === 'resumed' ? 'connected' : type;
    this.events.push({ type, seats: peer.seats });
  }
}
