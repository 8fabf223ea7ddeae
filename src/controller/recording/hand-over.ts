import type { ActionEvent, RawInput } from '../../core/events/events.js';
import { commandInput } from '../../tape/commands.js';
import type { Engine } from '../pipeline/engine.js';
import { eventsBetween } from '../../core/frames/levels.js';

/** The input that brings a new engine to where this one is. Order tells which keys must wait. */
function primerOf({ layers, router, connections, isBlocked, setup }: Engine): RawInput[] {
  const states = [...layers.values()];
  const changes = states
    .filter(({ changedAt }) => changedAt > 0)
    .map(({ name, changedAt, isEntered }) => ({
      last: commandInput(isEntered ? 'enter' : 'leave', name),
      since: changedAt,
    }));
  return [
    commandInput('prime', setup.fps),
    ...states.map(({ name, definition }) => commandInput('define', name, definition)),
    ...connections.values(),
    ...[...changes, ...router.held()].sort((a, b) => a.since - b.since).map(({ last }) => last),
    ...(isBlocked ? [commandInput('block')] : []),
  ];
}

/** The commands that make these actions wait for a fresh press, by binding them anew. */
function rebinderOf({ layers }: Engine, actions: readonly string[]): RawInput[] {
  return [...layers.values()].flatMap(({ name, definition }) => {
    const { map, claims } = definition;
    const others = Object.entries(map).filter(([action]) => !actions.includes(action));
    if (others.length === Object.keys(map).length) return [];
    const without = {
      ...definition,
      map: Object.fromEntries(others),
      claims: claims && [...claims, map],
    };
    return [without, definition].map((next) => commandInput('define', name, next));
  });
}

/**
 * Brings a new engine up to date through `send`, so that a tape can do the same. Timers and toggles
 * cannot be handed over: it returns the events that make up for them.
 */
export function handOver(
  old: Engine,
  next: Engine,
  send: (event: RawInput) => void,
): ActionEvent[] {
  const held = old.levels();
  const differences = (): ActionEvent[] => eventsBetween(held, next.levels(), 'playback');
  primerOf(old).forEach(send);
  const revived = differences()
    .filter(({ action, value }) => value && !held.get(action)?.value)
    .map(({ action }) => action);
  rebinderOf(old, revived).forEach(send);
  const amends = differences();
  send(commandInput('begin', [...old.unseen(), ...amends], old.isPaused));
  return amends;
}
