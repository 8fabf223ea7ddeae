import { JoinError } from '../join-error.js';
import type { Match } from '../match/match.js';
import type { Peer } from '../match/peer.js';
import {
  CRASHED,
  LEAVING,
  SEAT_TAKEN,
  SETTLED,
  TOO_LATE,
  UNDER_WAY,
  type Hello,
} from '../wire/handshake.js';
import { MAX_SEATS } from '../settings.js';

/** In states. */
const CALL_EVERY = 30;

interface Seat {
  /** Who may take it again. Empty if nobody has had it yet. */
  identity: string;
  /** The subscription that played in it last, which can never come back. */
  playedId: number;
  /** While it is held: the last tick of its input, and the tick at which a returning machine was last heard. */
  lastTick?: number;
  heardAtTick: number;
  isExpired: boolean;
}

/** Holds the seats of dropped machines, and answers whoever turns up on their links. */
export class HeldSeats<World> {
  private readonly seats = new Map<Peer, Seat>();

  constructor(private readonly match: Match<World, unknown>) {
    for (const peer of match.peers)
      this.seats.set(peer, { identity: '', playedId: 0, heardAtTick: -Infinity, isExpired: false });
  }

  /** For each first seat of a machine. */
  get identities(): string[] {
    const { local, introduction } = this.match;
    const identities = Object.assign([] as string[], { [local.seats[0]]: introduction.identity });
    for (const peer of this.seats.keys()) identities[peer.seats[0]] = this.seatOf(peer).identity;
    return identities;
  }

  /** For a seat that was dropped before this machine came back. */
  learn(peer: Peer, identity: string, lastTick: number): void {
    Object.assign(this.seats.get(peer)!, { identity, lastTick });
  }

  /** Whether the subscription on that link may be admitted. */
  isReturning(peer: Peer): boolean {
    const { playedId, isExpired } = this.seatOf(peer);
    return !!peer.afterDrop && !isExpired && peer.handshake.remote?.id !== playedId;
  }

  isExpired(peer: Peer): boolean {
    return this.seatOf(peer).isExpired;
  }

  onState(): void {
    const { prediction, settings, roster, stateNumber, ending } = this.match;
    const ticksOf = (ms: number): number => (ms * settings.fps) / 1000;
    const tick = prediction.confirmedTick;
    for (const peer of this.seats.keys()) {
      const seat = this.seatOf(peer);
      if (seat.lastTick === undefined || seat.isExpired || ending) continue;
      if (stateNumber % CALL_EVERY === 0)
        peer.post(peer.handshake.hello(UNDER_WAY | SETTLED, this.rank));
      if (tick < seat.heardAtTick + ticksOf(settings.dropAfter)) continue;
      peer.status = 'dropped';
      seat.isExpired = tick > seat.lastTick + ticksOf(settings.rejoinWithin);
      if (seat.isExpired) roster.events.push({ type: 'expired', seats: peer.seats });
    }
  }

  /** For a hello on the link of a closed machine. It throws if this machine is the one that has been left behind. */
  onHello(peer: Peer, hello: Hello): void {
    const { handshake } = peer;
    const { ending, prediction, roster } = this.match;
    const seat = this.seatOf(peer);
    const answer = (flags: number): void =>
      peer.post(handshake.hello(UNDER_WAY | flags, this.rank, hello.challenge));
    if (ending || hello.flags & (LEAVING | CRASHED)) return;
    const isOther = !!seat.identity && hello.identity !== seat.identity;
    const isMismatch = !!handshake.differenceOf(hello);
    if (hello.flags & UNDER_WAY) {
      const isOutranked =
        !isOther && !isMismatch && !seat.isExpired && hello.rank > (this.rank || Infinity);
      if (isOutranked) throw new JoinError('left-behind');
    } else if (hello.id === seat.playedId) {
      // It is late, from before the drop.
    } else if (isMismatch) answer(SETTLED);
    else if (isOther || seat.isExpired) answer(SETTLED | (isOther ? SEAT_TAKEN : TOO_LATE));
    else {
      if (handshake.receive(hello) || hello.id === handshake.remote?.id) {
        seat.heardAtTick = prediction.confirmedTick;
        if (peer.status !== 'rejoining')
          roster.events.push({ type: 'rejoining', seats: peer.seats });
        peer.status = 'rejoining';
      }
      if (!(hello.flags & SETTLED)) answer(0);
    }
  }

  /**
   * More machines outrank fewer. Then one that was told of its own drop, as after a sleep, gives way, and
   * then the lowest seat decides. It is 0 while a drop is being agreed on.
   */
  private get rank(): number {
    const { machines } = this.match;
    const present = machines.filter(({ afterDrop }) => !afterDrop);
    const wasExcluded = machines.some(
      ({ afterDrop, reason }) => afterDrop && reason === 'excluded',
    );
    if (present.some(({ isGone }) => isGone)) return 0;
    return (2 * present.length + +!wasExcluded) * MAX_SEATS - present[0].seats[0];
  }

  /** Brings the seat up to date with its peer. */
  private seatOf(peer: Peer): Seat {
    const seat = this.seats.get(peer)!;
    const { remote } = peer.handshake;
    if (peer.afterDrop && seat.lastTick !== undefined) return seat;
    if (remote && peer.hasPlayed) seat.identity = remote.identity;
    seat.playedId = peer.exchange.hasTakenPart ? (remote?.id ?? 0) : 0;
    seat.lastTick = peer.afterDrop && peer.inputs.last;
    seat.heardAtTick = -Infinity;
    seat.isExpired = false;
    return seat;
  }
}
