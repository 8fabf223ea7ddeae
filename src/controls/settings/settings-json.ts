import * as t from 'io-ts';
import { chain, checkFormat, decodeOrThrow, textOf } from '../../core/support/decode.js';
import { parseJsonFile } from '../../core/support/json-syntax.js';
import { DataError } from '../../core/support/result.js';

/** A thousand actions with four bindings each come to about a tenth of this. */
const MAX_SETTINGS_BYTES = 2 ** 20;

export function readSettings<T>(
  given: string | Uint8Array,
  format: string,
  version: number,
  codec: t.Decoder<unknown, T>,
): T {
  if (given.length > MAX_SETTINGS_BYTES) {
    throw new DataError('too-large', `The file is over ${MAX_SETTINGS_BYTES} bytes, the limit.`);
  }
  const data = parseJsonFile(textOf(given));
  checkFormat(data, format, version);
  return decodeOrThrow(codec, data);
}

export const writeSettings = (format: string, version: number, fields: object): string =>
  `${JSON.stringify({ format, version, ...fields }, null, 2)}\n`;

/** Refuses the value that a codec is converting. The codec adds the path. */
export function refuse(cause: string): never {
  throw new RangeError(cause);
}

/**
 * Like `t.record`, but `keyOf` gives each key its proper spelling, or undefined to skip the entry.
 * `earlier` has the entries so far. A key may be `__proto__`, which `t.record` would lose.
 */
export const recordOf = <T>(
  codec: t.Decoder<unknown, T>,
  keyOf: (given: string, earlier: ReadonlyMap<string, T>) => string | undefined,
  name = 'an object',
): t.Type<Record<string, T>> =>
  chain(t.type({}, name), (record, context) => {
    const entries = new Map<string, T>();
    for (const [given, value] of Object.entries(record)) {
      const key = keyOf(given, entries);
      if (key === undefined) continue;
      const result = codec.validate(value, t.appendContext(context, given, codec, value));
      if (result._tag === 'Left') return result;
      entries.set(key, result.right);
    }
    return t.success(Object.fromEntries(entries));
  });
