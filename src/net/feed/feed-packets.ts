import type { Bytes } from '../../core/events/recording.js';
import { HASH_SEED } from '../../core/support/fnv.js';
import { BitWriter, checkData, type BitReader } from '../frames/bits.js';
import { sealed, unsealed } from '../wire/seal.js';
import { FEED_REPLY, FEED_REQUEST, PROTOCOL } from '../wire/tags.js';
import type { JoinFailure } from '../join-error.js';

// The reader of a feed asks for its pages, and asks again for those that do not come. So the host needs no timers or queues.

export const MAX_PAGES_ASKED = 4;

interface FeedPacket {
  readonly readerId: number;
  /** 0 until the reader has had a reply. */
  readonly hostId: number;
  /** The reader's time, which a reply repeats. */
  readonly sentAt: number;
}

export interface FeedRequest extends FeedPacket {
  /** The feed may start from a saved world. */
  readonly canRestore: boolean;
  /** The reader needs no more. */
  readonly isDone: boolean;
  /** From a returning machine that has caught up: a bit for the first seat of each machine that it can reach, itself included. */
  readonly reached: number;
  readonly offsets: readonly number[];
}

export interface FeedReply extends FeedPacket {
  readonly refusal?: JoinFailure;
  /** The host's confirmed tick, and the length of the feed so far. */
  readonly tick: number;
  readonly total: number;
  readonly offset: number;
  readonly page: Uint8Array;
}

const REFUSALS = [undefined, 'full', 'history-gone', 'too-late'] as const;
export const MAX_SENT_AT = 2 ** 24;

/** Every version keeps the tag, the version and the reader's id. */
function writeHead(tag: number, { readerId, hostId, sentAt }: FeedPacket): BitWriter {
  const out = new BitWriter();
  out.write((tag << 8) | PROTOCOL, 16);
  out.word(readerId);
  out.word(hostId);
  out.write(sentAt, 24);
  return out;
}

/** The reader is undefined for another version. */
function readHead(tag: number, bytes: Uint8Array): [FeedPacket, BitReader?] {
  checkData(bytes[0] === tag);
  const reader = unsealed(bytes, HASH_SEED);
  const [version, readerId] = [reader.read(16) & 255, reader.word()];
  if (version !== PROTOCOL) return [{ readerId, hostId: 0, sentAt: 0 }];
  return [{ readerId, hostId: reader.word(), sentAt: reader.read(24) }, reader];
}

export function requestBytes(request: FeedRequest): Bytes {
  const out = writeHead(FEED_REQUEST, request);
  out.flag(request.canRestore);
  out.flag(request.isDone);
  out.write(request.reached, 16);
  out.count(request.offsets.length, 3);
  for (const offset of request.offsets) out.count(offset, 7);
  return sealed(out, HASH_SEED);
}

/** A request of another version asks for nothing, and the reply tells it ours. */
export function readRequest(bytes: Uint8Array): FeedRequest {
  const [head, reader] = readHead(FEED_REQUEST, bytes);
  if (!reader) return { ...head, canRestore: false, isDone: false, reached: 0, offsets: [] };
  const [canRestore, isDone, reached] = [!!reader.read(1), !!reader.read(1), reader.read(16)];
  const length = reader.count(3);
  checkData(length <= MAX_PAGES_ASKED);
  const offsets = Array.from({ length }, () => reader.count(7));
  reader.finish();
  return { ...head, canRestore, isDone, reached, offsets };
}

export function replyBytes(reply: FeedReply): Bytes {
  const out = writeHead(FEED_REPLY, reply);
  out.write(REFUSALS.indexOf(reply.refusal as never), 8);
  for (const number of [reply.tick, reply.total, reply.offset]) out.count(number, 7);
  out.bytes.push(...reply.page);
  return sealed(out, HASH_SEED);
}

/** Of another version's reply, only the reader's id is known. */
export function readReply(bytes: Uint8Array): FeedReply | Pick<FeedReply, 'readerId'> {
  const [head, reader] = readHead(FEED_REPLY, bytes);
  if (!reader) return { readerId: head.readerId };
  const refusal = REFUSALS[reader.read(8)];
  const [tick, total, offset] = [reader.count(7), reader.count(7), reader.count(7)];
  return { ...head, refusal, tick, total, offset, page: reader.rest() };
}
