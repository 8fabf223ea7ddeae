// The codecs of bindings, for saved settings and for tapes alike.
// They avoid `t.union` and `t.intersection`, which would add 1.2 kB to a game that saves its bindings.

import * as t from 'io-ts';
import { chain, codecOf, convert, delegate, finiteNumber, oneOf } from '../support/decode.js';
import { partsOf, type Binding } from './bindings.js';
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
      const shape = chain(t.type(required), (valid, at) => delegate(t.partial(options), valid, at));
      return delegate(shape, { type, ...fields }, context) as t.Validation<Binding>;
    });
    return codecOf(tagged.name, (data, context) =>
      delegate<Binding>(typeof data === 'string' ? control : object, data, context),
    );
  }

  const number = finiteNumber('a number');
  const perAxis = t.type({ x: number, y: number });
  const scale = codecOf('a scale', (data, context) =>
    delegate<unknown>(t.UnknownRecord.is(data) ? perAxis : number, data, context),
  );
  const shaping = {
    deadzone: number,
    outerZone: number,
    curve: number,
    scale,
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
