import type { DropReason, MatchEvent, PeerStats } from '../types.js';
import { CRASHED, HandshakeError, LEAVING, SETTLED, type Hello } from '../wire/handshake.js';
import { LOG_CAPACITY, type Log } from '../wire/log.js';
import type { Ending } from '../wire/packet.js';
import { Exchange } from './exchange.js';
import type { Peer } from './peer.js';

export interface Timeouts {
  readonly interruptAfter: number;
  readonly dropAfter: number;
  readonly connectWithin: number;
}

/** The time between two ticks that counts towards a peer's timeout. Over 250 ms, this machine has slept. */
export const awakeMs = (before: number, now: number): number =>
  Math.min(Math.max(now - before, 0), 250);

/** How long a `HandshakeError` is delayed, so that the other side learns of the mismatch too. */
const MISMATCH_WAIT_MS = 1000;
/** A peer that is this far behind with its acknowledgements would soon need input that the log has overwritten. */
const MAX_UNACKNOWLEDGED = 3000;
/** A hidden tab's timers may run only once a second, and its link may depend on them. */
const INTERRUPT_AWAY_AFTER = 2500;
/** This many hellos of a new subscription, with no packet of the old one between them, mean that the page has been reloaded. */
const HELLOS_UNTIL_RELOADED = 8;

/** Tracks who is in the match: arrivals, timeouts, drops and desyncs. `Match` takes its `events` for each output. */
export class Roster {
  events: MatchEvent[] = [];
  private mismatchMs = 0;
  private waitedMs = 0;
  /** A peer has been replaced before its input reached us. A third that has gone may have played with that input. */
  private hasReplaced = false;

  constructor(
    private readonly peers: readonly Peer[],
    private readonly timeouts: Timeouts,
  ) {}

  get isReady(): boolean {
    return this.peers.every((peer) => peer.isReady || peer.isGone);
  }

  /** Some machine that is waited for has sent no input yet. */
  get isWaiting(): boolean {
    return this.peers.some((peer) => !peer.hasPlayed && !peer.isGone);
  }

  onHello(peer: Peer, hello: Hello): void {
    const { handshake, exchange } = peer;
    const isKnown = hello.id === handshake.remote?.id;
    if (!isKnown && peer.hasPlayed) {
      peer.ignored++;
      if (++exchange.strangers >= HELLOS_UNTIL_RELOADED) this.disconnect(peer, 'closed');
    } else if (hello.flags & CRASHED) {
      if (isKnown || !handshake.remote) this.disconnect(peer, 'crashed');
    } else if (hello.flags & LEAVING) {
      if (isKnown) this.disconnect(peer, 'left');
    } else {
      const wasMet = peer.status !== 'connecting';
      if (handshake.receive(hello)) {
        peer.exchange = new Exchange();
        this.hasReplaced ||= wasMet;
      }
      const isAccepted = hello.id === handshake.remote?.id;
      if (!peer.hasPlayed) peer.exchange.silence = 0;
      if (hello.terms && !(isAccepted && hello.flags & SETTLED)) peer.post(handshake.hello());
    }
  }

  /** Before a peer has played, the match goes back to waiting for it if it has only left, or if nobody else is there. */
  disconnect(peer: Peer, reason: DropReason): void {
    if (peer.isGone || peer.handshake.difference) return;
    const isLast = this.peers.every((other) => other === peer || other.isGone);
    const isAwaited = this.timeouts.connectWithin === Infinity && (isLast || reason === 'left');
    if (peer.hasPlayed || !isAwaited) return this.markGone(peer, reason);
    if (peer.status !== 'dropped' && (peer.status !== 'connecting' || reason !== 'left'))
      this.tellDropped(peer, reason);
    peer.handshake.forget();
  }

  /** Starts the agreement on its last tick. Its own goodbye, if another has heard one, is the better reason. */
  markGone(peer: Peer, reason: DropReason): void {
    if (!peer.isGone || (reason === 'left' && !peer.afterDrop)) peer.reason = reason;
    if (peer.isGone) return;
    peer.isGone = true;
    if (peer.isReady && reason !== 'excluded') peer.sendExclusion();
  }

