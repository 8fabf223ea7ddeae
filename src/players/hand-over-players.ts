import { UNSEATED } from '../core/players/seating.js';
import type { PlayerCommand } from '../tape/command-codec.js';
import { handOverPlayer, type HandOver, type Step } from '../recording/hand-over.js';
import { triggerFor } from '../tape/commands.js';
import type { SeatedPlayers } from './seated-players.js';

/** `handOver` for several players: the seats, then everyone's bindings, then what each one holds. */
export const handOverPlayers: HandOver = (from, to, send) => {
  const group = from.group as SeatedPlayers;
  const sendFor = (player: number, step: Step): void => {
    if ('control' in step) return send(step.device === 'game' ? triggerFor(player, step) : step);
    // The first player's `begin` is the engine's, and ends the primer.
    if (step.type === 'begin' && player === UNSEATED) return send(step);
    if (step.type === 'remove') return;
    const known =
      step.type === 'define' &&
      to.players[player].allStates().find(({ name }) => name === step.state);
    if (known && JSON.stringify(known.definition) === JSON.stringify(step.definition)) return;
    send({ type: 'players', order: { ...step, player } as PlayerCommand });
  };

  send({ type: 'prime', fps: to.setup.fps, rules: to.rules, seating: group.tapedSeating() });
  if (from.isPaused) send({ type: 'pause' });
  for (const [state, definition] of group.defaults) send({ type: 'define', state, definition });
  // A key of a shared keyboard goes to whoever binds it, so all bindings come before any key.
  from.players.forEach((player, number) => {
    for (const { name, definition } of player.allStates())
      sendFor(number, { type: 'define', state: name, definition });
  });
  for (const state of from.setup.states.keys())
    if (!group.defaults.has(state)) send({ type: 'remove', state });
  const lastFirst = [...from.players.entries()].reverse();
  return lastFirst
    .map(([number, old]) =>
      handOverPlayer(old, to.players[number], from.isPaused, (step) => sendFor(number, step)),
    )
    .reverse();
};
