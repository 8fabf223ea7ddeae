import * as t from 'io-ts';
import { type ActionOptions, checkActionOptions } from '../../core/bindings/action-options.js';
import { BINDING_SHAPES, bindingCodec } from '../../core/bindings/binding-shapes.js';
import type { Binding } from '../../core/bindings/bindings.js';
import type { ControlSpeller } from '../../core/controls/control-names.js';
import type { Mutable } from '../../core/events/events.js';
import type { SlotChange } from '../../core/rebinding/binding-changes.js';
import { type Direction, DIRECTIONS, isPart, wantOf } from '../../core/rebinding/binding-kind.js';
import { decodeOrThrow, finiteNumber } from '../../core/support/decode.js';
import { didYouMean } from '../../core/support/nearest.js';
import { DataError, messageOf, quote } from '../../core/support/result.js';

const MAX_CHORD = 16;

function refuse(path: string, cause: string): never {
  throw new DataError('invalid', `${path}: ${cause}`);
}

function spellControl(data: unknown, path: string, speller: ControlSpeller): string {
  const name = decodeOrThrow(t.string, data, path);
  if (name.trim() === '') refuse(path, 'the name of a control is missing.');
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

/** Far above what a menu can make, and low enough that applying them is quick. */
const MAX_CHANGES = 256;

export function decodeChanges(data: unknown, path: string, speller: ControlSpeller): SlotChange[] {
  const list = decodeOrThrow(t.array(t.UnknownRecord), data, path);
  if (list.length > MAX_CHANGES) refuse(path, `an action has at most ${MAX_CHANGES} changes.`);
  const directions = Object.values(DIRECTIONS).flat() as Direction[];
  return list.map((fields, index) => {
    const at = `${path}[${index}]`;
    const change: Mutable<SlotChange> = {};
    for (const [given, value] of Object.entries(fields)) {
      const key = given.toLowerCase();
      if (key === 'was' || key === 'now')
        change[key] = decodeBinding(value, `${at}.${key}`, speller);
      else if (key !== 'part') refuse(at, `${quote(given)} is not one of part, was, now.`);
      else
        change.part =
          directions.find((name) => name === String(value).toLowerCase()) ??
          refuse(`${at}.part`, `${quote(value)} is not one of ${directions.join(', ')}.`);
    }
    const { part, now = 'Unbound' } = change;
    if (part && !(isPart(now) && wantOf(now)))
      refuse(`${at}.now`, 'a direction takes one control that can be held.');
    return change;
  });
}

/** Options that this release does not know are kept. */
export function decodeOptions(data: unknown, path: string): ActionOptions {
  const number = finiteNumber('a number');
  const fields = {
    sensitivity: number,
    deadzone: number,
    invertX: t.boolean,
    invertY: t.boolean,
    toggle: t.boolean,
  };
  const spelt = Object.entries(decodeOrThrow(t.UnknownRecord, data, path)).map(([given, value]) => [
    Object.keys(fields).find((name) => name.toLowerCase() === given.toLowerCase()) ?? given,
    value,
  ]);
  const options = decodeOrThrow(t.partial(fields), Object.fromEntries(spelt), path);
  try {
    checkActionOptions(path, options);
  } catch (error) {
    throw new DataError('invalid', messageOf(error));
  }
  return options;
}
