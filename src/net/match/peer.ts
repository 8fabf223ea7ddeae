import { DataError } from '../../core/support/result.js';
import { BitWriter, checkData } from '../frames/bits.js';
import type { PackedFrame } from '../frames/packed-frame.js';
import type { Link, PeerStats } from '../types.js';
import { isHello, type Handshake } from '../wire/handshake.js';
import { LinkMeter } from '../wire/link-meter.js';
import { Log, LOG_CAPACITY } from '../wire/log.js';
import {
  readChecksums,
  readFrames,
  writeChecksums,
  writeFrames,
  type Frames,
  type LogSlice,
} from '../wire/packet.js';
import { sealed, unsealed } from '../wire/seal.js';
import { Machine } from './machine.js';

/** What a peer needs of the match that it is in. */
export interface PeerHost {
  readonly local: Machine;
  readonly peers: readonly Peer[];
  readonly checksums: Log<number>;
  /** The last tick that the input logs have room for. */
  readonly maxTick: number;
  /** The tick that the match has reached. During a catch-up, the world is behind it. */
  readonly targetTick: number;
  readonly isAway: boolean;
}

const ECHO_EVERY = 8;

/** A remote machine, and the protocol with it. Whatever it has not acknowledged is sent again in each packet. */
export class Peer extends Machine {
  status: PeerStats['status'] = 'connecting';
  ignored = 0;
  /** Ms since its last message, not counting any that this machine slept through. */
  silence = 0;
  hasReceived = false;
  /** How many of its packets have come since this machine last had a state. */
  packetsSinceState = 0;
  isAway = false;
  /** How many ticks of our input it last had to predict. */
  depth = 0;
  /** Half the difference between how far we predict and how far it does, smoothed. */
  lead = 0;
  /** The last of our ticks that it has. */
  ackedTick = 0;
  readonly meter = new LinkMeter();
  readonly checksums = new Log(0);
  /** How many checksums have been compared. Infinity after a desync. */
  compared = 0;
  /** The machines that it has disconnected, each with the last tick that it has of them. */
  readonly leavers = new Map<Peer, number>();
  private ackedChecksums = 0;
  private mustAckChecksums = false;

  constructor(
    seats: readonly number[],
    rest: PackedFrame,
    readonly link: Link,
    readonly handshake: Handshake,
    private readonly host: PeerHost,
  ) {
    super(seats, rest);
  }

  get isReady(): boolean {
    return this.handshake.isDone && !this.handshake.difference;
  }

  get stats(): PeerStats {
    const { seats, status, meter, lead, ignored } = this;
    return { seats, status, ping: Math.round(meter.ping), loss: meter.loss, lead, ignored };
  }

  send(now: number, isLeaving = false): void {
    if (!this.isReady) return this.link.send(this.handshake.hello(isLeaving));
    const { host, meter, inputs } = this;
    const out = new BitWriter();
    out.write(0x400 | (+host.isAway << 9) | (+isLeaving << 8) | meter.send(now), 11);
    writeFrames(out, host.local.inputs, this.ackedTick + 1);
    out.signed(inputs.last - this.ackedTick);
    out.signed(host.targetTick - inputs.last);
    if (out.flag(meter.sent % ECHO_EVERY === 0 && meter.newest > 0)) {
      out.write(meter.newest & 255, 8);
      out.count(Math.max(Math.round(now - meter.newestAt), 0), 5);
    }
    if (out.flag(this.mustAckChecksums)) out.count(this.checksums.last, 7);
    this.mustAckChecksums = false;
    if (out.flag(this.ackedChecksums < host.checksums.last))
      writeChecksums(out, host.checksums, this.ackedChecksums + 1);
    // A machine that is cut off, or is leaving, must not make the others drop each other.
    const reportsLeavers = !isLeaving && !(this.status === 'interrupted' && this.silence > 0);
    for (const leaver of host.peers) {
      if (!leaver.isGone || !reportsLeavers) continue;
      const { last } = leaver.inputs;
      const theirs = this.leavers.get(leaver) ?? last;
      out.flag(true);
      out.count(leaver.seats[0], 3);
      out.count(last, 7);
      if (out.flag(theirs < last && theirs > last - LOG_CAPACITY))
        writeFrames(out, leaver.inputs, theirs + 1);
    }
    out.flag(false);
    this.link.send(sealed(out, this.handshake.sendKey));
  }

  /** Returns the machines that the message says are gone. An invalid message changes nothing, and is counted. */
  receive(bytes: Uint8Array, now: number): readonly Peer[] {
    try {
      checkData(ArrayBuffer.isView(bytes));
      // Its first packets can overtake the end of the handshake.
      if (!isHello(bytes) && bytes[0] >= 0x80 && !this.handshake.isDone && this.hasReceived)
        return [];
      const gone = isHello(bytes) ? this.readHello(bytes) : this.readPacket(bytes, now);
      this.silence = 0;
      this.hasReceived = true;
      return gone;
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      this.ignored++;
      return [];
    }
  }

  private readHello(bytes: Uint8Array): Peer[] {
    const { handshake } = this;
    handshake.receive(bytes);
    if (handshake.hasLeft && !handshake.difference) return [this];
    if (!handshake.isRemoteDone) this.link.send(handshake.hello(false));
    return [];
  }

  private readPacket(bytes: Uint8Array, now: number): Peer[] {
    const { host, meter } = this;
    checkData(this.isReady);
    const reader = unsealed(bytes, this.handshake.receiveKey);
    const head = reader.read(11);
    const own = readFrames(reader, this.inputs);
    const ackedTick = own.first - 1 + reader.signed();
    const depth = reader.signed();
    const echo = reader.read(1) ? [reader.read(8), reader.count(5)] : undefined;
    const checksumCount = reader.read(1) && reader.count(7);
    const checksums = reader.read(1) ? readChecksums(reader) : undefined;
    const leavers: [Peer, number, LogSlice<Frames> | undefined][] = [];
    while (reader.read(1)) {
      const seat = reader.count(3);
      const leaver = host.peers.find(({ seats }) => seats[0] === seat);
      checkData(leaver && leaver !== this && leavers.length < host.peers.length);
      const last = reader.count(7);
      leavers.push([leaver, last, reader.read(1) ? readFrames(reader, leaver.inputs) : undefined]);
    }
    reader.finish();
    checkData(
      ackedTick <= host.local.inputs.last &&
        checksumCount <= host.checksums.last &&
        Math.abs(depth) < LOG_CAPACITY,
    );

    this.inputs.extend(own.first, own.entries, host.maxTick);
    this.ackedTick = Math.max(this.ackedTick, ackedTick);
    this.ackedChecksums = Math.max(this.ackedChecksums, checksumCount);
    this.mustAckChecksums ||= !!checksums;
    if (checksums)
      this.checksums.extend(checksums.first, checksums.entries, this.compared + LOG_CAPACITY - 1);
    if (meter.receive(head & 255, now)) {
      this.packetsSinceState++;
      this.isAway = (head & 0x200) > 0;
      this.depth = depth;
      if (echo && !host.isAway) meter.echo(echo[0], echo[1], now);
    }
    const gone = leavers.map(([leaver, last, run]) => {
      this.leavers.set(leaver, Math.max(this.leavers.get(leaver) ?? 0, last));
      if (run && leaver.status !== 'dropped')
        leaver.inputs.extend(run.first, run.entries, host.maxTick);
      return leaver;
    });
    return head & 0x100 ? [...gone, this] : gone;
  }
}
