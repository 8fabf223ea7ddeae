import type { SchedulerLike } from 'rxjs';
import type { RawInput } from '../../core/events/events.js';
import { inBatch } from '../../core/support/batch.js';
import { HASH_SEED } from '../../core/support/fnv.js';
import type { Tape } from '../../tape/tape.js';
import type { Codec } from '../frames/frame-codec.js';
import type { SeatFrames } from '../frames/match-inputs.js';
import type { PackedFrame } from '../frames/packed-frame.js';
import { MatchRecorder } from '../tape/match-recorder.js';
import { awakeMs, type Timeouts } from '../match/roster.js';
import { Rules } from '../rules.js';
import { seatsOf } from '../settings.js';
import type {
  DropReason,
  EffectEvent,
  Link,
  MatchEvent,
  MatchGame,
  MatchState,
  PeerStats,
} from '../types.js';
import { randomId } from '../wire/pairing.js';
import { hasSeal, tryToRead } from '../wire/seal.js';
import { CHANNEL } from '../wire/tags.js';
import { FeedClient } from './feed-client.js';
import type { FeedEntry, FeedHeader } from './feed-format.js';
import { JoinError } from '../join-error.js';

/** In ticks behind the host. Up to the first they even out the line, up to the second two are run at a time, and beyond it they are caught up with. */
const BUFFER_TICKS = 12;
const MAX_BEHIND = 120;

export interface SpectatorSettings extends Timeouts {
  readonly codec: Codec;
  readonly link: Link;
  readonly scheduler: SchedulerLike;
  readonly tape?: Tape<RawInput>;
  readonly catchUpTicks: number;
}

/** Runs a match's feed at the pace of the game. `spectate` calls `advance` at every tick. */
export class Spectator<World, Effect> {
  isLinkClosed = false;
  isFinished = false;
  private readonly client: FeedClient;
  private rules!: Rules<World, Effect>;
  private world!: World;
  private frames: readonly PackedFrame[] = [];
  /** The seats of each machine, and of the host. */
  private machines: number[][] = [];
  private hostSeats: number[] = [];
  private recorder: MatchRecorder<World> | undefined;
  /** Stays set if the game throws, whose world is then not fit for a checksum. */
  private isInGame = true;
  private isCatchingUp = false;
  private isInterrupted = false;
  private isHostGone = false;
  private hasDesynced = false;
  private ignored = 0;
  private lastBeatAt: number;
  private readonly events: MatchEvent[] = [];
  private readonly effects: EffectEvent<Effect>[] = [];

  constructor(
    private readonly game: MatchGame<World, string, Effect>,
    private readonly settings: SpectatorSettings,
  ) {
    const { link, codec, scheduler, tape } = settings;
    // A tape needs every tick.
    this.client = new FeedClient(link, randomId(), codec, scheduler, !!game.restore && !tape);
    this.lastBeatAt = scheduler.now();
  }

  get fps(): number {
    return this.client.header?.fps ?? 60;
  }

  receive(message: Uint8Array): void {
    const isValid = tryToRead(message, (bytes) => {
      if (bytes[0] !== CHANNEL || !hasSeal(bytes, HASH_SEED)) this.client.receive(bytes);
    });
    if (!isValid) this.ignored++;
  }

  /** There is no output until the match has started. */
  advance(): MatchState<World, Effect> | undefined {
    const { client, settings } = this;
    const now = settings.scheduler.now();
    client.poll(awakeMs(this.lastBeatAt, now));
    this.lastBeatAt = now;
    const header = client.takeHeader();
    if (header) this.start(header);
    const isClosed = this.isLinkClosed || client.hasThrown;
    const limit = client.hasHeard ? settings.dropAfter : settings.connectWithin;
    const isLost = isClosed || client.silence > limit;
    if (!client.header) {
      if (isLost) throw new JoinError('host-gone');
      return undefined;
    }
    const isStalled = !inBatch(() => this.run());
    if (isStalled && isLost && !this.isFinished) this.loseHost(isClosed ? 'closed' : 'timeout');
    else if (this.isInterrupted !== client.silence > settings.interruptAfter) {
      this.isInterrupted = !this.isInterrupted;
      this.events.push({
        type: this.isInterrupted ? 'interrupted' : 'resumed',
        seats: this.hostSeats,
      });
    }
    return this.output(isStalled);
  }

  leave(): void {
    if (!this.isInGame) this.recorder?.checksum(this.world);
    this.recorder?.end();
    this.client.finish();
  }