  /** Advances the timeouts by `ms`. It throws a `HandshakeError` once one is due. */
  checkTimeouts(ms: number, lastInput: number): void {
    const { interruptAfter, dropAfter, connectWithin } = this.timeouts;
    const isLate = this.waitedMs <= interruptAfter && (this.waitedMs += ms) > interruptAfter;
    for (const peer of this.peers) {
      if (peer.isGone) continue;
      const { exchange, seats } = peer;
      const { difference, isSettled } = peer.handshake;
      if (difference) this.mismatchMs += ms;
      if (difference && (isSettled || this.mismatchMs > MISMATCH_WAIT_MS))
        throw new HandshakeError(difference, seats[0]);
      exchange.silence += ms;
      this.updateStatus(peer);
      if (isLate && peer.status === 'connecting') this.events.push({ type: 'waiting', seats });
      const hasTimedOut = peer.hasPlayed
        ? exchange.silence > dropAfter || lastInput - exchange.ackedTick > MAX_UNACKNOWLEDGED
        : exchange.silence > connectWithin;
      if (hasTimedOut) this.markGone(peer, 'timeout');
    }
  }

  /**
   * Survivors relay a leaver's input until all have as much. Once each has named the same leavers
   * with the same last ticks as we do, none of them can learn more, and those ticks are final.
   * It closes those whose input ends by `untilTick`, and returns whether there were any.
   */
  agreeOnDrops(untilTick: number): boolean {
    if (!this.peers.some((peer) => peer.isGone && !peer.afterDrop)) return false;
    const leavers = this.peers.filter((peer) => peer.isGone && !peer.afterDrop);
    const agrees = ({ isGone, exchange }: Peer): boolean =>
      isGone || leavers.every((leaver) => exchange.leavers.get(leaver) === leaver.inputs.last);
    if (!this.peers.every(agrees)) return false;
    const due = leavers.filter(({ inputs }) => inputs.last <= untilTick);
    for (const leaver of due) {
      leaver.close();
      // After its last tick, a goodbye is no news.
      if (leaver.exchange.ending && leaver.exchange.comparableUntil >= 0) leaver.status = 'dropped';
      else this.tellDropped(leaver, leaver.reason);
      for (const { isGone, exchange } of this.peers)
        if (isGone)
          exchange.comparableUntil = Math.min(exchange.comparableUntil, leaver.inputs.last);
    }
    return due.length > 0;
  }

  /** Once the game is over there is nothing to agree on, but a peer that goes without having seen that may end otherwise. */
  tellDropsAtEnd({ tick }: Ending): void {
    for (const peer of this.peers) {
      const { isGone, afterDrop, status, reason, exchange, inputs } = peer;
      if (isGone && !afterDrop && status !== 'dropped' && reason !== 'left' && !exchange.ending)
        this.tellDropped(peer, reason, Math.min(inputs.last, tick));
    }
  }

  /** `every` is the number of ticks between two checksums. */
  compareChecksums(own: Log<number>, every: number): void {
    for (const peer of this.peers) {
      const { exchange } = peer;
      while (exchange.compared < Math.min(own.last, exchange.checksums.last)) {
        const number = ++exchange.compared;
        if (number > own.last - LOG_CAPACITY && own.at(number) !== exchange.checksums.at(number))
          this.tellDesync(peer, number * every);
      }
    }
  }

  /** A machine whose game has ended where ours has not will send no more input, and is dropped. */
  compareEndings(own: Ending | undefined, confirmedTick: number): void {
    for (const peer of this.peers) {
      const { ending } = peer.exchange;
      if (
        !ending ||
        (own ? own.tick === ending.tick && own.hash === ending.hash : confirmedTick < ending.tick)
      )
        continue;
      this.tellDesync(peer, Math.min(ending.tick, confirmedTick));
      if (!own) this.markGone(peer, 'left');
    }
  }

  tellDesync({ seats, exchange, isGone }: Peer, tick: number): void {
    if (tick > exchange.comparableUntil || (this.hasReplaced && isGone && !exchange.ending)) return;
    exchange.comparableUntil = -1;
    this.events.push({ type: 'desync', seats, tick });
  }

  tellDropped(peer: Peer, reason: DropReason, lastTick = peer.inputs.last): void {
    peer.status = 'dropped';
    this.events.push({ type: 'dropped', seats: peer.seats, lastTick, reason });
  }

  private updateStatus(peer: Peer): void {
    const { status: before, seats, exchange } = peer;
    if (!peer.isReady || before === 'rejoining') return;
    const { interruptAfter } = this.timeouts;
    const limit = exchange.isAway ? Math.max(interruptAfter, INTERRUPT_AWAY_AFTER) : interruptAfter;
    const isNew = before === 'connecting' || before === 'dropped';
    let status: PeerStats['status'] = 'connected';
    if (!isNew && exchange.silence > limit) status = 'interrupted';
    else if (!isNew && exchange.isAway) status = 'away';
    if (status === before) return;
    peer.status = status;
    this.events.push({ type: status === 'connected' && !isNew ? 'resumed' : status, seats });
  }
}
