// Apart from `bindingCodec`, since these are built on import and saved settings do not need them.

import * as t from 'io-ts';
import { bindingCodec } from '../core/bindings/binding-shapes.js';
import type { InputMap } from '../core/bindings/input-map.js';
import type { FixedClaim } from '../core/layers/claim-set.js';
import { codecOf } from '../core/support/decode.js';

/** On a tape any name passes as a control, and unknown fields are kept. */
const tapedBinding = bindingCodec(t.string, t.identity);

export const tapedMapCodec: t.Type<InputMap> = t.record(t.string, t.readonlyArray(tapedBinding));

export const tapedClaimCodec = codecOf<FixedClaim>('a claim', (data, context) => {
  const isMap = t.UnknownRecord.is(data) && typeof data.type !== 'string';
  return (isMap ? tapedMapCodec : tapedBinding).validate(data, context);
});