  private start({ fps, startup, hellos, owners, hostSeat }: FeedHeader): void {
    const { tape, codec } = this.settings;
    this.machines = [...new Set(owners)].map((owner) => seatsOf(owners, owner));
    this.hostSeats = this.machines.find(([seat]) => seat === hostSeat)!;
    this.frames = this.client.state.frames;
    this.rules = new Rules(this.game, fps, { fps: () => fps });
    this.recorder = tape && new MatchRecorder(tape, codec, this.rules, startup, hellos);
    this.world = this.rules.start(startup, hellos);
    this.recorder?.checksum(this.world);
    this.isInGame = false;
    this.events.push({ type: 'connected', seats: this.hostSeats });
  }

  /** Returns whether any tick has run. */
  private run(): boolean {
    const { client } = this;
    const saved = client.takeWorld(this.rules);
    if (saved) [this.world, this.frames] = [saved.world, client.state.frames];
    const { behind, state } = client;
    if (!this.isCatchingUp) client.restartProgress();
    this.isCatchingUp = behind > (this.isCatchingUp ? BUFFER_TICKS : MAX_BEHIND);
    const pace = behind > BUFFER_TICKS ? 2 : 1;
    const count = this.isCatchingUp
      ? Math.min(behind - BUFFER_TICKS / 2, this.settings.catchUpTicks)
      : pace;
    const { tick } = state;
    while (state.tick < tick + count && !this.isFinished) {
      const entry = client.takeEntry();
      if (!entry) break;
      this.apply(entry);
    }
    return state.tick > tick;
  }

  private apply(entry: FeedEntry): void {
    const { tick } = this.client.state;
    if (entry.type === 'tick') this.step(entry.inputs, tick);
    if (entry.type === 'checksum') {
      this.recorder?.checksum(this.world);
      if (this.hasDesynced || this.rules.hash(this.world) === entry.hash) return;
      this.hasDesynced = true;
      this.events.push({ type: 'desync', seats: this.hostSeats, tick });
    }
    if (entry.type !== 'end') return;
    if (entry.isOver) this.isFinished = true;
    else this.loseHost(entry.reason);
  }

  private step(inputs: SeatFrames, tick: number): void {
    const { frames, reasons } = this.client.state;
    const before = this.frames;
    this.frames = frames;
    this.recorder?.write(frames);
    this.isInGame = true;
    this.world = this.rules.step(this.world, inputs, tick);
    this.isInGame = false;
    if (this.isCatchingUp) return;
    for (const seats of this.machines) {
      const [seat] = seats;
      if (frames[seat].isGone === before[seat].isGone) continue;
      const drop = { type: 'dropped', seats, lastTick: tick - 1, reason: reasons[seat] } as const;
      this.events.push(frames[seat].isGone ? drop : { type: 'rejoined', seats, tick });
    }
    const effects = this.game.effectsOf?.(this.world) ?? [];
    for (const type of ['started', 'confirmed'] as const)
      for (const effect of effects) this.effects.push({ type, tick, effect });
  }

  private loseHost(reason: DropReason): void {
    this.isFinished = this.isHostGone = true;
    this.events.push({
      type: 'dropped',
      seats: this.hostSeats,
      lastTick: this.client.state.tick,
      reason,
    });
  }

  private output(isStalled: boolean): MatchState<World, Effect> {
    const { client, world } = this;
    const { tick } = client.state;
    const isOver = this.isFinished && !this.isHostGone;
    const isCatchingUp = this.isCatchingUp && !isOver;
    return {
      world,
      phase: isOver ? 'over' : isCatchingUp ? 'catching-up' : 'playing',
      progress: isCatchingUp ? client.progress : 1,
      tick,
      confirmedTick: tick,
      isStalled: isStalled && !isOver,
      rollbackDepth: 0,
      events: this.events.splice(0),
      effects: this.effects.splice(0),
      peers: this.machines.map((seats) => this.statsOf(seats)),
    };
  }

  /** The figures are those of the line to the host, and are 0 for the other machines. */
  private statsOf(seats: number[]): PeerStats {
    const { client, ignored } = this;
    const status = this.frames[seats[0]].isGone ? 'dropped' : 'connected';
    if (seats !== this.hostSeats) return { seats, status, ping: 0, loss: 0, lead: 0, ignored: 0 };
    return {
      seats,
      status: this.isHostGone ? 'dropped' : this.isInterrupted ? 'interrupted' : status,
      ping: Math.round(client.ping),
      loss: 0,
      lead: client.state.tick - client.hostTick,
      ignored,
    };
  }
}
