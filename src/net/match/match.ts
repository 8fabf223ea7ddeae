import { inBatch } from '../../core/support/batch.js';
import type { LocalInput } from '../frames/local-input.js';
import { HELLO_LINE } from '../frames/mail.js';
import type { SeatFrames } from '../frames/match-inputs.js';
import type { Hellos, Rules } from '../rules.js';
import { seatsOf, type Settings } from '../settings.js';
import { MatchRecorder } from '../tape/match-recorder.js';
import type { DropReason, MatchState } from '../types.js';
import { HAS_HELLO, type Hello, type Introduction } from '../wire/handshake.js';
import { Log, LOG_CAPACITY } from '../wire/log.js';
import type { Ending } from '../wire/packet.js';
import { Absence } from './absence.js';
import { bidFarewell } from './farewell.js';
import { handshakeWith, introductionOf } from './introduce.js';
import { LocalMachine } from './local-machine.js';
import type { Machine } from './machine.js';
import { Peer, type PeerHost } from './peer.js';
import { Prediction } from './prediction.js';
import { awakeMs, Roster } from './roster.js';
import { TimeSync } from './time-sync.js';

/** How many ticks a hidden tab may leave unrun, and how many it then runs for each state. */
const MAX_BACKLOG = 1800;
const MAX_CATCH_UP = 8;
export const HELLO_EVERY = 6;

/** What spectators and rejoining add to a match. A match never imports them, so `plainRollback` does without their code. */
export interface MatchExtension {
  /** From 0 to 1 while this machine catches up with a match that is under way. */
  readonly progress: number | undefined;
  /** Somebody waits for confirmed ticks, so a hidden tab must run them. */
  readonly isWatched: boolean;
  onState(ms: number): void;
  /** Each returns whether it has dealt with the message. */
  onHello(peer: Peer, hello: Hello): boolean;
  onMessage(peer: Peer, bytes: Uint8Array): boolean;
  /** Acts on all the input that is known. Returns the tick that it has got to. */
  readInput(): number;
  onConfirm(inputs: SeatFrames, hash: number | undefined): void;
  onLeave(reason: DropReason): void;
}

export type Advance = Pick<MatchState<unknown>, 'isStalled' | 'rollbackDepth'>;

/** One machine's part in a match. It has no timers: only local states and received messages advance it. */
export class Match<World, Effect> implements PeerHost {
  delay = 0;
  targetTick = 0;
  /** The number of the latest state, from 0. */
  stateNumber = -1;
  /** Set when the match starts. */
  hellos: Hellos | undefined;
  ending: Ending | undefined;
  /** False while this machine gets its input from a feed, and takes no part itself. */
  isSeated = true;
  extension: MatchExtension | undefined;
  readonly introduction: Introduction;
  readonly local: LocalMachine;
  readonly peers: Peer[];
  /** In the same order on every machine. */
  readonly machines: Machine[];
  readonly checksums = new Log(0);
  readonly absence = new Absence();
  readonly prediction: Prediction<World, Effect>;
  readonly roster: Roster;
  private readonly timeSync: TimeSync;
  private recorder: MatchRecorder<World> | undefined;
  private lastStateAt: number;

  constructor(
    readonly rules: Rules<World, Effect>,
    readonly settings: Settings,
  ) {
    const { codec, seats, hellos } = settings;
    this.lastStateAt = this.now;
    this.introduction = introductionOf(settings);
    this.local = new LocalMachine(
      seatsOf(seats, 'local'),
      codec.rest,
      hellos,
      () => this.ackedTick,
    );
    this.machines = [...new Set(seats)].map((link) => {
      if (link === 'local') return this.local;
      const handshake = handshakeWith(link, this.introduction, settings);
      return new Peer(seatsOf(seats, link), codec.rest, link, handshake, this);
    });
    this.peers = this.machines.filter((machine) => machine instanceof Peer);
    this.roster = new Roster(this.peers, settings);
    this.timeSync = new TimeSync(this.peers);
    this.prediction = new Prediction(rules, this.machines, (tick, inputs, world) =>
      this.onConfirm(tick, inputs, world),
    );
  }

  get now(): number {
    return this.settings.scheduler.now();
  }

