import type { Peer, Presence } from './peer.js';

/** This many packets from one peer, with no local state between them, mean that this tab may be hidden or paused. */
const PACKETS_UNTIL_ANSWERING = 15;
/** Either is proof of it: ms of answering, or packets that acknowledge those answers. */
const PROOF_MS = 250;
const PROOF_PACKETS = 8;
/** A throttled loop still gives a state now and then, which is no return. */
const RETURN_MS = 500;
/** In ticks. Answers that take longer than the first to be acknowledged are sent that far ahead, up to the second. */
const MIN_LEAD = 20;
const MAX_LEAD = 150;

/**
 * A hidden tab gets no states, but it does get messages, and answers them with input so that the others can
 * play on. A line that stalls and then delivers a burst looks the same at first, so held keys are
 * cancelled only on proof. The scheduler alone cannot give it, since a `GameClock` stops in a hidden tab.
 */
export class Absence implements Presence {
  isAnswering = false;
  isAway = false;
  /** How many ticks further than usual our input is sent. */
  lead = 0;
  private startedAt = 0;
  private answeredAt = 0;
  private lastTickOfState = 0;
  private acks = 0;
  /** For each peer, a tick of ours, and how many packets have failed to acknowledge it. */
  private readonly probes = new Map<Peer, { tick: number; packets: number }>();

  onState(now: number): void {
    this.isAnswering = false;
    if (!this.isAway || now - this.answeredAt < RETURN_MS) return;
    this.isAway = false;
    this.lead = 0;
  }

  /** Returns whether the peer's new packet is to be answered. `lastTick` is the last of our input. */
  onPacket(peer: Peer, now: number, lastTick: number): boolean {
    const { packetsSinceState, isAnswering, ackedTick } = peer.exchange;
    if (packetsSinceState <= PACKETS_UNTIL_ANSWERING || isAnswering) return false;
    this.answer(now, lastTick);
    if (ackedTick > this.lastTickOfState) this.isAway ||= ++this.acks > PROOF_PACKETS;
    const probe = this.probes.get(peer);
    if (!probe || ackedTick >= probe.tick) this.probes.set(peer, { tick: lastTick, packets: 0 });
    else if (++probe.packets > MIN_LEAD && this.isAway)
      this.lead = Math.min(Math.max(this.lead, probe.packets), MAX_LEAD);
    return true;
  }

  answer(now: number, lastTick: number): void {
    if (!this.isAnswering) {
      // Each state of a throttled loop makes a gap before the answers start again.
      if (this.isAway) this.lead = Math.max(this.lead, MIN_LEAD);
      this.isAnswering = true;
      this.startedAt = now;
      this.lastTickOfState = lastTick;
      this.acks = 0;
      this.probes.clear();
    }
    this.answeredAt = now;
    this.isAway ||= now - this.startedAt > PROOF_MS;
  }
}
