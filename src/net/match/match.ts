import { msOfTick } from '../../core/frames/tick-time.js';
import { inBatch } from '../../core/support/batch.js';
import type { RawInput } from '../../core/events/events.js';
import { checkedPartOf } from '../../core/checksums/checked-part.js';
import { hashWorld } from '../../core/checksums/world-hash.js';
import type { RunTerms } from '../../core/support/run-terms.js';
import type { Game } from '../../game/game.js';
import { runStart, runStep } from '../../game/runner.js';
import type { Tape } from '../../tape/tape.js';
import type { Codec } from '../frames/frame-codec.js';
import type { MatchInputs, SeatFrames } from '../frames/match-inputs.js';
import { MatchRecorder } from '../match-tape.js';
import type { Link, LocalInput, MatchState, PeerStats, RollbackOptions } from '../types.js';
import { Handshake } from '../wire/handshake.js';
import { Log, LOG_CAPACITY } from '../wire/log.js';
import { LocalMachine } from './local-machine.js';
import { Peer, type PeerHost } from './peer.js';
import { Prediction } from './prediction.js';
import { Roster } from './roster.js';

/** This many packets from one peer, with no local state between them, mean that this tab is hidden or paused. */
const PACKETS_UNTIL_AWAY = 15;
/** How many ticks a hidden tab may leave unrun, and how many it then runs for each state. */
const MAX_BACKLOG = 1800;
const MAX_CATCH_UP = 8;
/** A machine that is ahead skips at most one tick in this many, which is hard to see. */
const WAIT_EVERY = 6;
/** In ticks. A wait takes one off, so at 0.5 or less two machines would take turns to wait. */
const MAX_LEAD = 0.75;
const HELLO_EVERY = 6;
const STATS_EVERY = 15;
/** A longer gap between two states means that this machine slept, and does not count towards a peer's timeout. */
const MAX_GAP_MS = 250;

export type Settings = Required<Omit<RollbackOptions, 'codec' | 'delay' | 'tape'>> & {
  readonly codec: Codec;
  readonly tape?: Tape<RawInput>;
};

/** One machine's part in a match. It has no timers: only local states and received messages advance it. */
export class Match<World, Effect> implements PeerHost {
  delay = 0;
  targetTick = 0;
  isAway = false;
  readonly local: LocalMachine;
  readonly peers: Peer[];
  readonly checksums = new Log(0);
  private readonly prediction: Prediction<World, Effect>;
  private readonly roster: Roster;
  private readonly recorder: MatchRecorder | undefined;
  private stats: readonly PeerStats[] = [];
  private stateCount = 0;
  private waitedAt = 0;
  private lastStateAt: number;

  constructor(
    private readonly game: Game<World, MatchInputs, Effect>,
    terms: RunTerms,
    private readonly settings: Settings,
  ) {
    const { codec, seats, startup, fps, checksumEvery, tape } = settings;
    const seatsOf = (owner: unknown): number[] =>
      seats.flatMap((each, seat) => (each === owner ? seat : []));
    const termsFor = (from: unknown, to: unknown): string[] => {
      const owners = [from, to, ...seats].map((owner) => seats.indexOf(owner as Link));
      return [codec.signature, fps, startup, owners, checksumEvery].map(String);
    };
    this.lastStateAt = this.now;
    this.local = new LocalMachine(seatsOf('local'), codec.rest);
    this.peers = [...new Set(seats)].flatMap((link) => {
      if (link === 'local') return [];
      const handshake = new Handshake(termsFor('local', link), termsFor(link, 'local'));
      return new Peer(seatsOf(link), codec.rest, link, handshake, this);
    });
    this.roster = new Roster(this.peers, settings);
    this.prediction = new Prediction(
      game,
      this.start(terms),
      [this.local, ...this.peers],
      (world, inputs, tick) => runStep(game, world, inputs, tick, msOfTick(tick, fps), terms),
      (tick, inputs, world) => this.onConfirm(tick, inputs, world),
    );
    this.recorder = tape && new MatchRecorder(tape, codec, fps);
    tape?.checksum(0, checkedPartOf(this.game, this.prediction.world));
  }

  get maxTick(): number {
    return this.prediction.confirmedTick + LOG_CAPACITY - 1;
  }

