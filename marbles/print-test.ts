import type { AnyEvent } from '../src/core/events/events.js';
import { checkRecording, type Recording } from '../src/core/events/recording.js';
import { checkOneOf } from '../src/core/support/check.js';
import { literal, templateBody } from './code-text.js';
import { eventKindOf } from './diagram/lane-events.js';
import { printDiagram } from './print-diagram.js';

export interface PrintTestOptions {
  /** The test's name. Default: `'survives the recorded input'`. */
  readonly name?: string;
  /** The module that exports the simulation. Default: `'./game.js'`. */
  readonly game?: string;
  /** What it exports: a simulation as its `'default'`, the same by `'name'`, or a function `'fails'`. */
  readonly exports?: 'default' | 'name' | 'fails';
}

/** A vitest test that replays a short recording, and fails for as long as the game throws. */
export function printTest(
  recording: Recording<AnyEvent>,
  {
    name = 'survives the recorded input',
    game = './game.js',
    exports = 'default',
  }: PrintTestOptions = {},
): string {
  checkRecording(recording);
  checkOneOf('printTest: exports', exports, ['default', 'name', 'fails']);
  const { startup, duration, events, rules } = recording;
  // A replay reads no more than this, but `fails` may read anything.
  const needed =
    exports === 'fails' ? recording : { startup, duration, events, ...(rules && { rules }) };
  const diagram = templateBody(printDiagram(needed), '    ');
  const [first] = events;
  const kind = first ? eventKindOf(first.event) : 'raw';
  const imported = { default: 'game', name: '* as game', fails: '{ fails }' }[exports];
  const [kit, mode, check] =
    exports === 'fails'
      ? ['parseDiagram', 'async ', 'expect(await fails(recording)).toBe(false)']
      : ['parseDiagram, runReplay', '', 'expect(() => runReplay(recording, game)).not.toThrow()'];
  return `import { ${kit} } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import ${imported} from ${literal(game)};

it(${literal(name)}, ${mode}() => {
  const recording = parseDiagram(\`
${diagram}
  \`${kind === 'raw' ? '' : `, '${kind}'`});
  ${check};
});
`;
}
