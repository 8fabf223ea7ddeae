// Which bindings a seated player can use, and whose keys a new binding would take.

import { heardBy, type Binding } from '../core/bindings/bindings.js';
import { deviceKindOf } from '../core/controls/control-kind.js';
import { isPad, type Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { PlayersStatus, Seat } from '../core/players/seats.js';
import { columnOf } from '../core/rebinding/binding-kind.js';
import { findConflicts, type Conflict } from '../core/rebinding/conflicts.js';
import { actionsOf } from '../core/rebinding/map-edits.js';
import { stateNamed } from '../core/support/check.js';
import type { InputHost, InputStatus } from './input-host.js';

/** Another player uses the key, or it belongs to a share of the keyboard where nobody sits yet. */
export interface PlayerConflict {
  readonly kind: 'player';
  /** Absent for an empty share. */
  readonly player?: number;
  readonly state?: string;
  readonly action?: string;
}

const isKeyOrMouse = (control: string): boolean => /keyboard|mouse/.test(deviceKindOf(control));

/** 0 for the key of an empty seat, and undefined for one that no seat has. */
const ownerOf = ({ seats, keyOwners }: PlayersStatus, key: string): number | undefined =>
  keyOwners ? keyOwners.get(key) : (seats.find(({ device }) => device === 'keyboard')?.player ?? 0);

/** Who gets a control's events, or 0 for nobody in a seat. */
export const playerOf = (players: PlayersStatus, { device, control }: RawInput): number =>
  (device === 'keyboard' || device === 'mouse'
    ? ownerOf(players, control)
    : players.seats.find((seat) => seat.device === device && !seat.isLost)?.player) ?? 0;

export const seatOf = (players: PlayersStatus | undefined, player?: number): Seat | undefined =>
  players?.seats.find((seat) => seat.player === player);

/** Before anyone sits there, a seat could use anything. */
export function canUse(players: PlayersStatus, player: number, binding: Binding): boolean {
  const device = seatOf(players, player)?.device;
  if (!device) return true;
  return heardBy(binding).some((control) =>
    isKeyOrMouse(control)
      ? ownerOf(players, control) === player
      : deviceKindOf(control) === (isPad(device) ? 'pad' : device),
  );
}

/** On a shared keyboard, a player's map also has the keys of the others. */
export const isTheirs = (
  { players }: InputStatus,
  player: number | undefined,
  binding: Binding,
): boolean =>
  seatOf(players, player)?.device !== 'keyboard' ||
  columnOf(binding) !== 'keyboard' ||
  canUse(players!, player!, binding);

/** Whether it has only keys that belong to no seat, taken or free. */
export const isUnowned = (players: PlayersStatus, binding: Binding): boolean =>
  heardBy(binding).every((control) => ownerOf(players, control) === undefined);

/** `findConflicts` for one player's states, and the other players who have a key of the binding. */
export function seatConflicts(
  host: Pick<InputHost, 'status'>,
  player: number,
  state: string,
  action: string,
  binding: Binding,
): (Conflict | PlayerConflict)[] {
  const status = host.status(player);
  const players = status.players!;
  const own = stateNamed(status.states, state);
  // Their map also has the keys of the other shares, which are no conflict within it.
  const usable = Object.entries(own.map).map(
    ([name, all]) => [name, all.filter((each) => canUse(players, player, each))] as const,
  );
  const states = { ...status.states, [state]: { ...own, map: Object.fromEntries(usable) } };
  const isOnKeyboard = seatOf(players, player)?.device === 'keyboard';
  const keys = isOnKeyboard ? heardBy(binding).filter(isKeyOrMouse) : [];
  const taken = keys.flatMap((key): PlayerConflict[] => {
    const owner = ownerOf(players, key);
    if (owner === undefined || owner === player) return [];
    if (owner === 0) return [{ kind: 'player' }];
    return actionsOf(host.status(owner).states[state].map, key as Control).map((other) => ({
      kind: 'player',
      player: owner,
      state,
      action: other,
    }));
  });
  return [...findConflicts(states, state, action, binding), ...taken];
}