  /** Takes one local state, and runs a tick if it can. */
  advance(state: LocalInput<string>): MatchState<World, Effect> {
    const { prediction, roster, peers, now } = this;
    const tickBefore = prediction.tick;
    this.isAway = false;
    this.local.addState(state);
    const elapsed = Math.min(Math.max(now - this.lastStateAt, 0), MAX_GAP_MS);
    roster.checkTimeouts(elapsed, now, this.local.inputs.last);
    roster.agreeOnDrops();
    this.lastStateAt = now;
    const isStalled = !this.waitForTimeSync() && !this.advanceTarget();
    const rollbackDepth = this.runUntil(Math.min(this.targetTick, tickBefore + MAX_CATCH_UP));
    for (const peer of peers) {
      peer.packetsSinceState = 0;
      if (!peer.isGone && (peer.isReady || this.stateCount % HELLO_EVERY === 0)) peer.send(now);
    }
    const { events } = roster;
    const { world, tick, confirmedTick, effects } = prediction;
    const hasNewIgnored = (): boolean =>
      peers.some(({ ignored }, at) => ignored !== this.stats[at].ignored);
    if (this.stateCount++ % STATS_EVERY === 0 || events.length > 0 || hasNewIgnored())
      this.stats = peers.map((peer) => peer.stats);
    return {
      world,
      tick,
      confirmedTick,
      isStalled: isStalled && tick === tickBefore,
      rollbackDepth,
      events: events.splice(0),
      effects: effects.events.splice(0),
      peers: this.stats,
    };
  }

  receive(peer: Peer, bytes: Uint8Array): void {
    if (peer.isGone) return;
    const before = peer.packetsSinceState;
    for (const leaver of peer.receive(bytes, this.now)) this.disconnect(leaver);
    if (peer.packetsSinceState > Math.max(before, PACKETS_UNTIL_AWAY) && !peer.isAway)
      this.advanceWhileAway(peer);
  }

  disconnect(peer: Peer): void {
    this.roster.disconnect(peer, this.now);
  }

  /** After a crash, the tape also gets the predicted input that led to it. */
  leave(hasCrashed: boolean): void {
    for (const { inputs } of hasCrashed ? this.prediction.unconfirmed : [])
      this.recorder?.write(inputs);
    this.recorder?.end();
    this.sendGoodbye();
  }

  private start(terms: RunTerms): World {
    try {
      return runStart(this.game, this.settings.startup, terms);
    } catch (error) {
      // The others would wait for `connectWithin`.
      this.sendGoodbye();
      throw error;
    }
  }

  private sendGoodbye(): void {
    // Nobody acknowledges a goodbye, so it is sent three times.
    for (const peer of this.peers)
      for (let sent = 0; sent < 3 && !peer.isGone; sent++) peer.send(this.now, true);
  }

  private get now(): number {
    return this.settings.scheduler.now();
  }

  /** A machine that predicts further than the others skips a tick now and then. Returns whether to skip this one. */
  private waitForTimeSync(): boolean {
    let [lead, count] = [0, 0];
    for (const peer of this.peers) {
      if (peer.isGone || peer.isAway || !this.targetTick) continue;
      // Without a new packet the figures are stale.
      if (peer.packetsSinceState > 0)
        peer.lead += ((this.targetTick - peer.inputs.last + 1 - peer.depth) / 2 - peer.lead) / 16;
      lead += peer.lead;
      count++;
    }
    if (!(lead > count * MAX_LEAD) || this.stateCount < this.waitedAt + WAIT_EVERY) return false;
    this.waitedAt = this.stateCount;
    for (const peer of this.peers) peer.lead--;
    return true;
  }

  /** Raises `targetTick` by one, if the prediction window allows. Returns whether it did. */
  private advanceTarget(): boolean {
    const { local, delay, isAway } = this;
    const { window } = this.settings;
    if (!this.roster.isReady) return false;
    // In lockstep everyone waits for the coming tick's input, so it has to be sent first.
    if (window === 0 && local.inputs.last <= this.targetTick)
      local.commit(this.targetTick + 1 + delay, isAway);
    for (const peer of this.peers) if (this.targetTick >= peer.knownUntil + window) return false;
    local.commit(++this.targetTick + delay, isAway);
    return true;
  }

  /** A hidden tab gets no states, but it does get messages. It answers them with input, so that the others can play on. */
  private advanceWhileAway(peer: Peer): void {
    const before = this.targetTick;
    const goal =
      peer.inputs.last - this.delay + Math.ceil((peer.meter.ping * this.settings.fps) / 2000);
    this.isAway = true;
    this.roster.agreeOnDrops();
    const last = Math.min(Math.max(goal, peer.inputs.last - this.delay + 1), before + MAX_CATCH_UP);
    while (this.targetTick < last) if (!this.advanceTarget()) break;
    if (this.targetTick - MAX_BACKLOG > this.prediction.tick)
      this.runUntil(this.targetTick - MAX_BACKLOG);
    if (this.targetTick > before || peer.packetsSinceState % 4 === 0)
      for (const other of this.peers) if (!other.isGone) other.send(this.now);
  }

  private runUntil(tick: number): number {
    const depth = inBatch(() => this.prediction.rollBack());
    while (this.prediction.tick < tick) this.prediction.run();
    this.roster.compareChecksums(this.checksums, this.settings.checksumEvery);
    return depth;
  }

  private onConfirm(tick: number, inputs: SeatFrames, world: World): void {
    this.recorder?.write(inputs);
    if (tick % this.settings.checksumEvery !== 0) return;
    const part = checkedPartOf(this.game, world);
    this.checksums.push(hashWorld(part));
    this.settings.tape?.checksum(tick, part);
  }
}
