import type { BindingsOptions } from '../../../marbles/bindings/with-bindings.js';
import { checksIn } from '../../../marbles/callbacks.js';
import type { TapeReport } from '../../../marbles/suite/check-tape.js';
import { messageOf, printable, quote } from '../../core/support/result.js';
import { checkGame } from '../../game/runner.js';
import { gameIn, importModule } from '../game-module.js';
import { verifyFile } from '../verify-file.js';
import type { CliCommand, Flags } from './command.js';
import { withGameLogsAside } from './game-logs.js';
import { clearProgress } from './progress.js';
import { shellWord } from './shell-word.js';
import { tapesIn } from './tape-folder.js';

type Status = TapeReport<unknown>['status'] | 'unproven' | 'unusable';

/** Each status as a tape's label, and as the summary counts it. */
const WORDS: Record<Status, readonly [string, string]> = {
  passed: ['ok', 'passed'],
  updated: ['updated', 'updated'],
  outdated: ['DIFFERS', 'outdated'],
  unproven: ['UNPROVEN', 'unproven'],
  lost: ['NO GOAL', 'short of the goal'],
  failed: ['FAILS', 'failed'],
  unusable: ['ERROR', 'not checked'],
};
const LABEL_WIDTH = 9;

export const BINDINGS_OPTIONS = {
  bindings: {
    type: 'string',
    value: 'current',
    help: "play the tapes on the game's bindings, and not on their own",
  },
  renamed: { type: 'string', value: 'OLD=NEW,…', help: 'actions that have new names' },
} as const;

export function bindingsOf({ bindings, renamed }: Flags): BindingsOptions {
  const mode = bindings === undefined ? undefined : String(bindings).toLowerCase();
  if (mode !== undefined && mode !== 'current' && mode !== 'taped')
    throw new Error(`--bindings must be current or taped, but is ${quote(bindings)}.`);
  if (renamed === undefined) return { bindings: mode };
  const pairs = String(renamed)
    .split(',')
    .map((pair) => pair.split('=').map((name) => name.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes('')))
    throw new Error(`--renamed must be like jump=hop,run=walk, but is ${quote(renamed)}.`);
  return { bindings: mode, renamed: Object.fromEntries(pairs) as Record<string, string> };
}

function textOf(path: string, status: Status, lines: readonly string[]): string {
  const heading = WORDS[status][0].padEnd(LABEL_WIDTH) + printable(path);
  if (status === 'passed') return `${heading}  ${lines.join(' ')}`;
  return [heading, ...lines.map((line) => ' '.repeat(LABEL_WIDTH) + line)].join('\n');
}

function summaryOf(statuses: readonly Status[]): string {
  const counts = Object.entries(WORDS).flatMap(([status, [, word]]) => {
    const { length } = statuses.filter((each) => each === status);
    return length > 0 ? `${length} ${word}` : [];
  });
  const advice = statuses.some((status) => status === 'outdated' || status === 'unproven')
    ? ' If the game is right, renew the checksums with --update.'
    : '';
  return `${statuses.length} ${statuses.length === 1 ? 'tape' : 'tapes'}: ${counts.join(', ')}.${advice}`;
}

export const verify: CliCommand = {
  operands: ['FOLDER', 'GAME'],
  summary: 'Replay a folder of tapes as tests',
  options: {
    update: { type: 'boolean', short: 'u', help: 'renew the checksums that differ' },
    ...BINDINGS_OPTIONS,
  },
  run: ([folder, gamePath], flags) =>
    withGameLogsAside(async (out) => {
      const bindings = bindingsOf(flags);
      const paths = tapesIn(folder);
      const module = await gameIn(gamePath, await importModule(gamePath));
      checkGame(gamePath, module.game, 'input');
      const checks = checksIn(module.exports, module.game);
      const options = { ...bindings, ...checks, update: !!flags.update };

      function check(path: string): { status: Status; lines: readonly string[] } {
        try {
          const report = verifyFile(path, module.game, options);
          if (report.status === 'outdated' && report.provesNothing)
            return { ...report, status: 'unproven' };
          if (report.status !== 'lost') return report;
          const command = `npx marblepad explore ${shellWord(gamePath)} --from ${shellWord(path)}`;
          return { ...report, lines: [...report.lines, `To find a new way: ${command}`] };
        } catch (error) {
          return {
            status: 'unusable',
            lines: [printable(messageOf(error).replace(`${path}: `, ''))],
          };
        }
      }

      const statuses = paths.map((path) => {
        const { status, lines } = check(path);
        clearProgress();
        out.log(textOf(path, status, lines));
        return status;
      });
      out.log(`\n${summaryOf(statuses)}`);
      if (statuses.includes('unusable')) return 2;
      return statuses.every((status) => status === 'passed' || status === 'updated') ? 0 : 1;
    }),
};
