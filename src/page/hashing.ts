import { HASH_SEED } from '../core/support/fnv.js';

// Tapes store these hashes. Whatever changes a result needs a new PAGE_VERSION.

/** The rotation lets a word's high bits reach the low ones, so that two changed signs do not cancel. */
export function mixWord(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return (mixed << 13) | (mixed >>> 19);
}

/** Whole words where it can, since a game may upload megabytes in a frame. */
export function mixBytes(
  start: number,
  buffer: ArrayBufferLike,
  offset: number,
  length: number,
): number {
  const view = new DataView(buffer, offset, length);
  let [hash, at] = [start, 0];
  for (; at + 4 <= length; at += 4) hash = mixWord(hash, view.getInt32(at, true));
  for (; at < length; at++) hash = mixWord(hash, view.getUint8(at));
  return mixWord(hash, length);
}

/** Without carriage returns, since Git gives a text file other line ends on Windows. */
export function hashOfAnswer(buffer: ArrayBuffer): number {
  const bytes = new Uint8Array(buffer);
  const isText = !bytes.subarray(0, 8000).includes(0);
  const kept = isText && bytes.includes(13) ? bytes.filter((byte) => byte !== 13) : bytes;
  return mixBytes(HASH_SEED, kept.buffer, 0, kept.length);
}
