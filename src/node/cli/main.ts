import { createRequire } from 'node:module';
import { didYouMean } from '../../core/support/nearest.js';
import { messageOf, printable, quote } from '../../core/support/result.js';
import { nearestOption, parseArguments } from './arguments.js';
import type { CliCommand } from './command.js';
import { convert } from './convert.js';
import { diagram } from './diagram.js';
import { diff } from './diff.js';
import { explore } from './explore.js';
import { inspect } from './inspect.js';
import { clearProgress } from './progress.js';
import { shrink } from './shrink.js';
import { svg } from './svg.js';
import { verify } from './verify.js';

const COMMANDS = new Map<string, CliCommand>(
  Object.entries({ inspect, convert, diff, diagram, svg, shrink, verify, explore }),
);

const usageOf = (name: string, { operands }: CliCommand): string => `${name} ${operands.join(' ')}`;

function overview(): string {
  const rows = [...COMMANDS].map(
    ([name, command]) => `  ${usageOf(name, command).padEnd(22)}${command.summary}`,
  );
  return `Usage: marblepad COMMAND [options]

${rows.join('\n')}

A file may be a tape, JSON Lines or a Stem file. "marblepad COMMAND --help" lists the options,
and "marblepad --version" or -v gives the version.
Exit codes: 0 done, 1 a check or a comparison has failed, 2 bad arguments or a bad file.`;
}

function helpOf(name: string, command: CliCommand): string {
  const rows = Object.entries(command.options).map(
    ([flag, { value = '', help }]) => `  ${`--${flag} ${value}`.padEnd(21)}${help}`,
  );
  return `Usage: marblepad ${usageOf(name, command)} [options]\n\n${command.summary}\n\n${rows.join('\n')}`;
}

function version(): string {
  const load = createRequire(import.meta.url);
  return (load('marblepad/package.json') as { version: string }).version;
}

function commandNamed(name: string): CliCommand {
  const command = COMMANDS.get(name);
  if (command) return command;
  const hint =
    didYouMean(name, COMMANDS.keys()) ||
    nearestOption(name, ['help', 'version']) ||
    (name.startsWith('-') ? ' Options go after the command. Try --help.' : ' Try --help.');
  throw new Error(`${quote(name)} is not a command.${hint}`);
}

function answer(text: string): number {
  console.log(text);
  return 0;
}

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(overview());
    return 2;
  }
  if (['--help', '-h', 'help'].includes(name))
    return answer(args.length > 0 ? helpOf(args[0], commandNamed(args[0])) : overview());
  if (name === '--version' || name === '-v') return answer(version());
  const command = commandNamed(name);
  const { operands, flags } = parseArguments(name, command, args);
  if (flags.help) return answer(helpOf(name, command));
  if (flags.version) return answer(version());
  if (operands.length !== command.operands.length)
    throw new Error(`Usage: marblepad ${usageOf(name, command)} [options]`);
  return command.run(operands, flags);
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
