import { inBatch } from '../../core/support/batch.js';
import type { Archive } from '../feed/archive.js';
import { FeedClient } from '../feed/feed-client.js';
import type { FeedEntry } from '../feed/feed-format.js';
import { JoinError } from '../join-error.js';
import type { PackedFrame } from '../frames/packed-frame.js';
import { HELLO_EVERY, type Match } from '../match/match.js';
import type { Peer } from '../match/peer.js';
import { CRASHED, HandshakeError, LEAVING, SETTLED, type Hello } from '../wire/handshake.js';
import { connectAt, reopen, ticksUntilBack, type Admissions } from './admissions.js';
import type { HeldSeats } from './held-seats.js';

/** It asks for its seats once it is this few ticks behind. */
const NEARLY_THERE = 30;

export interface ComebackParts<World> {
  readonly archive: Archive;
  readonly admissions: Admissions<World>;
  readonly heldSeats: HeldSeats<World>;
}

/** This machine's way back into a match. It runs the feed of one peer, its host, up to the tick of its own admission. */
export class Comeback<World> {
  readonly client: FeedClient;

  constructor(
    private readonly match: Match<World, unknown>,
    private readonly parts: ComebackParts<World>,
    readonly host: Peer,
    private readonly catchUpTicks: number,
  ) {
    const { codec, scheduler, tape } = match.settings;
    // A tape needs every tick.
    const canRestore = !!match.rules.game.restore && !tape;
    this.client = new FeedClient(host.link, match.introduction.id, codec, scheduler, canRestore);
    match.isSeated = false;
    for (const peer of match.peers) {
      peer.isGone = false;
      peer.afterDrop = undefined;
    }
  }

  /** Returns false if the host has gone before it sent anything. The match then waits as if it had never been met. */
  onState(ms: number): boolean {
    const { match, client } = this;
    const { peers, stateNumber, settings, prediction } = match;
    const { tick } = prediction;
    if (stateNumber % HELLO_EVERY === 0)
      for (const peer of peers) peer.post(peer.handshake.hello());
    inBatch(() => this.runSlice());
    prediction.effects.events.length = 0;
    if (match.isSeated || match.ending) client.finish();
    else if (prediction.tick > tick || (!client.hasThrown && client.silence <= settings.dropAfter))
      client.poll(ms, client.behind < NEARLY_THERE ? this.reached : 0);
    else if (client.header) throw new JoinError('host-gone');
    else return this.giveUp();
    return true;
  }

  /** Meets the other machines. The host's next subscription must wait, since the last may still be serving the feed. */
  onHello(peer: Peer, hello: Hello): void {
    const { handshake } = peer;
    const isNextHost = peer === this.host && hello.id !== handshake.remote?.id;
    if (hello.flags & (LEAVING | CRASHED) || isNextHost || handshake.differenceOf(hello)) return;
    handshake.receive(hello);
    if (!(hello.flags & SETTLED)) peer.post(handshake.hello());
  }

  private giveUp(): false {
    this.match.isSeated = true;
    for (const { handshake } of this.match.peers) if (handshake.isUnderWay) handshake.forget();
    return false;
  }

  private get reached(): number {
    const { peers, local } = this.match;
    const machines = [local, ...peers.filter(({ handshake }) => handshake.isUnderWay)];
    return machines.reduce((bits, { seats }) => bits | (1 << seats[0]), 0);
  }

  private runSlice(): void {
    const { match, client } = this;
    const header = client.takeHeader();
    if (header?.owners.length !== (header && match.settings.seats.length))
      throw new HandshakeError('seats', this.host.seats[0]);
    if (header) match.start(header.hellos);
    const saved = client.takeWorld(match.rules);
    if (saved) {
      match.prediction.startAt(client.state.tick, saved.world);
      this.parts.archive.state.copy(client.state);
      this.parts.archive.isFromStart = false;
      this.log(client.state.frames);
    }
    const lastTick = match.prediction.tick + this.catchUpTicks;
    while (match.prediction.tick < lastTick && !match.isSeated && !match.ending) {
      const entry = client.takeEntry();
      if (!entry) break;
      this.apply(entry);
    }
  }

  private apply(entry: FeedEntry): void {
    const { match, client } = this;
    const { prediction } = match;
    if (entry.type === 'tick') {
      if (prediction.isOver) throw new JoinError('desync');
      this.log(entry.inputs);
      prediction.runUntil(client.state.tick);
    } else if (entry.type === 'checksum') {
      if (match.rules.hash(prediction.world) !== entry.hash) throw new JoinError('desync');
    } else if (entry.type === 'admission') {
      if (entry.id === match.introduction.id) this.takeSeats(client.state.tick);
    } else {
      match.noteEnding();
      if (!match.ending) throw new JoinError(entry.isOver ? 'desync' : 'host-gone');
    }
  }

  private log(frames: readonly PackedFrame[]): void {
    const { tick, reasons } = this.client.state;
    for (const machine of this.match.machines) {
      machine.inputs.jumpTo(
        tick,
        machine.seats.map((seat) => frames[seat]),
      );
      machine.reason = reasons[machine.seats[0]];
    }
  }

  /** From here on, the peers' packets take the place of the feed. */
  private takeSeats(tick: number): void {
    const { match } = this;
    const { state, header } = this.client;
    const backAt = tick + ticksUntilBack(match.settings.fps);
    match.local.close();
    reopen(match.local, backAt);
    for (const peer of match.peers) {
      const [seat] = peer.seats;
      peer.inputs.unfinished = peer.seats.map((each) => state.unfinished[each]);
      peer.isGone = state.frames[seat].isGone;
      peer.status = 'connecting';
      if (!peer.isGone) continue;
      peer.close();
      peer.isReported = false;
      match.roster.tellDropped(peer, state.reasons[seat], state.lastTicks[seat]);
      this.parts.heldSeats.learn(peer, header!.identities[seat], state.lastTicks[seat]);
    }
    for (const peer of match.peers) if (!peer.isGone) connectAt(match, peer, tick, backAt - 1);
    this.parts.admissions.startAt(tick);
    match.targetTick = tick;
    match.isSeated = true;
  }
}
