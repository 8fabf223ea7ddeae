import * as t from 'io-ts';
import { decodeOrThrow, parseJson } from '../core/support/decode.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';
import { COMMANDS } from './command-codec.js';
import { checkRules, COMMAND_FIELDS } from './commands.js';

function refuseUnknown(type: unknown): never {
  const hint = didYouMean(String(type), Object.keys(COMMANDS), 1);
  const problem = `id: ${quote(type)} is not a controller's command.`;
  if (hint || typeof type !== 'string') throw new DataError('invalid', problem + hint);
  throw new DataError('too-new', `${problem} If a newer release wrote it, update marblepad.`);
}

/** Checks the `id` of a command's event. */
export function checkCommand(id: string): void {
  const [name, ...values] = decodeOrThrow(t.UnknownArray, parseJson(id, {}), 'id');
  const type = t.keyof(COMMANDS).is(name) ? name : refuseUnknown(name);
  const codecs: t.Props = COMMANDS[type];
  // First, since later rules may have changed the other fields.
  if (type === 'prime' && typeof values[1] === 'number') checkRules(values[1]);
  COMMAND_FIELDS[type].forEach((field, index) =>
    decodeOrThrow<unknown>(codecs[field], values[index], `id[${index + 1}]`),
  );
}
