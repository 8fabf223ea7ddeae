import type { SchedulerLike } from 'rxjs';
import { BitReader } from '../frames/bits.js';
import type { Codec } from '../frames/frame-codec.js';
import type { Rules } from '../rules.js';
import { restoreWorld } from '../saved-world.js';
import type { Link } from '../types.js';
import { Inbox, PAGE_BYTES, WINDOW_BYTES } from '../wire/byte-stream.js';
import { HandshakeError, hashOfText } from '../wire/handshake.js';
import {
  FeedState,
  MAX_FEED_RECORD,
  readHeader,
  type FeedEntry,
  type FeedHeader,
} from './feed-format.js';
import { MAX_PAGES_ASKED, MAX_SENT_AT, readReply, requestBytes } from './feed-packets.js';
import { JoinError } from '../join-error.js';
import { trySend } from '../wire/link-io.js';

/** With nothing to fetch, one poll in this many asks for what is new. */
const ASK_EVERY = 3;
/** In ms, beyond the round trip. */
const RETRY_MARGIN = 80;

/** Fetches a feed from one machine, and reads it. Its owner calls `poll` at every tick. */
export class FeedClient {
  header: FeedHeader | undefined;
  /** There once the header is. */
  state!: FeedState;
  /** The host's confirmed tick. */
  hostTick = 0;
  hasHeard = false;
  /** Ms since the last reply. */
  silence = 0;
  ping = 0;
  hasThrown = false;
  private hostId = 0;
  private total = 0;
  private polls = 0;
  private shownProgress = 0;
  private needsWorld = false;
  private record: BitReader | undefined;
  private readonly inbox = new Inbox(MAX_FEED_RECORD);
  private readonly askedAt = new Map<number, number>();

  constructor(
    private readonly link: Link,
    private readonly id: number,
    private readonly codec: Codec,
    private readonly scheduler: SchedulerLike,
    private readonly canRestore: boolean,
  ) {}

  /** Fetching and running each make up half. It never falls. */
  get progress(): number {
    const { start, end } = this.inbox.bytes;
    const share = this.total && (start + end) / (2 * this.total);
    return (this.shownProgress = Math.min(Math.max(this.shownProgress, share), 1));
  }

  /** How many ticks the host has confirmed that have not been read. */
  get behind(): number {
    return this.header && !this.needsWorld ? this.hostTick - this.state.tick : Infinity;
  }

  restartProgress(): void {
    this.shownProgress = 0;
  }

  poll(ms: number, reached = 0): void {
    const { inbox, askedAt, total } = this;
    const { end } = inbox.bytes;
    const now = this.scheduler.now();
    const offsets: number[] = [];
    this.silence += ms;
    for (const offset of askedAt.keys()) if (offset < end) askedAt.delete(offset);
    const limit = inbox.isFull ? 0 : Math.min(total, end + WINDOW_BYTES);
    for (
      let at = end;
      at < limit && offsets.length < MAX_PAGES_ASKED;
      at += PAGE_BYTES - (at % PAGE_BYTES)
    ) {
      if (inbox.has(at) || now < (askedAt.get(at) ?? -Infinity) + 1.5 * this.ping + RETRY_MARGIN)
        continue;
      askedAt.set(at, now);
      offsets.push(at);
    }
    if (this.polls++ % ASK_EVERY > 0 && offsets.length === 0) return;
    // The live end is asked for again and again, so a lost reply delays nothing.
    if (total - end < PAGE_BYTES && offsets.length === 0) offsets.push(end);
    this.ask(offsets, reached, false);
  }

  /** Lets the host stop serving this reader. */
  finish(): void {
    for (let copies = 0; copies < 3 && this.hasHeard; copies++) this.ask([], 0, true);
  }

  /** It throws for a refusal, and for bytes that are no reply. */
  receive(bytes: Uint8Array): void {
    const reply = readReply(bytes);
    if (reply.readerId !== this.id) return;
    if (!('hostId' in reply)) throw new HandshakeError('protocol', 0);
    if (reply.hostId !== (this.hostId ||= reply.hostId)) return;
    if (reply.refusal) throw new JoinError(reply.refusal);
    this.inbox.add(reply.offset, reply.page);
    const sample = (this.stamp - reply.sentAt + MAX_SENT_AT) % MAX_SENT_AT;
    this.ping += (Math.min(sample, 5000) - this.ping) / (this.hasHeard ? 4 : 1);
    this.hasHeard = true;
    this.silence = 0;
    this.total = Math.max(this.total, reply.total);
    this.hostTick = Math.max(this.hostTick, reply.tick);
  }

  /** The header, when it has just arrived. */
  takeHeader(): FeedHeader | undefined {
    const record = !this.header && this.inbox.take();
    if (!record) return undefined;
    const header = (this.header = readHeader(record));
    if (header.codecHash !== hashOfText(this.codec.signature))
      throw new HandshakeError('codec', header.hostSeat);
    this.state = new FeedState(this.codec.rest, header.owners.length);
    this.needsWorld = header.hasSavedWorld;
    return header;
  }

  /** The saved world, when it has just arrived. `state.tick` is then its tick. */
  takeWorld<World>(rules: Rules<World>): { readonly world: World } | undefined {
    const record = this.needsWorld && this.inbox.take();
    if (!record) return undefined;
    const { hash, text } = this.state.readSaved(record);
    this.needsWorld = false;
    try {
      const world = restoreWorld(rules, text);
      if (rules.hash(world) === hash) return { world };
    } catch (cause) {
      throw new JoinError('wrong-restore', { cause });
    }
    throw new JoinError('wrong-restore');
  }

  /** The next entry, if it has arrived. */
  takeEntry(): FeedEntry | undefined {
    while (this.header && !this.needsWorld) {
      const entry = this.record && this.state.readEntry(this.record);
      if (entry) return entry;
      const record = this.inbox.take();
      this.record = record && new BitReader(record);
      if (!record) break;
    }
    return undefined;
  }

  private get stamp(): number {
    return Math.floor(Math.abs(this.scheduler.now())) % MAX_SENT_AT;
  }

  private ask(offsets: readonly number[], reached: number, isDone: boolean): void {
    const { id: readerId, hostId, stamp: sentAt, canRestore } = this;
    const request = { readerId, hostId, sentAt, canRestore, isDone, reached, offsets };
    if (!trySend(this.link, requestBytes(request))) this.hasThrown = true;
  }
}
