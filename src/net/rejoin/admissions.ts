import { ADMISSION_LINE } from '../frames/mail.js';
import { Exchange } from '../match/exchange.js';
import type { Machine } from '../match/machine.js';
import type { Match } from '../match/match.js';
import type { Peer } from '../match/peer.js';

// The machine that feeds a returning one puts its admission in its own input. Everyone finds it in the
// same tick, and judges it by the same facts, so there is nothing more to agree on.

/** A machine's input counts again this many ticks after its admission, which is time for the news to reach it. */
export const ticksUntilBack = (fps: number): number => Math.min(Math.max(Math.ceil(fps), 16), 240);

/** Fills a closed machine's log up to the tick before `backAt`, and opens it again. */
export function reopen(machine: Machine, backAt: number): void {
  const { inputs, afterDrop } = machine;
  inputs.push(afterDrop![0]);
  while (inputs.last < backAt - 1) inputs.push(afterDrop![1]);
  machine.afterDrop = undefined;
  machine.isGone = false;
  machine.backAt = backAt;
}

/**
 * Starts the packets between a machine that was admitted in `tick` and a peer. They are sealed with who
 * was playing then, so that two machines that came to differ on that never hear each other.
 */
export function connectAt<World>(
  match: Match<World, unknown>,
  peer: Peer,
  tick: number,
  ackedTick: number,
): void {
  const { checksumEvery } = match.settings;
  const present = match.machines.map((machine) => +!machine.framesAt(tick)[0].isGone);
  peer.exchange = new Exchange(ackedTick, checksumEvery && Math.floor(tick / checksumEvery));
  peer.handshake.salt(`${tick} ${present.join()}`);
  peer.isReported = true;
}

/** Reads everyone's input, tick by tick as it becomes known, and lets the admitted machines back in. */
export class Admissions<World> {
  /** The last tick that has been read. No leaver is closed before its last tick has been. */
  tick = 0;
  /** The id that was admitted in each tick that has yet to be confirmed. */
  readonly admitted = new Map<number, number>();
  /** One machine comes back at a time, so the next never finds a seat half open. */
  private freeAt = 0;
  private isProposing = false;

  constructor(private readonly match: Match<World, unknown>) {}

  /** For a machine that has itself been admitted in that tick. */
  startAt(tick: number): void {
    this.tick = tick;
    this.freeAt = tick + ticksUntilBack(this.match.settings.fps);
  }

  /** `reached` has a bit for each machine that has dropped the returning one and has met it again. */
  propose(peer: Peer, reached: number): void {
    const { peers, local, ending } = this.match;
    const isReady = ({ afterDrop, isGone, seats }: Peer): boolean =>
      !!afterDrop || (!isGone && (reached & (1 << seats[0])) > 0);
    if (this.isProposing || ending || this.tick < this.freeAt || !peers.every(isReady)) return;
    this.isProposing = true;
    local.outbox.add(
      ADMISSION_LINE + JSON.stringify([peer.seats[0], peer.handshake.remote!.id]),
      0,
    );
  }

  read(): number {
    const { machines, prediction, local } = this.match;
    while (this.tick < prediction.knownUntil) {
      this.tick++;
      for (const machine of machines) {
        const json = machine.framesAt(this.tick)[0].mail?.find(ADMISSION_LINE);
        if (!json) continue;
        if (machine === local) this.isProposing = false;
        this.admit(JSON.parse(json));
      }
    }
    return this.tick;
  }

  private admit(data: unknown): void {
    const { match, tick } = this;
    const [seat, id] = Array.isArray(data) ? (data as number[]) : [];
    const peer = match.peers.find(({ seats }) => seats[0] === seat);
    if (!peer?.afterDrop || tick < this.freeAt || id !== id >>> 0) return;
    this.freeAt = tick + ticksUntilBack(match.settings.fps);
    this.admitted.set(tick, id);
    reopen(peer, this.freeAt);
    connectAt(match, peer, tick, tick);
    peer.status = 'rejoining';
    for (const other of match.peers) other.exchange.leavers.delete(peer);
    peer.exchange.hasTakenPart = peer.handshake.remote?.id === id;
    if (!peer.exchange.hasTakenPart) match.roster.markGone(peer, 'closed');
  }
}
