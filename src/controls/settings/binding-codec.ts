// The codecs of a bindings file. People edit it, so they take any letter case and refuse unknown names.

import * as t from 'io-ts';
import { type ActionOptions, checkActionOptions } from '../../core/bindings/action-options.js';
import { bindingCodec } from '../../core/bindings/binding-shapes.js';
import type { Binding } from '../../core/bindings/bindings.js';
import type { ControlSpeller } from '../../core/controls/control-names.js';
import type { SlotChange } from '../../core/rebinding/binding-changes.js';
import { DIRECTIONS, isPart, wantOf } from '../../core/rebinding/binding-kind.js';
import { chain, convert, finiteNumber, oneOf } from '../../core/support/decode.js';
import { didYouMean } from '../../core/support/nearest.js';
import { quote } from '../../core/support/result.js';
import { recordOf, refuse } from './settings-json.js';

const MAX_CHORD = 16;
/** Far above what a menu can make, and low enough that applying them is quick. */
const MAX_CHANGES = 256;

const lowerCase = (value: unknown): unknown =>
  typeof value === 'string' ? value.toLowerCase() : value;

const findName = (fields: object, given: string): string | undefined =>
  Object.keys(fields).find((name) => lowerCase(name) === lowerCase(given));

const controlCodec = (speller: ControlSpeller): t.Type<string> =>
  chain(t.string, (name, context) => {
    if (name.trim() === '') refuse('the name of a control is missing.');
    const control = speller.spell(name) ?? speller.spell(name.trim());
    if (control) return t.success(control);
    // io-ts collects every failure. Finding a suggestion is slow, so only the reported one gets it.
    return t.failures([
      {
        value: name,
        context,
        get message(): string {
          return speller.complain(name);
        },
      },
    ]);
  });

function checkFields(type: string, fields: Record<string, unknown>, names: string[]): void {
  const key = Object.keys(fields).find((name) => !names.includes(name));
  if (key !== undefined)
    refuse(`${quote(key)} is not a field of ${type}.${didYouMean(key, names)}`);
  if (Array.isArray(fields.controls) && fields.controls.length > MAX_CHORD)
    refuse(`a chord has at most ${MAX_CHORD} controls.`);
}

export const savedBindingCodec = (speller: ControlSpeller): t.Type<Binding> =>
  bindingCodec(controlCodec(speller), lowerCase, checkFields);

/** An action with one binding needs no list. */
export const listCodec = (binding: t.Type<Binding>): t.Decoder<unknown, Binding[]> =>
  convert(t.unknown, (list) => [list].flat()).pipe(t.array(binding) as t.Mixed);

export function changesCodec(binding: t.Type<Binding>): t.Type<SlotChange[]> {
  const directions = Object.values(DIRECTIONS).flatMap((names) => names!);
  const fields = { part: oneOf(directions, lowerCase), was: binding, now: binding };
  const keys = recordOf(
    t.unknown,
    (given) => findName(fields, given) ?? refuse(`${quote(given)} is not one of part, was, now.`),
  );
  const change = convert(keys.pipe(t.partial(fields)), (valid) => {
    const { part, now = 'Unbound' } = valid;
    if (!part || (isPart(now) && wantOf(now))) return valid;
    return refuse('a direction takes one control that can be held as its "now".');
  });
  return convert(t.array(change, 'a list of changes'), (list) =>
    list.length > MAX_CHANGES ? refuse(`an action has at most ${MAX_CHANGES} changes.`) : list,
  );
}

/** Options that this release does not know are kept. */
export function optionsCodec(): t.Type<ActionOptions> {
  const [number, flag] = [finiteNumber('a number'), t.boolean];
  const fields = {
    sensitivity: number,
    deadzone: number,
    invertX: flag,
    invertY: flag,
    toggle: flag,
  };
  const keys = recordOf(t.unknown, (given) => findName(fields, given) ?? given);
  return convert(keys.pipe(t.partial(fields)), (options) => {
    checkActionOptions('out of range', options);
    return options;
  });
}

/** An entry that this release does not know is kept, and has no effect. */
export const preferencesCodec = (): t.Type<Record<string, string>> =>
  recordOf(t.string, t.identity);
