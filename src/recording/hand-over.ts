import { heardBy } from '../core/bindings/bindings.js';
import { isPosition } from '../core/controls/control-kind.js';
import { planarInput, type ActionEvent, type RawInput } from '../core/events/events.js';
import { eventsBetween } from '../core/frames/levels.js';
import type { Command, StateDefinition } from '../tape/command-codec.js';
import { triggerOf } from '../tape/commands.js';
import type { Engine } from '../engine/engine.js';
import type { Player } from '../engine/player.js';

/** Input for an engine, or a command. */
export type Step = RawInput | Command;

const define = (state: string, definition: StateDefinition): Step => ({
  type: 'define',
  state,
  definition,
});

/**
 * The steps that bring a new `Player` into this one's state. Held keys and changes of state come in their
 * original order, so that the same keys wait for a fresh press.
 */
function primerOf(old: Player): Step[] {
  const { stack, setup } = old;
  const states = old.allStates();
  const removed = [...setup.states.keys()].filter((name) => !stack.layers.has(name));
  const changes = states
    .filter(({ changedAt }) => changedAt > 0)
    .map(({ name, changedAt, isEntered }): { last: Step; since: number } => ({
      last: isEntered
        ? { type: 'enter', state: name, isPlayed: old.isPlayed(name) || undefined }
        : { type: 'leave', state: name },
      since: changedAt,
    }));
  return [
    ...removed.map((state): Step => ({ type: 'remove', state })),
    ...states.map(({ name, definition }) => define(name, definition)),
    ...stack.connections.values(),
    ...[...changes, ...stack.router.held()]
      .sort((a, b) => a.since - b.since)
      .map(({ last }) => last),
    ...(old.isBlocked ? [{ type: 'block' } as const] : []),
  ];
}

/** A trigger that was eased back below its press point is pulled again, so that it stays pressed. */
function pullsFor(old: Player, actions: readonly string[]): Step[] {
  const bindings = old
    .allStates()
    .flatMap(({ definition: { map } }) =>
      actions.flatMap((action) => (Object.hasOwn(map, action) ? map[action] : [])),
    );
  const controls = [...bindings.flatMap(heardBy), ...actions.map(triggerOf)];
  return old.stack.router.held().flatMap(({ last: event }) => {
    const { device, control, value, x, y = 0 } = event;
    if (!controls.includes(control) || isPosition(control)) return [];
    const pulled =
      x === undefined
        ? { device, control, value: Math.sign(value) }
        : planarInput(device, control, Math.sign(x), Math.sign(y));
    return [pulled, event];
  });
}

/** Makes these actions wait for a fresh press, by unbinding and rebinding them. */
function rebindingOf(old: Player, actions: readonly string[]): Step[] {
  return old.allStates().flatMap(({ name, definition }) => {
    const { map, claims } = definition;
    const others = Object.entries(map).filter(([action]) => !actions.includes(action));
    if (others.length === Object.keys(map).length) return [];
    const without = {
      ...definition,
      map: Object.fromEntries(others),
      claims: claims && [...claims, map],
    };
    return [define(name, without), define(name, definition)];
  });
}

/**
 * Brings a new player up to date through `send`, so that a tape can do the same. Timers and toggles
 * cannot be handed over: it returns the events that make up for them.
 */
export function handOverPlayer(
  old: Player,
  next: Player,
  isPaused: boolean,
  send: (step: Step) => void,
): ActionEvent[] {
  const held = old.levels();
  const differences = (): ActionEvent[] => eventsBetween(held, next.levels(), 'playback');
  const actionsThat = (test: (event: ActionEvent) => unknown): string[] =>
    differences()
      .filter(test)
      .map(({ action }) => action);

  primerOf(old).forEach(send);
  pullsFor(
    old,
    actionsThat(({ phase }) => phase === 'release'),
  ).forEach(send);
  rebindingOf(
    old,
    actionsThat(({ action, value }) => value && !held.get(action)?.value),
  ).forEach(send);
  const corrections = differences();
  send({ type: 'begin', unseen: [...old.unseen(), ...corrections], isPaused });
  return corrections;
}

/** `handOverPlayer` for a whole engine. It returns each player's corrections. */
export type HandOver = (from: Engine, to: Engine, send: (step: Step) => void) => ActionEvent[][];

export const handOver: HandOver = (from, to, send) => {
  send({ type: 'prime', fps: to.setup.fps, rules: to.rules, seating: undefined });
  if (from.isPaused) send({ type: 'pause' });
  return [handOverPlayer(from.player, to.player, from.isPaused, send)];
};
