import * as t from 'io-ts';
import type { InputMap } from '../core/bindings/input-map.js';
import type { AnyEvent } from '../core/events/events.js';
import { decodeOrThrow, finiteNumber } from '../core/support/decode.js';
import { DataError, quote } from '../core/support/result.js';
import { checkActionName } from './action-names.js';
import { commandChecker } from './command-codec.js';
import { COMMAND } from './commands.js';
import { checkFields } from './event-checks.js';

export interface DecodeOptions<A extends string> {
  /** Checks that the file holds events of this map's actions, and types the result. */
  readonly map: InputMap<A>;
}

const reading = {
  x: finiteNumber('a number'),
  y: finiteNumber('a number'),
  delta: t.literal(true),
  cancelled: t.keyof({ blur: 0, unplug: 0, rebind: 0, layer: 0, chord: 0, playback: 0 }),
};
const value = finiteNumber('a number');
const rawCodec = t.intersection([
  t.type({ device: t.string, control: t.string, value }),
  t.partial({ ...reading, id: t.string }),
]);
const actionCodec = t.intersection([
  t.type({ action: t.string, value }),
  t.partial({ ...reading, phase: t.keyof({ press: 0, release: 0, change: 0, hold: 0 }) }),
]);

const checkCommand = commandChecker(actionCodec);

/** Checks an event from a file. Fields beyond ours are kept. */
export function decodeEvent(data: unknown, map?: InputMap): AnyEvent {
  const fields = decodeOrThrow(t.UnknownRecord, data);
  decodeOrThrow<unknown>('action' in fields ? actionCodec : rawCodec, fields);
  checkFields(fields);
  const event = fields as unknown as AnyEvent;
  if (map && !('phase' in event)) {
    const held = 'action' in event ? 'action values' : `raw input (${quote(event.control)})`;
    throw new DataError(
      'unknown-action',
      `The recording holds ${held}, not action events. Leave out the map.`,
    );
  }
  if ('action' in event) checkActionName(event.action, map, {});
  else if (event.control === COMMAND) checkCommand(event.id ?? '');
  return event;
}
