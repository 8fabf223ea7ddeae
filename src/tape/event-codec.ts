import * as t from 'io-ts';
import type { AnalogBinding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import type { AnyEvent } from '../core/events/events.js';
import { MESSAGE } from '../core/events/messages.js';
import { decodeOrThrow } from '../core/support/decode.js';
import { DataError, quote } from '../core/support/result.js';
import { checkActionName } from './action-names.js';
import { checkCommand, type StateDefinition } from './command-codec.js';
import { COMMAND, commandOfEvent } from './commands.js';
import { checkFields } from './event-checks.js';
import { actionValueCodec, rawInputCodec } from './event-shapes.js';

export interface DecodeOptions<A extends string> {
  /** Checks that the file holds events of this map's actions, and types the result. */
  readonly map: InputMap<A>;
}

/** Checks an event from a file. Fields beyond ours are kept. */
export function decodeEvent(data: unknown, map?: InputMap): AnyEvent {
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
  if ('action' in event) checkActionName(event.action, map, {});
  else if (event.control === COMMAND) checkCommand(event.id ?? '');
  return event;
}

const needsVersion2 = ({ map, resume, toggles }: StateDefinition): boolean =>
  Array.isArray(resume) ||
  !!toggles ||
  Object.values(map)
    .flat()
    .some((binding) => (binding as AnalogBinding).rest);

/** The oldest version of the recording formats whose readers replay the event rightly. */
export function versionFor(event: AnyEvent): number {
  const command = commandOfEvent(event);
  const needs2 =
    command?.type === 'players' ||
    command?.type === 'message' ||
    (command?.type === 'begin' && command.unseen.some(({ action }) => action === MESSAGE)) ||
    (command?.type === 'prime' && command.seating) ||
    (command?.type === 'define' && needsVersion2(command.definition));
  return needs2 ? 2 : 1;
}
