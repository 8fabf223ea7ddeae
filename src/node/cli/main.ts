import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { didYouMean } from '../../core/support/nearest.js';
import { messageOf, printable, quote } from '../../core/support/result.js';
import type { CliCommand } from './command.js';
import { convert } from './convert.js';
import { diagram } from './diagram.js';
import { diff } from './diff.js';
import { inspect } from './inspect.js';
import { clearProgress } from './progress.js';
import { shrink } from './shrink.js';
import { svg } from './svg.js';

const COMMANDS = new Map<string, CliCommand>(
  Object.entries({ inspect, convert, diff, diagram, svg, shrink }),
);

const usageOf = (name: string, { operands }: CliCommand): string => `${name} ${operands.join(' ')}`;

function overview(): string {
  const rows = [...COMMANDS].map(
    ([name, command]) => `  ${usageOf(name, command).padEnd(22)}${command.summary}`,
  );
  return `Usage: marblepad COMMAND [options]

${rows.join('\n')}

A file may be a tape, JSON Lines or a Stem file. "marblepad COMMAND --help" lists the options.
Exit codes: 0 done, 1 the recordings differ or do not fail, 2 bad arguments or a bad file.`;
}

function helpOf(name: string, command: CliCommand): string {
  const rows = Object.entries(command.options).map(
    ([flag, { value = '', help }]) => `  ${`--${flag} ${value}`.padEnd(18)}${help}`,
  );
  return `Usage: marblepad ${usageOf(name, command)} [options]\n\n${command.summary}\n\n${rows.join('\n')}`;
}

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === undefined || ['--help', '-h', 'help'].includes(name)) {
    (name ? console.log : console.error)(overview());
    return name ? 0 : 2;
  }
  if (name === '--version') {
    const load = createRequire(import.meta.url);
    console.log((load('marblepad/package.json') as { version: string }).version);
    return 0;
  }
  const command = COMMANDS.get(name);
  if (!command)
    throw new Error(
      `${quote(name)} is not a command.${didYouMean(name, COMMANDS.keys()) || ' Try --help.'}`,
    );
  const options = { ...command.options, help: { type: 'boolean', short: 'h' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) {
    console.log(helpOf(name, command));
    return 0;
  }
  if (positionals.length !== command.operands.length)
    throw new Error(`Usage: marblepad ${usageOf(name, command)} [options]`);
  return command.run(positionals, values);
}

/** Returns the exit code. A failure is one line, with no stack trace. */
export async function main(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    clearProgress();
    console.error(`marblepad: ${printable(messageOf(error).replace(/\s*\n\s*/g, ' '))}`);
    return 2;
  }
}
