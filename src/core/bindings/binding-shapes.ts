// The codecs of bindings, for saved settings and for tapes alike.

import * as t from 'io-ts';
import type { Control, StickControl } from '../controls/controls.js';
import type { FixedClaim } from '../layers/claim-set.js';
import { anyName, finiteNumber } from '../support/decode.js';
import { messageOf, printable } from '../support/result.js';
import { partsOf, type AnalogBinding, type AxisControl, type Binding } from './bindings.js';
import type { InputMap } from './input-map.js';
import { withParts } from './rebuild-binding.js';

const number = finiteNumber('a number');
const control = anyName<Control>();
const oneOf = <const Value extends string | number | boolean>(...values: Value[]): t.Type<Value> =>
  new t.Type<Value>(
    `one of ${values.join(', ')}`,
    (value): value is Value => values.includes(value as Value),
    (value, context) =>
      values.includes(value as Value) ? t.success(value as Value) : t.failure(value, context),
    t.identity,
  );

const shaping = {
  deadzone: number,
  outerZone: number,
  curve: number,
  scale: t.union([number, t.type({ x: number, y: number })]),
  invert: oneOf<boolean | 'x' | 'y'>(true, false, 'x', 'y'),
};
const opposite = oneOf('neutral', 'last', 'first');
const snap = oneOf(4, 8);

const shape = <Type extends string, Parts extends t.Props, Options extends t.Props>(
  type: Type,
  parts: Parts,
  options: Options,
): t.IntersectionC<[t.TypeC<{ type: t.LiteralC<Type> } & Parts>, t.PartialC<Options>]> =>
  t.intersection([t.type({ type: t.literal(type), ...parts }), t.partial(options)]);

const halfAxisShape = shape(
  'halfAxis',
  { control: anyName<AxisControl>(), side: oneOf('negative', 'positive') },
  { press: number, release: number },
);
const part = t.union([control, halfAxisShape]);

/** For each type of binding, the fields that it must have and then its options. */
export const BINDING_SHAPES = {
  halfAxis: halfAxisShape,
  axis: shape('axis', { negative: part, positive: part }, { ...shaping, opposite }),
  vector: shape(
    'vector',
    { up: part, down: part, left: part, right: part },
    { ...shaping, opposite, snap },
  ),
  stick: shape(
    'stick',
    { control: anyName<StickControl>() },
    { ...shaping, zone: oneOf('round', 'axial'), snap, swapAxes: t.boolean },
  ),
  analog: shape(
    'analog',
    { control: anyName<AnalogBinding['control']>() },
    { ...shaping, rest: number },
  ),
  chord: shape('chord', { controls: t.array(part) }, {}),
};

const typed = t.type(
  { type: t.keyof(BINDING_SHAPES, 'a type of binding') },
  'a control or a binding',
);

function validateBinding(data: unknown, context: t.Context): t.Validation<Binding> {
  if (typeof data === 'string') return control.validate(data, context);
  const tagged = typed.validate(data, context);
  if (tagged._tag === 'Left') return tagged;
  const codec = BINDING_SHAPES[tagged.right.type];
  // The path skips an intersection's members, so the context must say that this is one.
  const shaped = codec.validate(
    data,
    context.with(-1, { ...context[context.length - 1], type: codec }),
  );
  if (shaped._tag === 'Left') return shaped;
  try {
    // The builders know which options make sense.
    return t.success(withParts(shaped.right, partsOf(shaped.right)));
  } catch (error) {
    return t.failure(data, context, printable(messageOf(error)));
  }
}

const codecOf = <T>(name: string, validate: t.Validate<unknown, T>): t.Type<T> =>
  new t.Type<T>(
    name,
    (data): data is T => validate(data, [])._tag === 'Right',
    validate,
    t.identity,
  );

/** Any name passes as a control here, and fields that we do not know are left alone. */
export const bindingCodec = codecOf('a control or a binding', validateBinding);

export const tapedMapCodec: t.Type<InputMap> = t.record(t.string, t.readonlyArray(bindingCodec));

export const tapedClaimCodec = codecOf<FixedClaim>('a claim', (data, context) =>
  (t.UnknownRecord.is(data) && typeof data.type !== 'string'
    ? tapedMapCodec
    : bindingCodec
  ).validate(data, context),
);
