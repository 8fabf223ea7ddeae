// What works the menu of one player, while the others play on.

import type { InputHost } from '../../controls/input-host.js';
import { playerOf, shareOf } from '../../controls/seat-keys.js';
import { GAME } from '../../core/layers/input-states.js';
import { seatOf } from '../../core/players/seats.js';
import { slotsOf } from '../../core/rebinding/slots.js';
import type { Heading } from './neighbour.js';
import type { Source } from './open-menu.js';

export type KeyCommand = Heading | 'confirm';

export const ARROWS: Partial<Record<string, Heading>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};

const USUAL_KEYS = {
  ...ARROWS,
  Enter: 'confirm',
  NumpadEnter: 'confirm',
  Space: 'confirm',
} as const;
const ALONG_AXIS: Partial<Record<string, Heading>> = { negative: 'left', positive: 'right' };

/** A key that no share lists is anyone's at the keyboard. Until the player has a device, those without a seat are theirs. */
export function isPlayers(host: InputHost, player: number, source: Source): boolean {
  const players = host.status().players!;
  const [owner, seat] = [playerOf(players, source), seatOf(players, player)];
  if (owner) return owner === player;
  if (!seat || seat.isLost) return true;
  return seat.device === source.device && !players.keyOwners?.has(source.control);
}

/** The arrows and Enter may be another share's, so a share's own keys work too: its first directions, and its first button. */
export function keysOfPlayer(host: InputHost, player: number): Partial<Record<string, KeyCommand>> {
  const { players, states } = host.status(player);
  if (shareOf(players, player) === undefined) return USUAL_KEYS;
  const keys = slotsOf(states[GAME].map).flatMap(({ action, part, column, binding }) => {
    if (column !== 'keyboard' || typeof binding !== 'string' || /^(Mouse|Wheel)/.test(binding))
      return [];
    const command = typeof part === 'string' ? (ALONG_AXIS[part] ?? (part as Heading)) : 'confirm';
    return { action, binding, command } as const;
  });
  const firstOf = (isButton: boolean): string | undefined =>
    keys.find(({ command }) => (command === 'confirm') === isButton)?.action;
  const own = keys.filter(({ action }) => action === firstOf(true) || action === firstOf(false));
  return { ...USUAL_KEYS, ...Object.fromEntries(own.map((key) => [key.binding, key.command])) };
}
