import { check } from './check.js';
import { HASH_SEED, mixText } from './fnv.js';

/** Gives numbers from 0 to below 1, as `Math.random` does. It is not for secrets. */
export interface SeededRandom {
  (): number;
  /** A generator that goes on from the same point by itself. */
  clone(): SeededRandom;
  /** Where the generator stands, for JSON and checksums. */
  toJSON(): number[];
}

/** A small chaotic generator with a counter (sfc32). Tapes depend on its numbers, so they must never change. */
export function generatorAt(a: number, b: number, c: number, count: number): SeededRandom {
  const word = (): number => {
    const result = (a + b + count) | 0;
    count = (count + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  };
  const random = (): number => ((word() >>> 5) * 0x4000000 + (word() >>> 6)) / 0x20000000000000;
  random.clone = (): SeededRandom => generatorAt(a, b, c, count);
  random.toJSON = (): number[] => [a, b, c, count];
  return random;
}

/** A generator that gives the same numbers for the same seed in every engine and every release. */
export function seededRandom(seed: number | string | Uint8Array): SeededRandom {
  const isSeed = typeof seed === 'number' || typeof seed === 'string' || ArrayBuffer.isView(seed);
  check(isSeed, 'seededRandom: the seed', 'a number, a text or bytes', seed);
  const text = typeof seed === 'object' ? seed.join() : String(seed);
  const first = mixText(HASH_SEED, text);
  const second = mixText(first, text);
  const random = generatorAt(first, second, mixText(second, text), 1);
  // Seeds that are alike have drifted apart by then.
  for (let round = 0; round < 8; round++) random();
  return random;
}

export function fillBytes(bytes: Uint8Array, random: SeededRandom): Uint8Array {
  for (let at = 0; at < bytes.length; at++) bytes[at] = random() * 256;
  return bytes;
}
