import { catchError, EMPTY, type Observable } from 'rxjs';
import { check } from '../../core/support/check.js';
import type { Stage } from '../../streams/stage.js';
import { Archive } from '../feed/archive.js';
import { FeedState } from '../feed/feed-format.js';
import { readRequest } from '../feed/feed-packets.js';
import { FeedServer } from '../feed/feed-server.js';
import { Feeds } from '../feed/feeds.js';
import type { SeatFrames } from '../frames/match-inputs.js';
import { JoinError } from '../join-error.js';
import type { Match, MatchExtension } from '../match/match.js';
import type { Peer } from '../match/peer.js';
import { isLink } from '../settings.js';
import type { DropReason, Link } from '../types.js';
import {
  HandshakeError,
  LEAVING,
  SEAT_TAKEN,
  TOO_LATE,
  UNDER_WAY,
  type Hello,
} from '../wire/handshake.js';
import { messagesOf } from '../wire/link-io.js';
import { tryToRead } from '../wire/seal.js';
import { FEED_REPLY } from '../wire/tags.js';
import { Admissions } from './admissions.js';
import { Comeback } from './comeback.js';
import { HeldSeats } from './held-seats.js';

/** This many messages of a returning machine, with no local state between them, mean that this tab is hidden. */
const MESSAGES_UNTIL_ANSWERING = 8;

/** Extends a match with those who come after its start: spectators, returning peers, and this machine when it returns. */
export class Visitors<World> implements MatchExtension {
  private readonly archive: Archive;
  private readonly server: FeedServer<World>;
  private readonly admissions: Admissions<World>;
  private readonly heldSeats: HeldSeats<World>;
  private comeback: Comeback<World> | undefined;
  private messagesSinceState = 0;

  constructor(
    private readonly match: Match<World, unknown>,
    private readonly catchUpTicks: number,
  ) {
    const { codec, seats } = match.settings;
    this.archive = new Archive(new FeedState(codec.rest, seats.length));
    this.admissions = new Admissions(match);
    this.heldSeats = new HeldSeats(match);
    const feeds = new Feeds(match, this.archive, () => this.heldSeats.identities);
    this.server = new FeedServer(match, this.archive, feeds);
  }

  get progress(): number | undefined {
    const { isSeated, targetTick, delay, local } = this.match;
    if (!isSeated) return this.comeback!.client.progress;
    return targetTick + delay + 1 < local.backAt ? 1 : undefined;
  }

  get isWatched(): boolean {
    return this.server.isWatched;
  }

  serve(spectators: Observable<Link>, stage: Stage<unknown>): void {
    stage.follow(spectators.pipe(catchError(() => EMPTY)), (link) => {
      check(isLink(link), 'rollback: each of spectators', 'a link', link);
      const answer = (bytes: Uint8Array): void => {
        if (this.match.isSeated) this.answer(link, bytes, false);
      };
      stage.listen(
        messagesOf(link),
        (message) => tryToRead(message, answer),
        () => this.server.remove(link),
      );
    });
  }

  onState(ms: number): void {
    const { match } = this;
    this.messagesSinceState = 0;
    if (!match.settings.rejoinWithin) return;
    if (match.isSeated && !this.comeback) this.comeBackIfDropped();
    if (!match.isSeated) {
      if (!this.comeback!.onState(ms)) this.comeback = undefined;
      return;
    }
    if (this.comeback) this.settleIn();
    this.heldSeats.onState();
  }

  onHello(peer: Peer, hello: Hello): boolean {
    const { match } = this;
    const { handshake } = peer;
    if (!match.settings.rejoinWithin) return false;
    if (match.isSeated && peer.hasPlayed) {
      if (peer.afterDrop) this.heldSeats.onHello(peer, hello);
      else if (peer.isGone) this.advanceIfHidden();
      return false;
    }
    if (hello.flags & UNDER_WAY && handshake.isAnswered(hello)) {
      const difference = handshake.differenceOf(hello);
      if (difference) throw new HandshakeError(difference, peer.seats[0]);
      if (hello.flags & (SEAT_TAKEN | TOO_LATE))
        throw new JoinError(hello.flags & SEAT_TAKEN ? 'seat-taken' : 'too-late');
    }
    if (match.isSeated) {
      // A seat that was dropped before anybody took it is held too.
      if (peer.afterDrop && match.hellos) this.heldSeats.onHello(peer, hello);
      return false;
    }
    this.comeback!.onHello(peer, hello);
    return true;
  }