  get maxTick(): number {
    return this.prediction.confirmedTick + LOG_CAPACITY - 1;
  }

  /** The game is over, and no peer needs anything more to see that. */
  get isFinished(): boolean {
    const hasSeen = ({ isGone, exchange }: Peer): boolean => isGone || !!exchange.ending;
    return !!this.ending && (!this.isSeated || this.peers.every(hasSeen));
  }

  /** A game without hellos has its world from the first output on. */
  open(): void {
    const { hellos, seats } = this.settings;
    if (hellos.length === 0) this.makeWorld(seats.map(() => undefined));
  }

  start(hellos: Hellos): void {
    const { tape, codec, startup } = this.settings;
    this.hellos = hellos;
    this.recorder = tape && new MatchRecorder(tape, codec, this.rules, startup, hellos);
    if (hellos.some(Boolean) || this.settings.hellos.length > 0) this.makeWorld(hellos);
    this.recorder?.checksum(this.prediction.world);
  }

  /** Takes one local state, and runs a tick if it can. */
  advance(state: LocalInput<string>): Advance {
    const { prediction, local, now } = this;
    const tickBefore = prediction.tick;
    const elapsed = awakeMs(this.lastStateAt, now);
    this.lastStateAt = now;
    this.stateNumber++;
    this.absence.onState(now);
    local.addState(state, !!this.hellos && this.targetTick + this.delay >= local.backAt);
    this.extension?.onState(elapsed);
    if (!this.isSeated) return { isStalled: false, rollbackDepth: 0 };
    this.roster.checkTimeouts(elapsed, local.inputs.last);
    this.settle();
    // Input that was committed far ahead makes this machine look later than it is.
    const isInStep = local.inputs.last <= this.targetTick + this.delay + 1;
    const waits = isInStep && this.timeSync.shouldWait(this.stateNumber, this.targetTick);
    const isStalled = !this.ending && !waits && !this.advanceTarget();
    const rollbackDepth = this.runUntil(Math.min(this.targetTick, prediction.tick + MAX_CATCH_UP));
    for (const peer of this.peers) {
      peer.exchange.packetsSinceState = 0;
      if (peer.isReady || this.stateNumber % HELLO_EVERY === 0) this.send(peer);
    }
    return { isStalled: isStalled && prediction.tick === tickBefore, rollbackDepth };
  }

  disconnect(peer: Peer, reason: DropReason): void {
    if (this.isSeated) this.roster.disconnect(peer, reason);
    else peer.handshake.forget();
  }

  /** The tape gets a last checksum, or after a crash the predicted input that led to it. */
  leave(hasCrashed: boolean): void {
    const reason = hasCrashed ? 'crashed' : 'left';
    for (const { inputs } of hasCrashed ? this.prediction.unconfirmed : [])
      this.recorder?.write(inputs);
    if (!hasCrashed && this.settings.checksumEvery)
      this.recorder?.checksum(this.prediction.confirmedWorld);
    this.recorder?.end();
    this.extension?.onLeave(reason);
    if (!this.isSeated) return;
    if (this.hellos && !this.ending && !hasCrashed) this.local.flush();
    for (const peer of this.peers) bidFarewell(peer, reason, this.settings.scheduler);
  }

  /** Raises `targetTick` by one, if the prediction window allows. Returns whether it did. */
  advanceTarget(): boolean {
    const { window } = this.settings;
    if (!this.roster.isReady || this.ending || !(this.hellos ?? this.tryToStart())) return false;
    // In lockstep everyone waits for the coming tick's input, so it has to be sent first.
    if (window === 0 && this.local.inputs.last <= this.targetTick) this.commit(this.targetTick + 1);
    for (const peer of this.peers) if (this.targetTick >= peer.knownUntil + window) return false;
    this.commit(++this.targetTick);
    this.extension?.readInput();
    return true;
  }

  /** Keeps a hidden tab level with a peer. */
  follow({ inputs, exchange }: Peer): void {
    const { meter, ending, packetsSinceState } = exchange;
    const inFlight = Math.max(Math.ceil((meter.ping * this.settings.fps) / 2000), 1);
    const tick = Math.max(inputs.last - this.delay + inFlight, ending?.tick ?? 1);
    this.advanceWhileAway(tick, packetsSinceState % 4 === 0);
  }

