// What a join screen needs to know, from any host.

import { filter, map, type Observable } from 'rxjs';
import { deviceKindOf, isButton, sourcesOf } from '../core/controls/control-kind.js';
import type { Control, Device } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import { isKey } from '../core/players/key-bindings.js';
import { playerAtShare } from '../core/players/key-owners.js';
import type { PlayersStatus } from '../core/players/seats.js';
import { skipHeld } from '../streams/skip-held.js';
import { checkHost, type InputHost } from './input-host.js';

/** A lost seat can always be taken. */
export const isFull = ({ seats, maxPlayers }: PlayersStatus): boolean =>
  seats.length >= maxPlayers && !seats.some(({ isLost }) => isLost);

/** Whether it is a key or a mouse button that no share of a split keyboard has, taken or empty. */
export const isOwnerless = ({ keyOwners }: PlayersStatus, { device, control }: RawInput): boolean =>
  !!keyOwners && (device === 'keyboard' || device === 'mouse') && !keyOwners.has(control);

/** Whether the press of a device without a seat is one that asks for a seat. */
export function isJoiningPress(players: PlayersStatus, press: RawInput): boolean {
  const { control, value } = press;
  const isListed = players.join?.flatMap(sourcesOf).includes(control) ?? true;
  const isPress = isButton(control) && control !== 'PadConnected' && !press.delta && value >= 0.5;
  return isListed && isPress && !isOwnerless(players, press);
}

/** Those of the option `join` that could seat someone now. */
export function joinControls(players: PlayersStatus | undefined): Control[] {
  if (!players?.join || isFull(players)) return [];
  const { seats, keyOwners } = players;
  return players.join.filter((control) => {
    if (isKey(control))
      return keyOwners
        ? sourcesOf(control).some((key) => keyOwners.get(key) === 0)
        : !playerAtShare(seats, 0);
    return deviceKindOf(control) === 'pad' || !seats.some(({ device }) => device === 'touch');
  });
}

/** Emits the device each time that someone presses to join while every seat is taken, so that the game can say so. */
export function turnedAway(host: InputHost): Observable<Device> {
  checkHost('turnedAway: the argument', host);
  const wasFull = (press: RawInput): boolean => {
    const { players } = host.status();
    return !!players && isFull(players) && isJoiningPress(players, press);
  };
  return host.input$.pipe(
    skipHeld(),
    filter((event) => event.player === 0 && event.value === 1 && wasFull(event)),
    map(({ device }) => (device === 'mouse' ? 'keyboard' : device)),
  );
}
