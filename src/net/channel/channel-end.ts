import { check } from '../../core/support/check.js';
import { HASH_SEED } from '../../core/support/fnv.js';
import { BitWriter, checkData } from '../frames/bits.js';
import type { Link } from '../types.js';
import { ByteQueue, Inbox, PAGE_BYTES } from '../wire/byte-stream.js';
import { hashOfText } from '../wire/handshake.js';
import type { Debt } from '../wire/linger.js';
import { Pairing, randomId } from '../wire/pairing.js';
import { sealed, tryToRead, unsealed } from '../wire/seal.js';
import { CHANNEL } from '../wire/tags.js';
import { trySend } from '../wire/link-io.js';

/** In characters, each of which takes up to three bytes. */
export const MAX_MESSAGE_LENGTH = 65_536;
const MAX_QUEUED_BYTES = 1024 * 1024;
/** Few enough to leave room in a socket's buffer for a match's packets. */
const MAX_BYTES_IN_FLIGHT = 8 * PAGE_BYTES;

const TWO_SUBSCRIPTIONS =
  'reliableChannel: another subscription has taken over this link and name. Subscribe once, with share() if need be.';

/** One end of a channel. Each packet has the pairing, an acknowledgement and perhaps a page of messages. */
export class ChannelEnd implements Debt {
  hasThrown = false;
  private readonly id = randomId();
  private readonly nameHash: number;
  private readonly pairing = new Pairing();
  /** How many remotes this end has accepted, and how many the remote had when it accepted this one. That is 0 until it has. */
  private pairings = 0;
  private pairedAt = 0;
  private inbox = new Inbox(3 * MAX_MESSAGE_LENGTH);
  /** It starts at the first message that has not been acknowledged whole. `ends` has where each ends. */
  private readonly outgoing = new ByteQueue();
  private readonly ends: number[] = [];
  /** Offsets in `outgoing`. `base` is where the stream to the present remote began. */
  private base = 0;
  private acked = 0;
  private sent = 0;
  private hasLeft = false;

  constructor(
    private readonly link: Link,
    name: string,
  ) {
    this.nameHash = hashOfText(name);
  }

  get isPaid(): boolean {
    return this.outgoing.length === 0 || this.hasThrown;
  }

  send(json: string): void {
    const { outgoing } = this;
    outgoing.appendRecord(new TextEncoder().encode(json));
    const isFirst = this.ends.push(outgoing.end) === 1;
    const place = 'reliableChannel: the messages that wait to be sent';
    const rule = `at most ${MAX_QUEUED_BYTES} bytes`;
    check(outgoing.length <= MAX_QUEUED_BYTES, place, rule, outgoing.length);
    if (!this.sendPages() && isFirst) this.post(true);
  }

  /** Sends again whatever has not been acknowledged. */
  repeat(): void {
    this.sent = this.acked;
    if (!this.isPaid && !this.sendPages()) this.post(true);
  }

  /** The next message that has arrived. It throws for one that is too long. */
  take(): string | undefined {
    const record = this.hasLeft ? undefined : this.inbox.take();
    return record && new TextDecoder().decode(record);
  }

  /** From now on it only finishes sending, and never pairs again: a later subscription may. Returns whether it is paired. */
  leave(): boolean {
    this.hasLeft = true;
    return this.pairedAt > 0;
  }

  /** Returns whether the message was for this channel. */
  receive(message: Uint8Array): boolean {
    return tryToRead(message, (bytes) => {
      checkData(bytes[0] === CHANNEL);
      const reader = unsealed(bytes, HASH_SEED);
      const wantsAnswer = (reader.read(16) & 1) > 0;
      const words = Array.from({ length: 5 }, () => reader.word());
      const [nameHash, id, challenge, echo, remoteId] = words;
      const [pairings, acked, offset] = [reader.count(7), reader.count(7), reader.count(7)];
      checkData(nameHash === this.nameHash && id !== this.id);
      const wasPaired = id === this.pairing.remoteId && this.pairedAt > 0;
      if (wasPaired && pairings > this.pairedAt && !this.hasLeft)
        throw new Error(TWO_SUBSCRIPTIONS);
      checkData(wasPaired ? remoteId === this.id : !this.hasLeft);
      if (this.pairing.hear({ id, challenge, echo })) this.restart();
      const isPaired = id === this.pairing.remoteId && remoteId === this.id;
      if (isPaired) {
        checkData(this.base + acked <= this.outgoing.end);
        if (!this.hasLeft) this.inbox.add(offset, reader.rest());
        this.pairedAt ||= pairings;
        this.acknowledge(this.base + acked);
      }
      if (!this.sendPages() && wantsAnswer) this.post(!isPaired);
    });
  }

  /** A new subscription at the other end gets the messages that the old one had not got whole. */
  private restart(): void {
    this.inbox = new Inbox(3 * MAX_MESSAGE_LENGTH);
    this.base = this.acked = this.sent = this.outgoing.start;
    this.pairings++;
    this.pairedAt = 0;
  }

  private acknowledge(offset: number): void {
    if (offset <= this.acked) return;
    this.acked = offset;
    this.sent = Math.max(this.sent, offset);
    const firstOpen = this.ends.findIndex((end) => end > offset);
    const done = this.ends.splice(0, firstOpen < 0 ? Infinity : firstOpen);
    this.outgoing.start = done.at(-1) ?? this.outgoing.start;
  }

  /** Returns whether there were any to send. */
  private sendPages(): boolean {
    const { outgoing, sent } = this;
    while (this.pairedAt && this.sent < Math.min(outgoing.end, this.acked + MAX_BYTES_IN_FLIGHT)) {
      const [offset, page] = [this.sent, outgoing.view(this.sent)];
      this.sent += page.length;
      this.post(true, offset - this.base, page);
    }
    return this.sent > sent;
  }

  private post(wantsAnswer: boolean, offset = 0, page: Uint8Array = new Uint8Array()): void {
    const { challenge, echo, remoteId } = this.pairing;
    const out = new BitWriter();
    out.write((CHANNEL << 8) | +wantsAnswer, 16);
    for (const word of [this.nameHash, this.id, challenge, echo, remoteId]) out.word(word);
    for (const count of [this.pairings, this.inbox.bytes.end, offset]) out.count(count, 7);
    out.bytes.push(...page);
    if (!trySend(this.link, sealed(out, HASH_SEED))) this.hasThrown = true;
  }
}
