import * as t from 'io-ts';
import type { Control, Device } from '../core/controls/controls.js';
import { anyName, finiteNumber } from '../core/support/decode.js';

const number = finiteNumber('a number');

export const cancelReason = t.keyof({
  blur: 0,
  unplug: 0,
  rebind: 0,
  layer: 0,
  chord: 0,
  playback: 0,
});
export const phase = t.keyof({ press: 0, release: 0, change: 0, hold: 0 });
const reading = { x: number, y: number, delta: t.literal(true), cancelled: cancelReason };

export const rawInputCodec = t.intersection([
  t.type({ device: anyName<Device>(), control: anyName<Control>(), value: number }),
  t.partial({ ...reading, id: t.string }),
]);

export const actionValueCodec = t.intersection([
  t.type({ action: t.string, value: number }),
  t.partial({ ...reading, phase }),
]);

export const actionEventCodec = t.intersection([actionValueCodec, t.type({ phase })]);
