import type { Bytes } from '../../core/events/recording.js';
import { mixSigned } from '../../core/support/fnv.js';
import { BitReader, checkData, type BitWriter } from '../frames/bits.js';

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

export function unsealed(bytes: Uint8Array, key: number): BitReader {
  const end = bytes.length - 3;
  checkData(end > 0 && end < MAX_BYTES);
  checkData(
    hashOf(key, bytes, end) === ((bytes[end] << 16) | (bytes[end + 1] << 8) | bytes[end + 2]),
  );
  return new BitReader(bytes, end);
}
