import * as t from 'io-ts';
import { partsOf, type Binding, type BindingPart } from '../core/bindings/bindings.js';
import type { ControlSpeller } from '../core/controls/control-names.js';
import { decodeOrThrow, finiteNumber } from '../core/support/decode.js';
import { didYouMean } from '../core/support/nearest.js';
import { withParts } from '../core/bindings/rebuild-binding.js';
import { DataError, messageOf, printable, quote } from '../core/support/result.js';

const number = finiteNumber('a number');
const shaping = {
  deadzone: number,
  outerZone: number,
  curve: number,
  scale: t.union([number, t.type({ x: number, y: number })]),
  invert: t.union([t.boolean, t.string]),
};

/** For each type of binding, the fields that hold its parts, and its options. */
const SHAPES: Record<string, { parts: string[]; options: t.Props }> = {
  halfAxis: { parts: ['control'], options: { side: t.string, press: number, release: number } },
  axis: { parts: ['negative', 'positive'], options: { ...shaping, opposite: t.string } },
  vector: {
    parts: ['up', 'down', 'left', 'right'],
    options: { ...shaping, opposite: t.string, snap: number },
  },
  stick: {
    parts: ['control'],
    options: { ...shaping, zone: t.string, snap: number, swapAxes: t.boolean },
  },
  analog: { parts: ['control'], options: shaping },
  chord: { parts: ['controls'], options: {} },
};

const MAX_CHORD = 16;

function refuse(path: string, cause: string): never {
  throw new DataError('invalid', `${path}: ${cause}`);
}

function decodeControl(data: unknown, path: string, speller: ControlSpeller): BindingPart {
  const name = decodeOrThrow(t.string, data, path);
  return (speller.spell(name) ??
    speller.spell(name.trim()) ??
    refuse(path, speller.complain(name))) as BindingPart;
}

/** Reads a binding that a person may have edited. `isPart` allows only a control or half an axis. */
export function decodeBinding(
  data: unknown,
  path: string,
  speller: ControlSpeller,
  isPart = false,
): Binding {
  if (typeof data === 'string') return decodeControl(data, path, speller);
  const fields: Record<string, unknown> = decodeOrThrow(
    t.type({ type: t.string }, 'a control or a binding'),
    data,
    path,
  );
  const types = isPart ? ['halfAxis'] : Object.keys(SHAPES);
  const given = fields.type as string;
  const type =
    types.find((name) => name.toLowerCase() === given.toLowerCase()) ??
    refuse(`${path}.type`, `${quote(given)} is not one of ${types.join(', ')}.`);
  const { parts, options } = SHAPES[type];
  decodeOrThrow(t.partial(options), fields, path);

  const binding: Record<string, unknown> = { type };
  for (const [key, value] of Object.entries(fields)) {
    if (Object.hasOwn(options, key))
      binding[key] = typeof value === 'string' ? value.toLowerCase() : value;
    else if (key !== 'type' && !parts.includes(key)) {
      refuse(
        path,
        `${quote(key)} is not a field of ${type}.${didYouMean(key, [...parts, ...Object.keys(options)])}`,
      );
    }
  }
  for (const key of parts) {
    const at = `${path}.${key}`;
    if (key === 'controls') {
      const list = decodeOrThrow(t.UnknownArray, fields[key], at);
      if (list.length > MAX_CHORD) refuse(at, `a chord has at most ${MAX_CHORD} controls.`);
      binding[key] = list.map((part, index) =>
        decodeBinding(part, `${at}[${index}]`, speller, true),
      );
    } else {
      binding[key] =
        key === 'control'
          ? decodeControl(fields[key], at, speller)
          : decodeBinding(fields[key], at, speller, true);
    }
  }
  try {
    // The builders know which options make sense.
    return withParts(binding as unknown as Binding, partsOf(binding as unknown as Binding));
  } catch (error) {
    return refuse(path, printable(messageOf(error)));
  }
}
