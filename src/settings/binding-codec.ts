import * as t from 'io-ts';
import { BINDING_SHAPES, bindingCodec } from '../core/bindings/binding-shapes.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { ControlSpeller } from '../core/controls/control-names.js';
import { decodeOrThrow } from '../core/support/decode.js';
import { didYouMean } from '../core/support/nearest.js';
import { DataError, quote } from '../core/support/result.js';

const MAX_CHORD = 16;

function refuse(path: string, cause: string): never {
  throw new DataError('invalid', `${path}: ${cause}`);
}

function spellControl(data: unknown, path: string, speller: ControlSpeller): string {
  const name = decodeOrThrow(t.string, data, path);
  return speller.spell(name) ?? speller.spell(name.trim()) ?? refuse(path, speller.complain(name));
}

/** Puts what a person typed into its proper letter case, and refuses names that we do not know. */
function respell(data: unknown, path: string, speller: ControlSpeller, isPart = false): unknown {
  if (typeof data === 'string') return spellControl(data, path, speller);
  const { type: given, ...fields } = decodeOrThrow(
    t.type({ type: t.string }, 'a control or a binding'),
    data,
    path,
  );
  const types = isPart ? ['halfAxis'] : Object.keys(BINDING_SHAPES);
  const type =
    types.find((name) => name.toLowerCase() === given.toLowerCase()) ??
    refuse(`${path}.type`, `${quote(given)} is not one of ${types.join(', ')}.`);
  const [required, options] = BINDING_SHAPES[type as keyof typeof BINDING_SHAPES].types;
  const names = Object.keys({ ...required.props, ...options.props }).filter(
    (key) => key !== 'type',
  );

  const respellField = (key: string, value: unknown): unknown => {
    const at = `${path}.${key}`;
    if (!names.includes(key))
      refuse(path, `${quote(key)} is not a field of ${type}.${didYouMean(key, names)}`);
    if (key === 'control') return spellControl(value, at, speller);
    if (key === 'controls') {
      const list = decodeOrThrow(t.UnknownArray, value, at);
      if (list.length > MAX_CHORD) refuse(at, `a chord has at most ${MAX_CHORD} controls.`);
      return list.map((part, index) => respell(part, `${at}[${index}]`, speller, true));
    }
    if (key !== 'side' && key in required.props) return respell(value, at, speller, true);
    return typeof value === 'string' ? value.toLowerCase() : value;
  };
  const respelt = Object.entries(fields).map(([key, value]) => [key, respellField(key, value)]);
  return { type, ...Object.fromEntries(respelt) };
}

/** Reads a binding that a person may have edited. */
export const decodeBinding = (data: unknown, path: string, speller: ControlSpeller): Binding =>
  decodeOrThrow(bindingCodec, respell(data, path, speller), path);
