import { checkData, type BitReader, type BitWriter } from '../frames/bits.js';
import { Mail, MAX_HELLOS, MAX_PIECE } from '../frames/mail.js';
import { readChanges, writeChanges, type PackedFrame } from '../frames/packed-frame.js';
import type { DropReason } from '../types.js';
import { LOG_CAPACITY, type Log } from './log.js';

// What machines send each other at every tick. docs/online.md describes it.

/** One machine's input in one tick: a frame for each of its seats. */
export type Frames = readonly PackedFrame[];

/** Entries of a log, from number `first` on. */
export interface LogSlice<T> {
  readonly first: number;
  readonly entries: readonly T[];
}

/** The last tick of a match that is over, and the checksum of its world. */
export interface Ending {
  readonly tick: number;
  readonly hash: number;
}

/** Input stops being added to a packet at this size, which keeps it within one datagram. */
const MAX_INPUT_BYTES = 900;

const predictedOf = (frames: Frames): Frames =>
  frames.every((frame) => frame.predicted === frame)
    ? frames
    : frames.map((frame) => frame.predicted);

export const predictionAfter = (log: Log<Frames>): Frames => predictedOf(log.at(log.last));

/**
 * Each frame is 0 if it is as predicted from the one before, 10 and its changes, or 111, its mail and
 * its changes. 110 ends the run. Returns whether all of the log had room.
 */
export function writeFrames(out: BitWriter, log: Log<Frames>, first: number): boolean {
  out.count(first, 16);
  let tick = first;
  for (; tick <= log.last; tick++) {
    if (tick > first && out.bytes.length >= MAX_INPUT_BYTES) break;
    const [frames, before] = [log.at(tick), log.at(tick - 1)];
    for (let seat = 0; seat < frames.length; seat++) {
      if (!out.flag(frames[seat] !== before[seat].predicted)) continue;
      const { mail } = frames[seat];
      if (out.flag(!!mail)) {
        out.flag(true);
        out.text(mail!.piece);
      }
      writeChanges(out, frames[seat], before[seat].predicted);
    }
  }
  out.write(0b110, 3);
  return tick > log.last;
}

export const readMail = (reader: BitReader, tick: number): Mail =>
  new Mail(reader.text(MAX_PIECE + (tick === 1 ? MAX_HELLOS : 0)));

export function readFrames(reader: BitReader, log: Log<Frames>): LogSlice<Frames> {
  const first = reader.count(16);
  checkData(first > 0 && first <= log.last + 1 && first > log.last + 1 - LOG_CAPACITY);
  const entries: Frames[] = [];
  for (let before = log.at(first - 1); ; entries.push(before)) {
    let frames: PackedFrame[] | undefined;
    for (let seat = 0; seat < before.length; seat++) {
      let frame = before[seat].predicted;
      if (reader.read(1)) {
        const hasMail = reader.read(1);
        if (hasMail && !reader.read(1)) return { first, entries };
        const mail = hasMail ? readMail(reader, first + entries.length) : undefined;
        frame = readChanges(reader, frame).withMail(mail);
      }
      if (frame !== before[seat]) (frames ??= [...before])[seat] = frame;
    }
    checkData(entries.length < LOG_CAPACITY);
    // Input that has come before never changes.
    before =
      first + entries.length <= log.last ? log.at(first + entries.length) : (frames ?? before);
  }
}

export function writeChecksums(out: BitWriter, log: Log<number>, first: number): void {
  out.count(first, 7);
  for (let number = first; out.flag(number <= log.last && number < first + 32); number++)
    out.word(log.at(number));
}

export function readChecksums(reader: BitReader): LogSlice<number> {
  const [first, entries] = [reader.count(7), [] as number[]];
  while (reader.read(1)) entries.push(reader.word());
  return { first, entries };
}

const REASONS: readonly DropReason[] = ['left', 'crashed', 'closed', 'timeout'];

/** To a third machine, one that has excluded us is one that timed out. */
export const writeReason = (out: BitWriter, reason: DropReason): void =>
  out.write(REASONS.indexOf(reason === 'excluded' ? 'timeout' : reason), 2);

export const readReason = (reader: BitReader): DropReason => REASONS[reader.read(2)];
