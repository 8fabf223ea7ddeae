import type { Bytes } from '../../core/events/recording.js';
import { HASH_SEED, mix } from '../../core/support/fnv.js';
import { ByteWriter, viewOf } from '../bytes.js';
import { BLOCK_CONTENT, BLOCK_SIZE, END_MARK, hasAt, VERSION_AT } from './format.js';

/** Puts the hash of all content so far after every block of it. */
export class BlockWriter {
  hash = HASH_SEED;
  private filled = 0;
  private readonly out = new ByteWriter();

  add(content: Uint8Array): void {
    for (let index = 0; index < content.length; index++) {
      this.out.byte(content[index]);
      this.hash = mix(this.hash, content[index]);
      if (++this.filled < BLOCK_CONTENT) continue;
      this.filled = 0;
      this.out.uint32(this.hash);
    }
  }

  take(): Bytes {
    return this.out.take();
  }
}

export interface Content {
  /** The content, up to any damage. */
  readonly bytes: Uint8Array;
  /** How much of it a hash covers. The last bytes of a tape that was cut short have none. */
  readonly verified: number;
  /** The file ends with a whole end record, and every hash is right. */
  readonly isWhole: boolean;
  readonly isDamaged: boolean;
}

function hashOf(bytes: Uint8Array, from: number, to: number, hash: number): number {
  for (let index = from; index < to; index++) hash = mix(hash, bytes[index]);
  return hash;
}

export const fileOffsetOf = (offset: number): number =>
  offset + (BLOCK_SIZE - BLOCK_CONTENT) * Math.floor(offset / BLOCK_CONTENT);

export function readBlocks(file: Uint8Array): Content {
  const bytes = new Uint8Array(file.length);
  const view = viewOf(file);
  let verified = 0;
  let hash = HASH_SEED;
  const damaged = (): Content => ({
    bytes: bytes.subarray(0, verified),
    verified,
    isWhole: false,
    isDamaged: true,
  });
  const copy = (from: number): number => {
    const block = file.subarray(from, from + BLOCK_CONTENT);
    bytes.set(block, verified);
    // The hashes of a version 2 tape take its version byte to be 1.
    if (bytes[VERSION_AT] === 2) bytes[VERSION_AT] = 1;
    return block.length;
  };
  let at = 0;
  for (; at + BLOCK_SIZE <= file.length; at += BLOCK_SIZE) {
    copy(at);
    hash = hashOf(bytes, verified, verified + BLOCK_CONTENT, hash);
    if (hash !== view.getUint32(at + BLOCK_CONTENT, true)) return damaged();
    verified += BLOCK_CONTENT;
  }
  const tailLength = copy(at);
  const content = bytes.subarray(0, verified + tailLength);
  const hashAt = content.length - END_MARK.length - 4;
  if (hashAt < 0 || !hasAt(content, hashAt + 4, END_MARK)) {
    return { bytes: content, verified, isWhole: false, isDamaged: false };
  }
  if (hashOf(content, 0, hashAt, HASH_SEED) !== viewOf(content).getUint32(hashAt, true))
    return damaged();
  return {
    bytes: content,
    verified: content.length,
    isWhole: tailLength < BLOCK_CONTENT,
    isDamaged: false,
  };
}
