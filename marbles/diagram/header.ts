import type { Recording } from '../../src/core/events/recording.js';
import { didYouMean } from '../../src/core/support/nearest.js';
import { messageOf, quote } from '../../src/core/support/result.js';
import { headerFields } from '../../src/tape/header-codec.js';
import { fromHex } from '../../src/tape/hex.js';
import { diagramError, parseJsonAt, type Diagram } from './syntax.js';

export type DrawnHeader = Partial<Omit<Recording<never>, 'events' | 'duration'>>;

const FIELDS = ['fps', 'notes', 'actions', 'rules', 'checksums', 'incomplete'];

/** What the lines `startup = …` and `header = …` say. */
export function drawnHeaderOf({ settings }: Diagram): DrawnHeader {
  const [hex, line] = [settings.get('startup'), settings.get('header')];
  const startup = hex && fromHex(hex.value);
  if (hex && !startup) throw diagramError(hex.spot, 'Startup data is pairs of hexadecimal digits.');
  if (!line) return startup ? { startup } : {};
  const header = parseJsonAt(line.value, line.spot) as object;
  try {
    headerFields(header);
  } catch (error) {
    throw diagramError(line.spot, messageOf(error));
  }
  for (const name of Object.keys(header).filter((key) => !FIELDS.includes(key))) {
    const hint = didYouMean(name, FIELDS, 1);
    if (hint) throw diagramError(line.spot, `${quote(name)} is not a field of the header.${hint}`);
  }
  return { ...header, ...(startup && { startup }) };
}
