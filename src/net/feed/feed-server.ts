import type { Bytes } from '../../core/events/recording.js';
import type { Match } from '../match/match.js';
import { saveWorld } from '../saved-world.js';
import type { Link } from '../types.js';
import { ByteQueue, PAGE_BYTES } from '../wire/byte-stream.js';
import { HAS_TAPE, hashOfText } from '../wire/handshake.js';
import { linger } from '../wire/linger.js';
import { tryToRead } from '../wire/seal.js';
import type { Archive } from './archive.js';
import { headerRecord } from './feed-format.js';
import { readRequest, replyBytes, type FeedRequest } from './feed-packets.js';
import type { JoinFailure } from '../join-error.js';

export const MAX_SPECTATORS = 16;
/** A reader that is silent for this long gives its place to a new one. */
const IDLE_MS = 10_000;
/** What all the readers that are behind share, so that they leave the line to the players. A `GameClock` stops in a hidden tab, so ticks count too. */
const BYTES_PER_MS = 120;
const BYTES_PER_TICK = 2 * PAGE_BYTES;
const MAX_ALLOWANCE = 8 * PAGE_BYTES;
/** What a reply is charged beyond its page. */
const REPLY_COST = 128;
/** A saved world serves every reader that comes within this many ticks. Before the first, input is quicker. */
const SAVE_EVERY = 600;

/** One reader's feed is its header, a saved world if it has one, and the archive from `offset`. */
interface Feed {
  readonly header: ByteQueue;
  readonly saved: ByteQueue;
  readonly offset: number;
}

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
  private lastSave:
    { readonly tick: number; readonly saved?: ByteQueue; readonly offset: number } | undefined;
  private hasLeft = false;

  /** `identities` gives who may take each seat again. */
  constructor(
    private readonly match: Match<World, unknown>,
    private readonly archive: Archive,
    private readonly identities: () => readonly string[],
  ) {}

  get isWatched(): boolean {
    return this.readers.size > 0 && [...this.readers.values()].some((each) => this.isActive(each));
  }

  answer(link: Link, request: FeedRequest, isPlayer: boolean): void {
    const { id } = this.match.introduction;
    const known = this.readers.get(link);
    if (request.hostId && request.hostId !== id) return;
    // A newcomer after the end is one for the next match.
    if (known?.id !== request.readerId && (request.isDone || this.match.ending || this.hasLeft))
      return;
    const reader = known?.id === request.readerId ? known : this.admit(link, request, isPlayer);
    if (typeof reader === 'string') return this.refuse(link, request, reader);
    this.refill(reader);
    reader.lastRequest = request;
    reader.isDone ||= request.isDone;
    if (reader.isDone || reader.allowance <= 0) return;
    const feed = (reader.feed ??= this.match.hellos && this.feedFor(reader, request.canRestore));
    if (!feed)
      return this.match.hellos
        ? this.refuse(link, request, 'history-gone')
        : this.reply(link, request, reader);
    this.archive.flush();
    const { header, saved, offset } = feed;
    const total = header.end + saved.end + this.archive.bytes.end - offset;
    const offsets = request.offsets.filter((each) => each < total);
    reader.isBehind = offsets.some((each) => each + PAGE_BYTES < total);
    if (offsets.length === 0) this.reply(link, request, reader, total);
    for (const each of offsets) {
      const page = this.pageOf(feed, each);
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
    this.hasLeft = true;
    for (const [link, reader] of this.readers) {
      // A page that is closing will not live to get another request.
      this.answer(link, reader.lastRequest, reader.isPlayer);
      linger(link, this.match.settings.scheduler, {
        get isPaid(): boolean {
          return reader.isDone;
        },
        receive: (message) => {
          const { heardAt } = reader;
          tryToRead(message, (bytes) => this.answer(link, readRequest(bytes), reader.isPlayer));
          return reader.heardAt > heardAt;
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
    // After leaving there is no player to make room for, and perhaps no clock.
    const allowance = this.hasLeft ? Infinity : reader.allowance + Math.max(earned, 0) / sharers;
    reader.allowance = Math.min(allowance, MAX_ALLOWANCE);
    reader.heardAt = now;
    reader.heardAtTick = tick;
  }

  private feedFor(reader: Reader, canRestore: boolean): Feed | undefined {
    const { settings, local, peers, hellos } = this.match;
    const { codec, fps, seats, startup } = settings;
    // A player with a tape needs every tick if it reloads, and this reader may be its host then.
    const isTaped =
      settings.tape || peers.some(({ handshake }) => (handshake.remote?.flags ?? 0) & HAS_TAPE);
    const needsInput = reader.isPlayer && isTaped && this.archive.hasStart;
    const { saved, offset = 0 } = (canRestore && !needsInput && this.recentSave()) || {};
    if (!saved && !this.archive.hasStart) return undefined;
    const header = new ByteQueue();
    header.appendRecord(
      headerRecord({
        codecHash: hashOfText(codec.signature),
        fps,
        hostSeat: local.seats[0],
        owners: seats.map((owner) => seats.indexOf(owner)),
        hellos: hellos!,
        identities: reader.isPlayer ? this.identities() : [],
        hasSavedWorld: !!saved,
        startup,
      }),
    );
    // A large header is slow to make, so a reader that keeps starting again has to wait.
    reader.allowance -= header.end / 8;
    return saved ? { header, saved, offset } : { header, saved: new ByteQueue(), offset: 0 };
  }

  /** A `save` that throws must not end the players' match. The input serves instead, and `syncTest` shows the error. */
  private recentSave(): { readonly saved?: ByteQueue; readonly offset: number } | undefined {
    const { archive, lastSave } = this;
    const { rules, prediction } = this.match;
    const { tick } = archive.state;
    if (!rules.game.save || this.hasLeft || (tick < SAVE_EVERY && archive.hasStart))
      return undefined;
    if (lastSave && tick < lastSave.tick + SAVE_EVERY) return lastSave;
    archive.flush();
    this.lastSave = { tick, offset: archive.bytes.end };
    try {
      const world = prediction.confirmedWorld;
      const saved = new ByteQueue();
      saved.appendRecord(
        archive.state.savedRecord({ hash: rules.hash(world), text: saveWorld(rules, world) }),
      );
      return (this.lastSave = { ...this.lastSave, saved });
    } catch {
      return undefined;
    }
  }

  /** Undefined if the archive has dropped it. */
  private pageOf({ header, saved, offset }: Feed, at: number): Uint8Array | undefined {
    const page = new ByteQueue();
    const { bytes } = this.archive;
    for (const [part, start] of [
      [header, 0],
      [saved, 0],
      [bytes, offset],
    ] as const) {
      if (start + at < part.end && page.end < PAGE_BYTES) {
        if (start + at < part.start) return undefined;
        page.append(part.view(start + at, PAGE_BYTES - page.end));
      }
      at = Math.max(at - (part.end - start), 0);
    }
    return page.view(0);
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
    try {
      link.send(bytes);
    } catch {
      this.remove(link);
    }
  }
}
