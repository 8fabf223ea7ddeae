import { BitReader, BitWriter, checkData } from '../frames/bits.js';
import { MAX_HELLOS, MAX_LINE } from '../frames/mail.js';
import { SeatFrames } from '../frames/match-inputs.js';
import { PackedFrame, readChanges, writeChanges } from '../frames/packed-frame.js';
import { openMail } from '../match/machine.js';
import type { Hellos } from '../rules.js';
import { MAX_SAVED_WORLD } from '../saved-world.js';
import { MAX_SEATS } from '../settings.js';
import type { DropReason } from '../types.js';
import { parseJson } from '../../core/support/decode.js';
import { readMail, readReason, writeReason } from '../wire/packet.js';

// A feed is a match's confirmed ticks as a stream of records: a header, perhaps a saved world, and then runs of entries.

/** Room for a saved world in which every character takes three bytes. */
export const MAX_FEED_RECORD = 4 * MAX_SAVED_WORLD;

export interface FeedHeader {
  readonly codecHash: number;
  readonly fps: number;
  /** The first seat of the machine that gives the feed. */
  readonly hostSeat: number;
  /** For each seat, the first seat of its machine. */
  readonly owners: readonly number[];
  readonly hellos: Hellos;
  /** For each seat, who may take it again. A spectator is not told. */
  readonly identities: readonly string[];
  readonly hasSavedWorld: boolean;
  readonly startup: Uint8Array;
}

export interface SavedWorld {
  readonly hash: number;
  readonly text: string;
}

export type FeedEntry =
  | { readonly type: 'tick'; readonly inputs: SeatFrames }
  /** The rest are about the last tick. */
  | { readonly type: 'checksum'; readonly hash: number }
  | { readonly type: 'admission'; readonly id: number }
  /** The game is over, or the host has gone. */
  | { readonly type: 'end'; readonly isOver: boolean; readonly reason: DropReason };

const TYPES = [undefined, 'checksum', 'admission', 'end'] as const;

export function headerRecord(header: FeedHeader): number[] {
  const out = new BitWriter();
  out.word(header.codecHash);
  out.text(`${header.fps}`);
  out.write(((header.owners.length - 1) << 5) | (header.hostSeat << 1) | +header.hasSavedWorld, 9);
  header.owners.forEach((owner, seat) => {
    out.write(owner, 4);
    out.text(header.hellos[seat] ?? '');
    out.text(header.identities[seat] ?? '');
  });
  return out.align().concat(Array.from(header.startup));
}

export function readHeader(record: Uint8Array): FeedHeader {
  const reader = new BitReader(record);
  const [codecHash, fps] = [reader.word(), +reader.text(32)];
  const [count, hostSeat, hasSavedWorld] = [reader.read(4) + 1, reader.read(4), !!reader.read(1)];
  const [owners, hellos, identities]: [number[], (string | undefined)[], string[]] = [[], [], []];
  for (let seat = 0; seat < count; seat++) {
    owners.push(reader.read(4));
    const hello = reader.text(2 * MAX_HELLOS) || undefined;
    if (hello) parseJson(hello);
    hellos.push(hello);
    identities.push(reader.text(32));
  }
  checkData(count <= MAX_SEATS && fps > 0 && fps <= 1000 && owners[hostSeat] === hostSeat);
  const startup = new Uint8Array(reader.rest());
  return { codecHash, fps, hostSeat, owners, hellos, identities, hasSavedWorld, startup };
}

/** Where a feed stands. Its writer and its reader each keep one, since a tick is written as its changes. */
export class FeedState {
  tick = 0;
  frames: readonly PackedFrame[];
  /** For each seat: the line of mail that it has begun, its last tick of input, and why it last went. */
  readonly unfinished: string[];
  readonly lastTicks: number[];
  readonly reasons: DropReason[];
  private readonly gone: PackedFrame;

  constructor(
    private readonly rest: PackedFrame,
    seats: number,
  ) {
    this.gone = new PackedFrame(rest.layout, rest.values, true);
    this.frames = Array<PackedFrame>(seats).fill(rest);
    this.unfinished = Array<string>(seats).fill('');
    this.lastTicks = Array<number>(seats).fill(0);
    this.reasons = Array<DropReason>(seats).fill('timeout');
  }

