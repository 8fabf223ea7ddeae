import { lengthOf, PHASES } from '../../src/core/events/events.js';
import type { Fields } from '../../src/core/events/lane-name.js';

/** What a symbol says about an event. */
export interface Meaning {
  readonly fields: Fields;
  /** `edge`: the phase counts where events have one, else the value. `whole`: the entire event. */
  readonly form: 'edge' | 'some' | 'any' | 'whole';
}

const REASONS = ['blur', 'unplug', 'rebind', 'layer', 'chord', 'playback'] as const;

/** What one word of a legend says, if anything: a number, `[x, y]`, a phase, a reason or `delta`. */
export function fieldsOfWord(word: string): Fields | undefined {
  const cancelled = REASONS.find((reason) => reason === word);
  const phase = PHASES.find((name) => name === word);
  if (cancelled) return { cancelled };
  if (phase) return { phase };
  if (word === 'delta') return { delta: true };
  const parts = word.replace(/^\[|\]$/g, '').split(',');
  const isNumeric = parts.every((part) => part.trim() && Number.isFinite(Number(part)));
  if (!isNumeric || parts.length !== (word.startsWith('[') ? 2 : 1)) return undefined;
  const [x, y] = parts.map(Number);
  return parts.length > 1 ? { value: lengthOf(x, y), x, y } : { value: x };
}

const edge = (fields: Fields): Meaning => ({ fields, form: 'edge' });
const some = (fields: Fields): Meaning => ({ fields, form: 'some' });

function builtInSymbols(): Map<string, Meaning> {
  const symbols = new Map<string, Meaning>([
    ['p', edge({ phase: 'press', value: 1 })],
    ['r', edge({ phase: 'release', value: 0 })],
    ['h', some({ phase: 'hold' })],
    ['c', some({ phase: 'change' })],
    ['x', { fields: {}, form: 'any' }],
    ['<', some({ value: -1 })],
    ['>', some({ value: 1 })],
  ]);
  for (const cancelled of REASONS)
    symbols.set(cancelled[0].toUpperCase(), some({ value: 0, cancelled }));
  for (let tenths = 0; tenths < 10; tenths++)
    symbols.set(String(tenths), some({ value: tenths / 10 }));
  [...'↖↑↗←·→↙↓↘'].forEach((arrow, index) => {
    const [x, y] = [(index % 3) - 1, Math.floor(index / 3) - 1];
    const length = lengthOf(x, y);
    if (length) symbols.set(arrow, some({ value: 1, x: x / length, y: y / length }));
  });
  return symbols;
}

export const SYMBOLS: ReadonlyMap<string, Meaning> = /* @__PURE__ */ builtInSymbols();

/** So that a diagram can say 0.3 for 0.1 + 0.2. */
const TOLERANCE = 1e-9;

export function matches({ fields, form }: Meaning, event: Fields): boolean {
  if (form === 'any') return true;
  if (fields.cancelled !== event.cancelled) return false;
  const ignored = form === 'edge' ? (event.phase ? 'value' : 'phase') : undefined;
  return (Object.entries(fields) as [keyof Fields, unknown][]).every(([key, expected]) => {
    const actual = event[key];
    if (key === ignored || expected === actual) return true;
    const areNumbers = typeof expected === 'number' && typeof actual === 'number';
    return areNumbers && Math.abs(expected - actual) <= TOLERANCE;
  });
}