  /** Advances towards that tick without a state, as a hidden tab must, and tells the peers if it has. */
  advanceWhileAway(tick: number, mustSend: boolean): void {
    const { prediction, peers, targetTick: before } = this;
    this.settle();
    const last = Math.min(tick, before + MAX_CATCH_UP);
    while (this.targetTick < last) if (!this.advanceTarget()) break;
    const isAwaited = this.extension?.isWatched || peers.some(({ exchange }) => exchange.ending);
    const due = this.targetTick - (isAwaited ? 0 : MAX_BACKLOG);
    if (isAwaited || due > prediction.tick) this.runUntil(due);
    if (mustSend || this.targetTick > before) for (const peer of peers) this.send(peer);
  }

  /** Sets `ending` if the game is over in a confirmed tick. */
  noteEnding(): void {
    const { isOver, tick, confirmedTick, world, effects } = this.prediction;
    const { checksumEvery } = this.settings;
    if (this.ending || !isOver || confirmedTick < tick) return;
    effects.withdrawRest();
    this.ending = { tick, hash: checksumEvery && this.rules.hash(world) };
    if (checksumEvery) this.recorder?.checksum(world);
  }

  private get ackedTick(): number {
    const acks = this.peers.map(({ isGone, exchange }) => (isGone ? Infinity : exchange.ackedTick));
    return Math.min(this.local.inputs.last, ...acks);
  }

  private makeWorld(hellos: Hellos): void {
    this.prediction.startAt(0, this.rules.start(this.settings.startup, hellos));
  }

  /** A hello is part of a seat's first tick, so survivors agree on it as on any input. */
  private tryToStart(): boolean {
    const mayHaveHello = ({ isGone, handshake }: Peer): boolean =>
      isGone || (handshake.remote!.flags & HAS_HELLO) > 0;
    if (this.settings.hellos.length > 0 || this.peers.some(mayHaveHello)) {
      this.commit(1);
      if (this.prediction.knownUntil < 1) return false;
    }
    const hellos: (string | undefined)[] = [];
    for (const machine of this.machines)
      for (const [index, { mail }] of machine.framesAt(1).entries())
        hellos[machine.seats[index]] = mail?.find(HELLO_LINE);
    this.start(hellos);
    return true;
  }

  /** Commits the input that is due when that tick runs. */
  private commit(tick: number): void {
    const { local, delay, absence } = this;
    if (!absence.isAnswering) return local.commit(tick + delay);
    while (local.inputs.last < tick + delay + absence.lead)
      local.commit(local.inputs.last + 1, absence.isAway);
  }

  private send(peer: Peer): void {
    if (peer.isGone) return;
    if (peer.isReady) peer.sendPacket(this.now);
    else peer.post(peer.handshake.hello());
  }

  /** Closes the input of the machines that have gone, as far as the survivors agree. */
  private settle(): void {
    for (const peer of this.peers) {
      if (peer.hasThrown) this.roster.disconnect(peer, 'closed');
      peer.hasThrown = false;
    }
    if (this.ending) return this.roster.tellDropsAtEnd(this.ending);
    while (this.roster.agreeOnDrops(this.extension?.readInput() ?? Infinity));
  }

  private runUntil(tick: number): number {
    const { prediction, roster } = this;
    if (!this.hellos) return 0;
    this.extension?.readInput();
    const depth = inBatch(() => prediction.rollBack());
    prediction.runUntil(tick);
    this.noteEnding();
    roster.compareChecksums(this.checksums, this.settings.checksumEvery);
    roster.compareEndings(this.ending, prediction.confirmedTick);
    return depth;
  }

  private onConfirm(tick: number, inputs: SeatFrames, world: World): void {
    const { checksumEvery } = this.settings;
    const hash = tick % checksumEvery === 0 ? this.rules.hash(world) : undefined;
    this.recorder?.write(inputs);
    this.extension?.onConfirm(inputs, hash);
    if (hash === undefined) return;
    this.checksums.jumpTo(tick / checksumEvery, hash);
    this.recorder?.checksum(world);
  }
}
