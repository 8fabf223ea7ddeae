import type { Bytes } from '../../core/events/recording.js';
import { BitWriter, checkData, type BitReader } from '../frames/bits.js';
import type { PackedFrame } from '../frames/packed-frame.js';
import type { DropReason, Link, PeerStats } from '../types.js';
import type { Handshake } from '../wire/handshake.js';
import { LOG_CAPACITY, type Log } from '../wire/log.js';
import {
  readChecksums,
  readFrames,
  readReason,
  writeChecksums,
  writeFrames,
  writeReason,
  type Ending,
  type Frames,
  type LogSlice,
} from '../wire/packet.js';
import { sealed, unsealed } from '../wire/seal.js';
import { EXCLUSION } from '../wire/tags.js';
import { Exchange } from './exchange.js';
import { Machine } from './machine.js';
import { trySend } from '../wire/link-io.js';

/** What a peer needs of the match that it is in. */
export interface PeerHost {
  readonly local: Machine;
  readonly peers: readonly Peer[];
  readonly checksums: Log<number>;
  /** The last tick that the input logs have room for. */
  readonly maxTick: number;
  /** The tick that the match has reached. During a catch-up, the world is behind it. */
  readonly targetTick: number;
  readonly absence: Presence;
  readonly ending: Ending | undefined;
}

export interface Presence {
  /** It sends only in answer to packets, and so must not be answered in that way itself. */
  readonly isAnswering: boolean;
  /** Its tab is known to be hidden or paused. */
  readonly isAway: boolean;
}

/** A machine that a packet says is gone. */
export interface Departure {
  readonly peer: Peer;
  readonly reason: DropReason;
}

interface Report extends Departure {
  readonly last: number;
  readonly relayed: LogSlice<Frames> | undefined;
}

const ECHO_EVERY = 8;

/** A remote machine, and the packets to and from it. Whatever it has not acknowledged is sent again in each. */
export class Peer extends Machine {
  status: PeerStats['status'] = 'connecting';
  exchange = new Exchange();
  ignored = 0;
  /** Its link has thrown, and the roster has yet to hear of it. */
  hasThrown = false;
  /** Whether the others may need our report of its drop. They do not if it was dropped before we rejoined. */
  isReported = true;

  constructor(
    seats: readonly number[],
    rest: PackedFrame,
    readonly link: Link,
    readonly handshake: Handshake,
    private readonly host: PeerHost,
  ) {
    super(seats, rest);
  }

  /** Until then, another subscription on its link can take its place. */
  get hasPlayed(): boolean {
    return this.inputs.last > 0;
  }

  get isReady(): boolean {
    const { isSettled, difference, isUnderWay } = this.handshake;
    return isSettled && !difference && (!isUnderWay || this.hasPlayed);
  }

  get stats(): PeerStats {
    const { seats, status, ignored } = this;
    const { meter, lead } = this.exchange;
    return { seats, status, ping: Math.round(meter.ping), loss: meter.loss, lead, ignored };
  }

  post(bytes: Bytes): void {
    if (!trySend(this.link, bytes)) this.hasThrown = true;
  }

  /** Tells it that we have dropped it, so that it need not wait for its timeout. */
  sendExclusion(): void {
    const out = new BitWriter();
    out.write((EXCLUSION << 8) | +(this.exchange.comparableUntil < 0), 16);
    this.post(sealed(out, this.handshake.sendKey));
  }

  /** With a `goodbye`, the packet that has the last of our input also says that we have gone. */
  sendPacket(now: number, goodbye?: DropReason): void {
    const { host, inputs, exchange } = this;
    const { meter, ackedTick, ackedChecksums } = exchange;
    const { absence, ending } = host;
    const out = new BitWriter();
    out.write(0x100 | meter.send(now), 9);
    const isLast = writeFrames(out, host.local.inputs, ackedTick + 1) && !!goodbye;
    out.signed(inputs.last - ackedTick);
    out.signed(host.targetTick - inputs.last);
    if (out.flag(meter.sent % ECHO_EVERY === 0 && meter.newest > 0)) {
      out.write(meter.newest & 255, 8);
      out.count(Math.max(Math.round(now - meter.newestAt), 0), 5);
    }
    if (out.flag(exchange.mustAckChecksums)) out.count(exchange.checksums.last, 7);
    exchange.mustAckChecksums = false;
    if (out.flag(ackedChecksums < host.checksums.last))
      writeChecksums(out, host.checksums, ackedChecksums + 1);
    // A machine that is cut off, or is leaving, must not make the others drop each other.
    if (!goodbye && !(this.status === 'interrupted' && exchange.silence > 0))
      for (const leaver of host.peers)
        if (leaver.isGone && leaver.isReported) this.writeReport(out, leaver);
    out.flag(false);
    if (out.flag(absence.isAnswering || absence.isAway || isLast || !!ending)) {
      out.flag(absence.isAnswering);
      out.flag(absence.isAway);
      if (out.flag(isLast)) writeReason(out, goodbye!);
      if (out.flag(!!ending)) {
        out.count(ending!.tick, 7);
        out.word(ending!.hash);
      }
    }
    this.post(sealed(out, this.handshake.sendKey));
  }

