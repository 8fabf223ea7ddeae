import type { Bytes } from '../../core/events/recording.js';
import type { JoinFailure } from '../join-error.js';
import type { Match } from '../match/match.js';
import type { Link } from '../types.js';
import { PAGE_BYTES } from '../wire/byte-stream.js';
import { linger } from '../wire/linger.js';
import { tryToRead } from '../wire/seal.js';
import type { Archive } from './archive.js';
import { readRequest, replyBytes, type FeedRequest } from './feed-packets.js';
import type { Feed, Feeds } from './feeds.js';
import { trySend } from '../wire/link-io.js';

const MAX_SPECTATORS = 16;
/** A reader that is silent for this long gives its place to a new one. */
const IDLE_MS = 10_000;
/** What all the readers that are behind share, so that they leave the line to the players. A `GameClock` stops in a hidden tab, so ticks count too. */
const BYTES_PER_MS = 120;
const BYTES_PER_TICK = 2 * PAGE_BYTES;
const MAX_ALLOWANCE = 8 * PAGE_BYTES;
/** What a reply is charged beyond its page. */
const REPLY_COST = 128;

interface Reader {
  readonly id: number;
  readonly isPlayer: boolean;
  feed?: Feed;
  lastRequest: FeedRequest;
  heardAt: number;
  heardAtTick: number;
  allowance: number;
  isBehind: boolean;
  isDone: boolean;
}

/** Answers the requests of spectators and returning machines. It only ever answers, so a slow reader costs the match nothing. */
export class FeedServer<World> {
  private readonly readers = new Map<Link, Reader>();
  private leftAt: number | undefined;

  constructor(
    private readonly match: Match<World, unknown>,
    private readonly archive: Archive,
    private readonly feeds: Feeds<World>,
  ) {}

  get isWatched(): boolean {
    return this.readers.size > 0 && [...this.readers.values()].some((each) => this.isActive(each));
  }

  answer(link: Link, request: FeedRequest, isPlayer: boolean): void {
    const { id } = this.match.introduction;
    const known = this.readers.get(link);
    if (request.hostId && request.hostId !== id) return;
    // A newcomer after the end is one for the next match.
    if (known?.id !== request.readerId && (request.isDone || this.archive.hasEnded)) return;
    const reader = known?.id === request.readerId ? known : this.admit(link, request, isPlayer);
    if (typeof reader === 'string') return this.refuse(link, request, reader);
    this.refill(reader);
    reader.lastRequest = request;
    reader.isDone ||= request.isDone;
    if (reader.isDone || reader.allowance <= 0) return;
    if (!this.match.hellos) return this.reply(link, request, reader);
    // A large header is slow to make, so a reader that keeps starting again has to wait.
    if (!reader.feed) reader.allowance -= this.match.settings.startup.length / 8;
    const feed = (reader.feed ??= this.feeds.make(isPlayer, request.canRestore));
    if (!feed) return this.refuse(link, request, 'history-gone');
    this.archive.flush();
    const total = feed.length;
    const offsets = request.offsets.filter((each) => each < total);
    reader.isBehind = offsets.some((each) => each + PAGE_BYTES < total);
    if (offsets.length === 0) this.reply(link, request, reader, total);
    for (const each of offsets) {
      const page = feed.pageAt(each);
      if (!page) return this.refuse(link, request, 'history-gone');
      if (reader.allowance > 0) this.reply(link, request, reader, total, each, page);
    }
  }

  refuse(link: Link, request: FeedRequest, refusal: JoinFailure): void {
    const hostId = this.match.introduction.id;
    const empty = { tick: 0, total: 0, offset: 0, page: new Uint8Array() };
    this.post(link, replyBytes({ ...request, ...empty, hostId, refusal }));
  }

  remove(link: Link): void {
    this.readers.delete(link);
  }

  /** Serves the rest of the feed to those who are reading it. */
  leave(): void {
    this.leftAt = this.match.now;
    for (const [link, reader] of this.readers) {
      // A page that is closing will not live to get another request.
      this.answer(link, reader.lastRequest, reader.isPlayer);
      linger(link, this.match.settings.scheduler, {
        get isPaid(): boolean {
          return reader.isDone;
        },
        receive: (message) => {
          const { lastRequest } = reader;
          tryToRead(message, (bytes) => this.answer(link, readRequest(bytes), reader.isPlayer));
          return reader.lastRequest !== lastRequest;
        },
      });
    }
  }

  private isActive({ isDone, heardAt }: Reader): boolean {
    return !isDone && this.match.now - heardAt < IDLE_MS;
  }

  private admit(link: Link, request: FeedRequest, isPlayer: boolean): Reader | JoinFailure {
    const { readers } = this;
    const before = readers.get(link);
    // It has had pages of a feed that is forgotten.
    if (request.offsets.some((offset) => offset > 0)) return before ? 'history-gone' : 'full';
    const others = [...readers].filter(([each, reader]) => each !== link && !reader.isPlayer);
    if (!isPlayer && others.length >= MAX_SPECTATORS) {
      const idle = others.find(([, reader]) => !this.isActive(reader));
      if (!idle) return 'full';
      readers.delete(idle[0]);
    }
    const reader = {
      heardAt: this.match.now,
      heardAtTick: this.archive.state.tick,
      allowance: MAX_ALLOWANCE,
      // A new id on the same link gets no new allowance.
      ...before,
      ...{
        id: request.readerId,
        isPlayer,
        lastRequest: request,
        feed: undefined,
        isBehind: false,
        isDone: false,
      },
    };
    readers.set(link, reader);
    return reader;
  }

  private refill(reader: Reader): void {
    const [now, tick] = [this.match.now, this.archive.state.tick];
    const earned =
      (now - reader.heardAt) * BYTES_PER_MS + (tick - reader.heardAtTick) * BYTES_PER_TICK;
    let sharers = 1;
    for (const other of this.readers.values())
      if (other !== reader && other.isBehind && this.isActive(other)) sharers++;
    // A clock that has stopped with the match would earn nothing.
    const allowance =
      now === this.leftAt ? Infinity : reader.allowance + Math.max(earned, 0) / sharers;
    reader.allowance = Math.min(allowance, MAX_ALLOWANCE);
    reader.heardAt = now;
    reader.heardAtTick = tick;
  }

  private reply(
    link: Link,
    request: FeedRequest,
    reader: Reader,
    total = 0,
    offset = 0,
    page: Uint8Array = new Uint8Array(),
  ): void {
    const [hostId, { tick }] = [this.match.introduction.id, this.archive.state];
    reader.allowance -= page.length + REPLY_COST;
    this.post(link, replyBytes({ ...request, hostId, tick, total, offset, page }));
  }

  private post(link: Link, bytes: Bytes): void {
    if (!trySend(link, bytes)) this.remove(link);
  }
}
