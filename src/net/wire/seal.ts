import type { Bytes } from '../../core/events/recording.js';
import { mixSigned } from '../../core/support/fnv.js';
import { BadBytesError, BitReader, checkData, type BitWriter } from '../frames/bits.js';

// Each packet ends with a hash of its bytes and a key. That detects a truncated or stray packet, but is no defence against an attacker.

/** Far above any packet that we send. */
const MAX_BYTES = 32_768;

function hashOf(key: number, bytes: ArrayLike<number>, length: number): number {
  for (let at = 0; at < length; at++) key = mixSigned(key, bytes[at]);
  return (key ^ (key >>> 24)) & 0xffffff;
}

export function sealed(out: BitWriter, key: number): Bytes {
  const bytes = out.align();
  out.write(hashOf(key, bytes, bytes.length), 24);
  return new Uint8Array(bytes);
}

export function hasSeal(bytes: Uint8Array, key: number): boolean {
  const end = bytes.length - 3;
  if (!(end > 0 && end < MAX_BYTES)) return false;
  return hashOf(key, bytes, end) === ((bytes[end] << 16) | (bytes[end + 1] << 8) | bytes[end + 2]);
}

export function unsealed(bytes: Uint8Array, key: number): BitReader {
  checkData(hasSeal(bytes, key));
  return new BitReader(bytes, bytes.length - 3);
}

/** Runs a reader of a message, and returns whether the message was valid. */
export function tryToRead(message: unknown, read: (bytes: Uint8Array) => void): boolean {
  try {
    checkData(ArrayBuffer.isView(message));
    read(message as Uint8Array);
    return true;
  } catch (error) {
    if (error instanceof BadBytesError) return false;
    throw error;
  }
}
