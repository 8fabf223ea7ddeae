// A controller's commands at the edge of a tape, where each is an event with JSON as its `id`.

import type { Control } from '../core/controls/controls.js';
import { planarInput, type RawInput, type Vector } from '../core/events/events.js';
import { COMMAND } from '../core/events/messages.js';
import { check } from '../core/support/check.js';
import { DataError } from '../core/support/result.js';
import type { Command, CommandOf } from './command-codec.js';

export { COMMAND };

/**
 * A tape's `prime` says by which rules it was played, so that its checksums hold for good. Under
 * rules 1, each state that shared an action's name overwrote what the others said. Under rules 1
 * and 2, the game's states got input in a pause, and timers in `through` kept their fractions.
 */
export const RULES = 3;

export function checkRules(rules = 1): void {
  if (rules <= RULES) return;
  throw new DataError(
    'too-new',
    `The tape was played by rules ${rules}, and this release knows up to ${RULES}. Update marblepad.`,
  );
}

/** The order of each command's fields on a tape. It is stored: add only at the end, where one may be absent. */
export const COMMAND_FIELDS: {
  readonly [Type in Command['type']]: readonly (keyof CommandOf<Type>)[];
} = {
  define: ['state', 'definition'],
  enter: ['state', 'isPlayed'],
  leave: ['state'],
  remove: ['state'],
  prime: ['fps', 'rules', 'seating'],
  players: ['order'],
  message: ['name', 'data'],
  begin: ['unseen', 'isPaused'],
  pause: ['unlatch'],
  resume: ['unlatch'],
  reset: [],
  tick: [],
  block: [],
  unblock: [],
};

export function eventOfCommand(command: Command): RawInput {
  const fields = COMMAND_FIELDS[command.type].map((field) => command[field as keyof Command]);
  const id = JSON.stringify([command.type, ...fields.filter((field) => field !== undefined)]);
  return { device: 'game', control: COMMAND, value: 0, id };
}

/** The command that an event holds, if any. A file's commands were checked as it was read. */
export function commandOfEvent(event: unknown): Command | undefined {
  const { control, id = '[]' } = (event ?? {}) as Partial<RawInput>;
  if (control !== COMMAND) return undefined;
  const [type, ...values] = JSON.parse(id) as [Command['type'], ...unknown[]];
  if (!Object.hasOwn(COMMAND_FIELDS, type)) {
    throw new Error(`${id} is not a command of this release of marblepad.`);
  }
  const fields = COMMAND_FIELDS[type].map((field, index) => [field, values[index]]);
  return { type, ...Object.fromEntries(fields) } as Command;
}

/** The control by which `trigger` presses an action. Every action is bound to its own. */
export const triggerOf = (action: string): Control => `Game:${action}:Trigger` as Control;

export const isFromCode = (control: string): boolean => control.endsWith(':Trigger');

export function triggerInput(action: string, value: number | Vector): RawInput {
  const control = triggerOf(action);
  const event: RawInput =
    typeof value === 'number'
      ? { device: 'game', control, value: value + 0 }
      : planarInput('game', control, value.x, value.y);
  check(Number.isFinite(event.value), 'trigger: value', 'finite', event.value);
  return event;
}

/** A trigger of one player's action, or for 0 of anyone's. Each has its own control, so a tape's tools keep them apart. */
export const triggerFor = (player: number, event: RawInput): RawInput =>
  player ? { ...event, control: `Player${player}:${event.control}` as Control } : event;
