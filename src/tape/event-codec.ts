import * as t from 'io-ts';
import type { InputMapLike } from '../core/bindings/input-map.js';
import type { AnyEvent } from '../core/events/events.js';
import { decodeOrThrow } from '../core/support/decode.js';
import { DataError, quote } from '../core/support/result.js';
import { checkActionName } from './action-names.js';
import { checkCommand } from './command-check.js';
import { COMMAND } from './commands.js';
import { checkFields } from './event-checks.js';
import { actionValueCodec, rawInputCodec } from './event-shapes.js';

export interface DecodeOptions<A extends string> {
  /** Checks that the file holds events of this map's actions, and types the result. */
  readonly map: InputMapLike<A>;
}

/** Checks an event from a file. Fields beyond ours are kept. */
export function decodeEvent(data: unknown, map?: InputMapLike): AnyEvent {
  const fields = decodeOrThrow(t.UnknownRecord, data);
  const event: AnyEvent =
    'action' in fields
      ? decodeOrThrow(actionValueCodec, fields)
      : decodeOrThrow(rawInputCodec, fields);
  checkFields(fields);
  if (map && !('phase' in event)) {
    const held = 'action' in event ? 'action values' : `raw input (${quote(event.control)})`;
    throw new DataError(
      'unknown-action',
      `The recording holds ${held}, not action events. Leave out the map.`,
    );
  }
  if ('action' in event) checkActionName(event.action, map);
  else if (event.control === COMMAND) checkCommand(event.id ?? '');
  return event;
}
