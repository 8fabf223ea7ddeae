import type { AnyEvent } from '../src/core/events/events.js';
import { checkRecording, type Recording } from '../src/core/events/recording.js';
import { check, checkOneOf } from '../src/core/support/check.js';
import { literal, templateBody } from './code-text.js';
import { eventKindOf } from './diagram/lane-events.js';
import { printDiagram } from './print-diagram.js';
import { hasMark } from './tape-marks.js';

export interface PrintTestOptions {
  /** The test's name. Default: `'survives the recorded input'`, or one that suits a finding. */
  readonly name?: string;
  /** The module that exports the simulation. Default: `'./game.js'`. */
  readonly game?: string;
  /** What it exports: a simulation as its `'default'`, the same by `'name'`, or a function `'fails'`. */
  readonly exports?: 'default' | 'name' | 'fails';
  /** In place of `exports`, the name under which it exports the simulation as one object. */
  readonly exportName?: string;
  /** Whether the test must first await the game's `load`. */
  readonly hasLoad?: boolean;
  /** Which of `'goal'` and `'always'` are fields of the game. The others are imported by name. */
  readonly inGame?: readonly string[];
}

type Check = 'goal' | 'always';

const NAMES = {
  crash: 'survives the recorded input',
  always: 'keeps its rule under the recorded input',
  goal: 'reaches the goal by the recorded input',
};

function importOf({ exports, exportName }: PrintTestOptions, others: readonly string[]): string {
  if (exports === 'fails') return '{ fails }';
  if (exports === 'name') return '* as game';
  const own =
    exportName === undefined ? [] : [exportName === 'game' ? 'game' : `${exportName} as game`];
  const names = [...own, ...others];
  const parts = [
    ...(own.length > 0 ? [] : ['game']),
    ...(names.length > 0 ? [`{ ${names.join(', ')} }`] : []),
  ];
  return parts.join(', ');
}

function checksOf(marks: readonly Check[], refer: (mark: Check) => string): string[] {
  const options = marks.map((mark) =>
    mark === 'goal'
      ? `until: (world) => ${refer(mark)}(world)`
      : `onTick: (world, tick) => expect(${refer(mark)}(world), \`tick \${tick}\`).toBe(true)`,
  );
  const replay = `runReplay(recording, game${marks.length > 0 ? `, { ${options.join(', ')} }` : ''})`;
  if (marks.length === 0) return [`expect(() => ${replay}).not.toThrow();`];
  if (marks.includes('goal')) return [`expect(${replay}.isStopped).toBe(true);`];
  // The rule may be broken at the start, where there is no tick.
  return [`const { state } = ${replay};`, `expect(${refer('always')}(state)).toBe(true);`];
}

/**
 * A vitest test that replays a short recording, and fails for as long as the game throws. For a finding
 * of `explore` it also checks the rule or the goal, which the game's module exports as `always` or `goal`.
 */
export function printTest(
  given: Recording<AnyEvent> | { readonly recording: Recording<AnyEvent> },
  options: PrintTestOptions = {},
): string {
  const isFinding = typeof (given as { recording?: unknown } | undefined)?.recording === 'object';
  const recording = (
    isFinding ? (given as { recording: unknown }).recording : given
  ) as Recording<AnyEvent>;
  checkRecording(recording);
  const { game = './game.js', exports = 'default', exportName, hasLoad, inGame = [] } = options;
  checkOneOf('printTest: exports', exports, ['default', 'name', 'fails']);
  const isName =
    exportName === undefined || /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(exportName);
  check(isName, 'printTest: exportName', 'an identifier', exportName);
  const { startup, duration, events, rules } = recording;
  const usesFails = exports === 'fails';
  // A replay reads no more than this, but `fails` may read anything.
  const needed = usesFails ? recording : { startup, duration, events, ...(rules && { rules }) };
  const diagram = templateBody(printDiagram(needed), '    ');
  const kind = events.length > 0 ? eventKindOf(events[0].event) : 'raw';
  const marks = (['goal', 'always'] as const).filter(
    (mark) => !usesFails && hasMark(recording, mark),
  );
  const imported = marks.filter((mark) => exports !== 'name' && !inGame.includes(mark));
  const lines = usesFails
    ? ['expect(await fails(recording)).toBe(false);']
    : [
        ...(hasLoad ? ['await game.load();'] : []),
        ...checksOf(marks, (mark) => (imported.includes(mark) ? mark : `game.${mark}`)),
      ];
  return `import { parseDiagram${usesFails ? '' : ', runReplay'} } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import ${importOf(options, imported)} from ${literal(game)};

it(${literal(options.name ?? NAMES[marks.at(0) ?? 'crash'])}, ${usesFails || hasLoad ? 'async ' : ''}() => {
  const recording = parseDiagram(\`
${diagram}
  \`${kind === 'raw' ? '' : `, '${kind}'`});
  ${lines.join('\n  ')}
});
`;
}