  /** Returns the machines that the packet says are gone. An invalid one throws, and changes nothing. */
  readPacket(bytes: Uint8Array, now: number): Departure[] {
    const { host, exchange, inputs } = this;
    const reader = unsealed(bytes, this.handshake.receiveKey);
    const number = reader.read(9) & 255;
    const own = readFrames(reader, inputs);
    const ackedTick = own.first - 1 + reader.signed();
    const depth = reader.signed();
    const echo = reader.read(1) ? [reader.read(8), reader.count(5)] : undefined;
    const checksumCount = reader.read(1) && reader.count(7);
    const checksums = reader.read(1) ? readChecksums(reader) : undefined;
    const reports: Report[] = [];
    while (reader.read(1)) checkData(reports.push(this.readReport(reader)) < host.peers.length);
    const hasState = reader.read(1);
    const flag = (): boolean => !!(hasState && reader.read(1));
    const [isAnswering, isAway] = [flag(), flag()];
    const goodbye = flag() ? readReason(reader) : undefined;
    const ending = flag() ? { tick: reader.count(7), hash: reader.word() } : undefined;
    reader.finish();
    checkData(
      ackedTick <= host.local.inputs.last &&
        checksumCount <= host.checksums.last &&
        Math.abs(depth) < LOG_CAPACITY,
    );

    inputs.extend(own.first, own.entries, host.maxTick);
    exchange.silence = exchange.strangers = 0;
    exchange.hasTakenPart ||= own.entries.length > 0;
    exchange.ending ??= ending;
    exchange.ackedTick = Math.max(exchange.ackedTick, ackedTick);
    exchange.ackedChecksums = Math.max(exchange.ackedChecksums, checksumCount);
    exchange.mustAckChecksums ||= !!checksums;
    const lastChecksum = exchange.compared + LOG_CAPACITY - 1;
    if (checksums) exchange.checksums.extend(checksums.first, checksums.entries, lastChecksum);
    if (exchange.meter.receive(number, now)) {
      exchange.packetsSinceState++;
      exchange.isAnswering = isAnswering;
      exchange.isAway = isAway;
      exchange.depth = depth;
      if (echo && !host.absence.isAnswering) exchange.meter.echo(echo[0], echo[1], now);
    }
    const gone: Departure[] = reports.filter((report) => this.acceptReport(report));
    const hasAll = inputs.last >= own.first + own.entries.length - 1;
    return goodbye && hasAll ? [...gone, { peer: this, reason: goodbye }] : gone;
  }

  private writeReport(out: BitWriter, leaver: Peer): void {
    const { last } = leaver.inputs;
    const theirs = this.exchange.leavers.get(leaver) ?? last;
    out.flag(true);
    out.count(leaver.seats[0], 3);
    out.count(last, 7);
    writeReason(out, leaver.reason);
    if (out.flag(theirs < last && theirs > last - LOG_CAPACITY))
      writeFrames(out, leaver.inputs, theirs + 1);
  }

  private readReport(reader: BitReader): Report {
    const seat = reader.count(3);
    const peer = this.host.peers.find(({ seats }) => seats[0] === seat);
    checkData(peer && peer !== this);
    const [last, reason] = [reader.count(7), readReason(reader)];
    const relayed = reader.read(1) ? readFrames(reader, peer.inputs) : undefined;
    return { peer, last, reason, relayed };
  }

  /** Returns false for the report of an earlier drop of a machine that has since come back. */
  private acceptReport({ peer, last, relayed }: Report): boolean {
    if (last < peer.backAt - 1) return false;
    const { leavers } = this.exchange;
    leavers.set(peer, Math.max(leavers.get(peer) ?? 0, last));
    if (relayed && !peer.afterDrop)
      peer.inputs.extend(relayed.first, relayed.entries, this.host.maxTick);
    return true;
  }
}
