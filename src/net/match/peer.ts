import { DataError } from '../../core/support/result.js';
import { BitWriter, refuseUnless } from '../frames/bits.js';
import type { PackedFrame } from '../frames/packed-frame.js';
import type { Link, PeerStats } from '../types.js';
import { isHello, type Handshake } from '../wire/handshake.js';
import { LinkMeter } from '../wire/link-meter.js';
import { Log, REMEMBERED } from '../wire/log.js';
import {
  readChecksums,
  readFrames,
  writeChecksums,
  writeFrames,
  type Frames,
  type Run,
} from '../wire/packet.js';
import { sealed, unsealed } from '../wire/seal.js';
import { Machine } from './machine.js';

/** What a peer needs of the match that it is in. */
export interface PeerHost {
  readonly local: Machine;
  readonly peers: readonly Peer[];
  readonly checksums: Log<number>;
  /** The last tick that there is room to remember. */
  readonly horizon: number;
  /** How many ticks the match has come, which is more than have been run during a catch-up. */
  readonly pace: number;
  readonly isAway: boolean;
}

const ECHO_EVERY = 8;

/** Another machine, and the conversation with it. Whatever it has not acknowledged is sent again in each packet. */
export class Peer extends Machine {
  status: PeerStats['status'] = 'connecting';
  ignored = 0;
  /** Ms since it was last heard, not counting any that this machine slept through. */
  silence = 0;
  hasBeenHeard = false;
  /** How many of its packets have come since this machine last had a state. */
  packetsSinceState = 0;
  isAway = false;
  /** How far it last had to guess our input. */
  depth = 0;
  /** Half the difference between how far we guess and how far it does, smoothed. */
  lead = 0;
  /** The last of our ticks that it has. */
  acknowledged = 0;
  readonly meter = new LinkMeter();
  readonly checksums = new Log(0);
  /** How many checksums have been compared. Infinity after a desync. */
  compared = 0;
  /** The machines that it has given up, each with the last tick that it has of them. */
  readonly leavers = new Map<Peer, number>();
  private acknowledgedChecksums = 0;
  private owesChecksumCount = false;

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
    writeFrames(out, host.local.inputs, this.acknowledged + 1);
    out.signed(inputs.last - this.acknowledged);
    out.signed(host.pace - inputs.last);
    if (out.flag(meter.sent % ECHO_EVERY === 0 && meter.newest > 0)) {
      out.write(meter.newest & 255, 8);
      out.count(Math.max(Math.round(now - meter.newestAt), 0), 5);
    }
    if (out.flag(this.owesChecksumCount)) out.count(this.checksums.last, 7);
    this.owesChecksumCount = false;
    if (out.flag(this.acknowledgedChecksums < host.checksums.last))
      writeChecksums(out, host.checksums, this.acknowledgedChecksums + 1);
    // A machine that hears nobody, or that leaves, must not turn the others against each other.
    const isInTouch = !isLeaving && !(this.status === 'interrupted' && this.silence > 0);
    for (const leaver of host.peers) {
      if (!leaver.isGone || !isInTouch) continue;
      const { last } = leaver.inputs;
      const theirs = this.leavers.get(leaver) ?? last;
      out.flag(true);
      out.count(leaver.seats[0], 3);
      out.count(last, 7);
      if (out.flag(theirs < last && theirs > last - REMEMBERED))
        writeFrames(out, leaver.inputs, theirs + 1);
    }
    out.flag(false);
    this.link.send(sealed(out, this.handshake.sendKey));
  }

  /** Returns the machines that the message says are gone. One that is not wholly right changes nothing, and is counted. */
  receive(bytes: Uint8Array, now: number): readonly Peer[] {
    try {
      refuseUnless(ArrayBuffer.isView(bytes));
      // Its first packets can overtake the end of the handshake.
      if (!isHello(bytes) && bytes[0] >= 0x80 && !this.handshake.isDone && this.hasBeenHeard)
        return [];
      const gone = isHello(bytes) ? this.readHello(bytes) : this.readPacket(bytes, now);
      this.silence = 0;
      this.hasBeenHeard = true;
      return gone;
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      this.ignored++;
      return [];
    }
  }

  private readHello(bytes: Uint8Array): Peer[] {
    const { handshake } = this;
    handshake.hear(bytes);
    if (handshake.hasLeft && !handshake.difference) return [this];
    if (!handshake.isDoneThere) this.link.send(handshake.hello(false));
    return [];
  }

  private readPacket(bytes: Uint8Array, now: number): Peer[] {
    const { host, meter } = this;
    refuseUnless(this.isReady);
    const reader = unsealed(bytes, this.handshake.receiveKey);
    const head = reader.read(11);
    const own = readFrames(reader, this.inputs);
    const acknowledged = own.first - 1 + reader.signed();
    const depth = reader.signed();
    const echo = reader.read(1) ? [reader.read(8), reader.count(5)] : undefined;
    const checksumCount = reader.read(1) && reader.count(7);
    const checksums = reader.read(1) ? readChecksums(reader) : undefined;
    const leavers: [Peer, number, Run<Frames> | undefined][] = [];
    while (reader.read(1)) {
      const seat = reader.count(3);
      const leaver = host.peers.find(({ seats }) => seats[0] === seat);
      refuseUnless(leaver && leaver !== this && leavers.length < host.peers.length);
      leavers.push([
        leaver,
        reader.count(7),
        reader.read(1) ? readFrames(reader, leaver.inputs) : undefined,
      ]);
    }
    reader.finish();
    refuseUnless(
      acknowledged <= host.local.inputs.last &&
        checksumCount <= host.checksums.last &&
        Math.abs(depth) < REMEMBERED,
    );

    this.inputs.extend(own.first, own.entries, host.horizon);
    this.acknowledged = Math.max(this.acknowledged, acknowledged);
    this.acknowledgedChecksums = Math.max(this.acknowledgedChecksums, checksumCount);
    this.owesChecksumCount ||= !!checksums;
    if (checksums)
      this.checksums.extend(checksums.first, checksums.entries, this.compared + REMEMBERED - 1);
    if (meter.receive(head & 255, now)) {
      this.packetsSinceState++;
      this.isAway = (head & 0x200) > 0;
      this.depth = depth;
      if (echo && !host.isAway) meter.echo(echo[0], echo[1], now);
    }
    const gone = leavers.map(([leaver, last, run]) => {
      this.leavers.set(leaver, Math.max(this.leavers.get(leaver) ?? 0, last));
      if (run && leaver.status !== 'dropped')
        leaver.inputs.extend(run.first, run.entries, host.horizon);
      return leaver;
    });
    return head & 0x100 ? [...gone, this] : gone;
  }
}
