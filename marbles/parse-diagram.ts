import type { Recording } from '../src/core/events/recording.js';
import { fromHex } from '../src/tape/hex.js';
import type { DiagramEvents, DiagramKind } from './diagram/lane-events.js';
import { scriptOf } from './diagram/script.js';
import { diagramError, parseJsonAt, parseSyntax } from './diagram/syntax.js';

/**
 * Turns a diagram into a recording of raw input (the default), action `'values'` or `'actions'`.
 * A typo throws an error with its line and column.
 */
export function parseDiagram<Kind extends DiagramKind = 'raw'>(
  text: string,
  kind: Kind = 'raw' as Kind,
): Recording<DiagramEvents[Kind]> {
  const diagram = parseSyntax(text);
  const hex = diagram.settings.get('startup');
  const header = diagram.settings.get('header');
  const startup = fromHex(hex?.value ?? '');
  if (hex && !startup) throw diagramError(hex.spot, 'Startup data is pairs of hexadecimal digits.');
  const events = scriptOf(diagram, kind).map(({ time, event: cue }) => {
    if (cue.type === 'event') return { time, event: cue.event as DiagramEvents[Kind] };
    throw new SyntaxError(
      `A recording holds no ${cue.type} lane. Use it in marbleTest, or leave it out.`,
    );
  });
  return {
    ...(header && (parseJsonAt(header.value, header.spot) as object)),
    startup: startup ?? new Uint8Array(),
    duration: diagram.length,
    events,
  };
}
