import type { Decoder } from 'io-ts';
import { attempt } from '../core/support/attempt.js';
import { decodeOrThrow, parseJson, textOf } from '../core/support/decode.js';
import type { Bytes } from '../core/events/recording.js';
import { reworded, type Result } from '../core/support/result.js';

/** A seed, a level or any other JSON value, as startup data. */
export const encodeStartup = (data: unknown): Bytes =>
  new TextEncoder().encode(JSON.stringify(data));

/** Reads what `encodeStartup` wrote, checked and typed by an io-ts codec of yours. */
export function decodeStartup<T>(startup: Uint8Array, codec: Decoder<unknown, T>): Result<T> {
  return attempt(() => {
    let data: unknown;
    try {
      data = parseJson(textOf(startup), {});
    } catch (error) {
      throw reworded(error, (cause) => `startup: ${cause}`);
    }
    return decodeOrThrow(codec, data, 'startup');
  });
}
