// Gives a tape's actions their new names, wherever a tape holds one.

import type { Fields } from '../../src/core/events/lane-name.js';
import type { Command, PlayerCommand, StateDefinition } from '../../src/tape/command-codec.js';

export type Rename = (action: string) => string;

const TRIGGER = /^((?:Player\d+:)?Game:)(.*)(:Trigger)$/s;

/** The action that an event of `controller.trigger` presses. */
export const triggeredBy = ({ device, control }: Fields): string | undefined =>
  device === 'game' ? TRIGGER.exec(control ?? '')?.[2] : undefined;

/** Two actions that became one keep the bindings of both. */
export function renameInMap<T>(
  map: Readonly<Record<string, T | readonly T[]>>,
  rename: Rename,
): Record<string, T[]> {
  const renamed = new Map<string, T[]>();
  for (const [action, bindings] of Object.entries(map)) {
    const name = rename(action);
    renamed.set(name, (renamed.get(name) ?? []).concat(bindings));
  }
  return Object.fromEntries(renamed);
}

function renameInDefinition(definition: StateDefinition, rename: Rename): StateDefinition {
  const { map, declared, toggles, threshold } = definition;
  const points = Object.entries(threshold?.actions ?? {});
  const actions = Object.fromEntries(points.map(([action, own]) => [rename(action), own]));
  return {
    ...definition,
    map: renameInMap(map, rename),
    declared: declared?.map(rename),
    toggles: toggles?.map(rename),
    threshold: threshold?.actions ? { ...threshold, actions } : threshold,
  };
}

export function renameInCommand<C extends Command | PlayerCommand>(given: C, rename: Rename): C {
  const command: Command | PlayerCommand = given;
  switch (command.type) {
    case 'define':
      return { ...given, definition: renameInDefinition(command.definition, rename) };
    case 'begin':
      return { ...given, unseen: command.unseen.map((event) => renameInEvent(event, rename)) };
    case 'pause':
    case 'resume':
      return { ...given, unlatch: command.unlatch?.map(rename) };
    case 'players':
      return { ...given, order: renameInCommand(command.order, rename) };
    default:
      return given;
  }
}

/** For an action's event, or a trigger. */
export function renameInEvent<T extends Fields>(event: T, rename: Rename): T {
  if (event.action !== undefined) return { ...event, action: rename(event.action) };
  if (triggeredBy(event) === undefined) return event;
  const [, before, action, after] = TRIGGER.exec(event.control!)!;
  return { ...event, control: before + rename(action) + after };
}