  onMessage(peer: Peer, bytes: Uint8Array): boolean {
    if (!this.match.settings.rejoinWithin) return false;
    if (bytes[0] !== FEED_REPLY) this.answer(peer.link, bytes, peer);
    else if (!this.comeback) return false;
    else if (!this.match.isSeated && peer === this.comeback.host)
      this.comeback.client.receive(bytes);
    return true;
  }

  readInput(): number {
    return this.match.settings.rejoinWithin ? this.admissions.read() : Infinity;
  }

  onConfirm(inputs: SeatFrames, hash: number | undefined): void {
    const { archive, match } = this;
    const { admitted } = this.admissions;
    const { frames: before, reasons } = archive.state;
    const tick = archive.state.tick + 1;
    for (const machine of match.machines) {
      const { seats } = machine;
      const [wasGone, isGone] = [before[seats[0]].isGone, inputs[seats[0]].isGone];
      if (isGone && !wasGone) for (const seat of seats) reasons[seat] = machine.reason;
      if (!wasGone || isGone || !match.isSeated) continue;
      match.roster.events.push({ type: 'rejoined', seats, tick });
      const peer = match.peers.find((each) => each === machine);
      if (peer?.status === 'rejoining' && !peer.afterDrop) peer.status = 'connected';
    }
    archive.add({ type: 'tick', inputs });
    if (hash !== undefined) archive.add({ type: 'checksum', hash });
    if (admitted.has(tick)) archive.add({ type: 'admission', id: admitted.get(tick)! });
    admitted.delete(tick);
  }

  onLeave(reason: DropReason): void {
    this.end(reason);
    this.server.leave();
    if (this.match.isSeated) return;
    this.comeback!.client.finish();
    // They may have admitted it already.
    for (const peer of this.match.peers) peer.post(peer.handshake.hello(LEAVING));
  }

  private end(reason: DropReason): void {
    const { ending, settings } = this.match;
    if (this.archive.hasEnded) return;
    if (ending && settings.checksumEvery) this.archive.add({ type: 'checksum', hash: ending.hash });
    this.archive.add({ type: 'end', isOver: !!ending, reason });
  }

  private answer(link: Link, bytes: Uint8Array, peer: Peer | false): void {
    const { match, server, heldSeats } = this;
    const request = readRequest(bytes);
    if (match.ending) this.end('left');
    if (!peer) return server.answer(link, request, false);
    if (!match.isSeated || request.readerId !== peer.handshake.remote?.id) return;
    if (heldSeats.isExpired(peer)) return server.refuse(link, request, 'too-late');
    if (request.reached && heldSeats.isReturning(peer))
      this.admissions.propose(peer, request.reached);
    server.answer(link, request, true);
    this.advanceIfHidden();
  }

  /** A hidden tab that is left alone has only a returning machine's messages to go on by. */
  private advanceIfHidden(): void {
    const { match } = this;
    if (++this.messagesSinceState <= MESSAGES_UNTIL_ANSWERING) return;
    match.absence.answer(match.now, match.local.inputs.last);
    match.advanceWhileAway(match.targetTick + 1, false);
  }

  /** A peer that has not played with this machine, and says that its match is under way, has dropped an earlier subscription. */
  private comeBackIfDropped(): void {
    const { match, archive, admissions, heldSeats } = this;
    const host = match.peers.find(({ handshake, hasPlayed }) => handshake.isUnderWay && !hasPlayed);
    if (!host) return;
    if (match.local.inputs.last > 0) throw new JoinError('left-behind');
    this.comeback = new Comeback(
      match,
      { archive, admissions, heldSeats },
      host,
      this.catchUpTicks,
    );
  }

  /** Just after its admission this machine is behind by the lag of the feed, and jumps to where the others are. */
  private settleIn(): void {
    const { match } = this;
    const { peers, local, settings } = match;
    const heard = peers.filter(
      ({ exchange }) => exchange.meter.newest > 0 || exchange.packetsSinceState > 0,
    );
    if (heard.length === 0 && peers.every(({ isGone }) => isGone)) throw new JoinError('host-gone');
    for (const { exchange } of heard) {
      const theirTick =
        exchange.ackedTick + exchange.depth + (exchange.meter.ping * settings.fps) / 2000;
      const last = Math.min(theirTick, local.backAt - match.delay - 1) - 1;
      while (match.targetTick < last) if (!match.advanceTarget()) break;
    }
    if (heard.length > 0 && match.targetTick >= local.backAt) this.comeback = undefined;
  }
}
