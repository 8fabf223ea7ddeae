import type { Recording } from '../src/core/events/recording.js';
import { checkOneOf } from '../src/core/support/check.js';
import { drawnHeaderOf } from './diagram/header.js';
import type { DiagramEvents, DiagramKind } from './diagram/lane-events.js';
import { scriptOf } from './diagram/script.js';
import { parseSyntax } from './diagram/syntax.js';

/**
 * Turns a diagram into a recording of raw input (the default), action `'values'` or `'actions'`.
 * A typo throws an error with its line and column.
 */
export function parseDiagram<Kind extends DiagramKind = 'raw'>(
  text: string,
  kind: Kind = 'raw' as Kind,
): Recording<DiagramEvents[Kind]> {
  checkOneOf('parseDiagram: kind', kind, ['raw', 'values', 'actions']);
  const diagram = parseSyntax(text);
  const events = scriptOf(diagram, kind).map(({ time, event: step }) => {
    if (step.type === 'event') return { time, event: step.event as DiagramEvents[Kind] };
    throw new SyntaxError(
      `A recording holds no ${step.type} lane. Use it in marbleTest, or leave it out.`,
    );
  });
  return { startup: new Uint8Array(), ...drawnHeaderOf(diagram), duration: diagram.length, events };
}
