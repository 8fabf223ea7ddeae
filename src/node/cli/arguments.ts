import { parseArgs } from 'node:util';
import { didYouMean } from '../../core/support/nearest.js';
import { quote } from '../../core/support/result.js';
import type { CliCommand, Flags } from './command.js';

const COMMON_OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

/** ` Did you mean "--force"?` The dashes do not count, so that "-force" is near and "--x" is not. */
export const nearestOption = (given: string, names: readonly string[]): string =>
  didYouMean(given.replace(/^-+/, ''), names).replace('"', '"--');

/** Splits a command's arguments. The refusals are ours, since Node's advise on `--` and suggest nothing. */
export function parseArguments(
  name: string,
  command: CliCommand,
  args: string[],
): { operands: string[]; flags: Flags } {
  const options = { ...command.options, ...COMMON_OPTIONS };
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const [given] = args[token.index].split('=');
    if (!Object.hasOwn(options, token.name) || given !== token.rawName) {
      const own = Object.keys(command.options).map((flag) => `--${flag}`);
      const hint = nearestOption(given, Object.keys(options)) || ` It has ${own.join(', ')}.`;
      throw new Error(`${quote(given)} is not an option of ${name}.${hint}`);
    }
    const option = command.options[token.name] as CliCommand['options'][string] | undefined;
    if (option?.type !== 'string') {
      if (token.inlineValue) throw new Error(`${given} takes no value.`);
    } else if (!token.value || (!token.inlineValue && token.value.startsWith('--'))) {
      throw new Error(`${given} needs a value: ${given} ${option.value}.`);
    }
  }
  return { operands: positionals, flags: values };
}
