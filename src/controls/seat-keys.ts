// Which bindings a seated player can use, and whose keys a new binding would take.

import { heardBy, type Binding } from '../core/bindings/bindings.js';
import { deviceKindOf } from '../core/controls/control-kind.js';
import { isPad, type Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import { isKey, narrowed } from '../core/players/key-bindings.js';
import { playerAtShare, shareOfPlayer, sharesOf } from '../core/players/key-owners.js';
import { seatOf, type PlayersStatus } from '../core/players/seats.js';
import { findConflicts, type Conflict } from '../core/rebinding/conflicts.js';
import { actionsOf } from '../core/rebinding/map-edits.js';
import type { InputHost } from './input-host.js';

/** Another player uses the key, or it belongs to a share of the keyboard where nobody sits yet. */
export interface PlayerConflict {
  readonly kind: 'player';
  /** Absent for an empty share. */
  readonly player?: number;
  readonly state?: string;
  readonly action?: string;
}

/** 0 for the key of an empty seat, and undefined for one that no seat has. */
const ownerOf = ({ seats, keyOwners }: PlayersStatus, key: string): number | undefined =>
  keyOwners ? keyOwners.get(key) : (playerAtShare(seats, 0) ?? 0);

/** Who gets a control's events, or 0 for nobody in a seat. */
export const playerOf = (
  players: PlayersStatus,
  { device, control }: Pick<RawInput, 'device' | 'control'>,
): number =>
  (device === 'keyboard' || device === 'mouse'
    ? ownerOf(players, control)
    : players.seats.find((seat) => seat.device === device && !seat.isLost)?.player) ?? 0;

/** The player's share of a split keyboard. Undefined if there is none for them, or it is not split. */
export const shareOf = (
  players: PlayersStatus | undefined,
  player: number | undefined,
): number | undefined =>
  players?.keyboardSeats && player
    ? shareOfPlayer(players.keyboardSeats, players.seats, player)
    : undefined;

/** Before anyone sits there, a seat could use anything. */
export function canUse(players: PlayersStatus, player: number, binding: Binding): boolean {
  const device = seatOf(players, player)?.device;
  if (!device) return true;
  return heardBy(binding).some((control) =>
    isKey(control)
      ? ownerOf(players, control) === player
      : deviceKindOf(control) === (isPad(device) ? 'pad' : device),
  );
}

/** Whether it has only keys that belong to no share of a split keyboard, as Escape does. */
export const isUnowned = (players: PlayersStatus | undefined, binding: Binding): boolean =>
  !!players?.keyOwners &&
  heardBy(binding).every((key) => isKey(key) && !players.keyOwners!.has(key));

/** The other shares of a split keyboard that bind a key of the binding, or join by it. */
export function keyConflicts(
  host: Pick<InputHost, 'status'>,
  player: number,
  binding: Binding,
): PlayerConflict[] {
  const { players, states } = host.status();
  const own = shareOf(players, player);
  if (own === undefined) return [];
  const shares = sharesOf(players!.keyboardSeats!);
  const conflictsOver = (key: string): PlayerConflict[] => {
    const share = shares.get(key) ?? own;
    if (share === own) return [];
    const uses = Object.entries(states).flatMap(([state, { map }]) =>
      actionsOf(map, key as Control).map((action) => ({ state, action })),
    );
    if (uses.length === 0 && !players!.join?.includes(key as Control)) return [];
    const other = playerAtShare(players!.seats, share);
    if (!other) return [{ kind: 'player' }];
    return (uses.length > 0 ? uses : [{}]).map((use) => ({
      kind: 'player',
      player: other,
      ...use,
    }));
  };
  // `Shift` will do if one Shift key is free.
  const isUsable = typeof binding === 'string' || binding.type === 'chord';
  if (isUsable && narrowed(binding, (key) => conflictsOver(key).length === 0)) return [];
  return heardBy(binding).filter(isKey).flatMap(conflictsOver);
}

/** `findConflicts` for one player's states, and the other players who have a key of the binding. */
export const seatConflicts = (
  host: Pick<InputHost, 'status'>,
  player: number,
  state: string,
  action: string,
  binding: Binding,
): (Conflict | PlayerConflict)[] => [
  ...findConflicts(host.status(player).states, state, action, binding),
  ...keyConflicts(host, player, binding),
];
