import type { AnyEvent } from '../src/core/events.js';
import type { Recording } from '../src/core/recording.js';
import { literal, templateBody } from './code-text.js';
import { kindOf } from './diagram/lane-events.js';
import { printDiagram } from './print-diagram.js';

export interface PrintTestOptions {
  /** The test's name. Default: `'survives the recorded input'`. */
  readonly name?: string;
  /** The module that exports the simulation. Default: `'./game.js'`. */
  readonly game?: string;
  /** It exports `input`, `start` and `step` by name, and not as its default. Default: false. */
  readonly namedExports?: boolean;
}

/** A vitest test that replays a short recording, and fails for as long as the game throws. */
export function printTest(
  recording: Recording<AnyEvent>,
  {
    name = 'survives the recorded input',
    game = './game.js',
    namedExports = false,
  }: PrintTestOptions = {},
): string {
  const { startup, duration, events } = recording;
  const diagram = templateBody(printDiagram({ startup, duration, events }), '    ');
  const kind = kindOf(events.at(0)?.event ?? { control: 'Space' });
  return `import { parseDiagram, runReplay } from 'marblepad/marbles';
import { expect, it } from 'vitest';
import ${namedExports ? '* as ' : ''}game from ${literal(game)};

it(${literal(name)}, () => {
  const recording = parseDiagram(\`
${diagram}
  \`${kind === 'raw' ? '' : `, '${kind}'`});
  expect(() => runReplay(recording, game)).not.toThrow();
});
`;
}
