// The codecs of bindings, for saved settings and for tapes alike.

import * as t from 'io-ts';
import type { FixedClaim } from '../layers/claim-set.js';
import { chain, codecOf, convert, delegate, finiteNumber, oneOf } from '../support/decode.js';
import { partsOf, type Binding } from './bindings.js';
import type { InputMap } from './input-map.js';
import { withParts } from './rebuild-binding.js';

/** The fields that a type of binding must have, and its options. */
type Shape = [required: t.Props, options: t.Props];

/**
 * The parameters are what tapes and saved settings do differently. `fold` is applied to keywords before
 * they are compared, and `checkFields` gets each binding with the names of the fields that its type has.
 */
export function bindingCodec(
  control: t.Mixed,
  fold: (keyword: unknown) => unknown,
  checkFields?: (type: string, fields: Record<string, unknown>, names: string[]) => void,
): t.Type<Binding> {
  function controlOr(shapes: Record<string, Shape>): t.Type<Binding> {
    const types = Object.keys(shapes);
    const tag = oneOf(types, fold, `a type of binding (${types.join(', ')})`);
    const tagged = t.type({ type: tag }, 'a control or a binding');
    const object = chain(tagged, ({ type, ...fields }, context) => {
      const [required, options] = shapes[type];
      checkFields?.(type, fields, Object.keys({ ...required, ...options }));
      const shape = t.intersection([t.type(required), t.partial(options)]);
      return delegate(shape, { type, ...fields }, context) as t.Validation<Binding>;
    });
    return codecOf(tagged.name, (data, context) =>
      delegate<Binding>(typeof data === 'string' ? control : object, data, context),
    );
  }

  const number = finiteNumber('a number');
  const shaping = {
    deadzone: number,
    outerZone: number,
    curve: number,
    scale: t.union([number, t.type({ x: number, y: number })]),
    invert: oneOf([true, false, 'x', 'y'], fold),
  };
  const opposite = oneOf(['neutral', 'last', 'first'], fold);
  const snap = oneOf([4, 8], fold);
  const side = oneOf(['negative', 'positive'], fold);
  const halfAxis: Shape = [
    { control, side },
    { press: number, release: number },
  ];
  const part = controlOr({ halfAxis });
  const binding = controlOr({
    halfAxis,
    axis: [
      { negative: part, positive: part },
      { ...shaping, opposite },
    ],
    vector: [
      { up: part, down: part, left: part, right: part },
      { ...shaping, opposite, snap },
    ],
    stick: [
      { control },
      { ...shaping, zone: oneOf(['round', 'axial'], fold), snap, swapAxes: t.boolean },
    ],
    analog: [{ control }, { ...shaping, rest: number }],
    chord: [{ controls: t.array(part, 'a list') }, {}],
  });
  // The builders check the ranges of the options, and which controls can be combined.
  return convert(binding, (valid) => withParts(valid, partsOf(valid)));
}

/** On a tape any name passes as a control, and unknown fields are kept. */
const tapedBinding = bindingCodec(t.string, t.identity);

export const tapedMapCodec: t.Type<InputMap> = t.record(t.string, t.readonlyArray(tapedBinding));

export const tapedClaimCodec = codecOf<FixedClaim>('a claim', (data, context) => {
  const isMap = t.UnknownRecord.is(data) && typeof data.type !== 'string';
  return (isMap ? tapedMapCodec : tapedBinding).validate(data, context);
});
