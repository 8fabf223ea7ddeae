import { checkFormat, textOf } from '../../core/support/decode.js';
import { parseJsonFile } from '../../core/support/json-syntax.js';
import { DataError } from '../../core/support/result.js';

/** A thousand actions with four bindings each come to about a tenth of this. */
const MAX_SETTINGS_BYTES = 2 ** 20;

export function readSettings(given: string | Uint8Array, format: string, version: number): unknown {
  if (given.length > MAX_SETTINGS_BYTES) {
    throw new DataError('too-large', `The file is over ${MAX_SETTINGS_BYTES} bytes, the limit.`);
  }
  const data = parseJsonFile(textOf(given));
  checkFormat(data, format, version);
  return data;
}