  /** A tick is a set bit, and any other entry a clear one and its type. Type 0 ends the record. */
  writeEntry(out: BitWriter, entry: FeedEntry | undefined): void {
    if (out.flag(entry?.type === 'tick'))
      return this.writeTick(out, (entry as { inputs: SeatFrames }).inputs);
    out.write(TYPES.indexOf(entry?.type as never), 2);
    if (entry?.type === 'checksum') out.word(entry.hash);
    if (entry?.type === 'admission') out.word(entry.id);
    if (entry?.type !== 'end') return;
    out.flag(entry.isOver);
    writeReason(out, entry.reason);
  }

  readEntry(reader: BitReader): FeedEntry | undefined {
    if (reader.read(1)) return { type: 'tick', inputs: this.readTick(reader) };
    const type = TYPES[reader.read(2)];
    if (type === 'checksum') return { type, hash: reader.word() };
    if (type === 'admission') return { type, id: reader.word() };
    return type && { type, isOver: !!reader.read(1), reason: readReason(reader) };
  }

  /** A world after this tick, with all that a reader needs to go on from it. */
  savedRecord({ hash, text }: SavedWorld): Uint8Array {
    const out = new BitWriter();
    out.count(this.tick, 7);
    out.word(hash);
    this.frames.forEach((frame, seat) => {
      out.flag(frame.isGone);
      writeChanges(out, frame, this.rest);
      out.text(this.unfinished[seat]);
      out.count(this.lastTicks[seat], 7);
      writeReason(out, this.reasons[seat]);
    });
    const [head, body] = [out.align(), new TextEncoder().encode(text)];
    const record = new Uint8Array(head.length + body.length);
    record.set(head);
    record.set(body, head.length);
    return record;
  }

  readSaved(record: Uint8Array): SavedWorld {
    const reader = new BitReader(record);
    this.tick = reader.count(7);
    const hash = reader.word();
    this.frames = this.frames.map((_, seat) => {
      const isGone = !!reader.read(1);
      const { layout, values } = readChanges(reader, this.rest);
      this.unfinished[seat] = reader.text(MAX_LINE);
      this.lastTicks[seat] = reader.count(7);
      this.reasons[seat] = readReason(reader);
      return new PackedFrame(layout, values, isGone);
    });
    return { hash, text: new TextDecoder().decode(reader.rest()) };
  }

  /** Takes over another's place in the feed. */
  copy(other: FeedState): void {
    this.tick = other.tick;
    this.frames = other.frames;
    for (const list of ['unfinished', 'lastTicks', 'reasons'] as const)
      Object.assign(this[list], other[list]);
  }

  private expected(seat: number): PackedFrame {
    const before = this.frames[seat];
    return before.isGone ? this.gone : before.predicted;
  }

  private writeTick(out: BitWriter, frames: readonly PackedFrame[]): void {
    for (let seat = 0; seat < frames.length; seat++) {
      const [frame, expected] = [frames[seat], this.expected(seat)];
      const { isGone, mail, values } = frame;
      const isExpected =
        frame === expected ||
        (!mail && isGone === expected.isGone && expected.with(values) === expected);
      if (!out.flag(!isExpected)) continue;
      if (out.flag(isGone)) writeReason(out, this.reasons[seat]);
      if (out.flag(!!mail)) out.text(mail!.piece);
      writeChanges(out, frame, expected);
    }
    this.moveOn(frames);
  }

  private readTick(reader: BitReader): SeatFrames {
    const frames = new SeatFrames();
    for (let seat = 0; seat < this.frames.length; seat++) {
      const expected = (frames[seat] = this.expected(seat));
      if (!reader.read(1)) continue;
      const isGone = !!reader.read(1);
      if (isGone) this.reasons[seat] = readReason(reader);
      const mail = reader.read(1) ? readMail(reader, this.tick + 1) : undefined;
      const { layout, values } = readChanges(reader, expected);
      frames[seat] = new PackedFrame(layout, values, isGone, mail);
    }
    this.moveOn(frames);
    return frames;
  }

  private moveOn(frames: readonly PackedFrame[]): void {
    // The game gets the same array, and may keep or change it.
    this.frames = [...frames];
    this.tick++;
    openMail(frames, this.unfinished);
    for (let seat = 0; seat < frames.length; seat++)
      if (!frames[seat].isGone) this.lastTicks[seat] = this.tick;
  }
}
