// Why a control reaches no seated player, and how it could.

import type { InputStatus } from '../controls/input-host.js';
import { isJoiningPress, isOwnerless } from '../controls/joining.js';
import { deviceKindOf, sourcesOf } from '../core/controls/control-kind.js';
import { isPad } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { PlayersStatus } from '../core/players/seats.js';

const isKeyOrMouse = (device: string): boolean => device === 'keyboard' || device === 'mouse';

/** A lost seat can be taken whatever else holds. */
function whyNoSeatIsFree({ seats, maxPlayers, isJoining }: PlayersStatus): string | undefined {
  if (seats.some(({ isLost }) => isLost)) return undefined;
  if (seats.length >= maxPlayers) return `the table is full (maxPlayers is ${maxPlayers})`;
  return isJoining === false ? 'joining is closed' : undefined;
}

/** Whether the press of a device without a seat is one that joins, with a seat there to take. */
export const asksToJoin = (players: PlayersStatus, press: RawInput): boolean =>
  isJoiningPress(players, press) && !whyNoSeatIsFree(players);

function howToJoin({ join, keyOwners, seats }: PlayersStatus, { device }: RawInput): string {
  const isAtHand = (control: string): boolean => {
    if (!isKeyOrMouse(device)) return deviceKindOf(control) === (isPad(device) ? 'pad' : device);
    if (!keyOwners) return isKeyOrMouse(deviceKindOf(control));
    return sourcesOf(control).some((source) => keyOwners.get(source) === 0);
  };
  const controls = join?.filter(isAtHand).join(' or ') ?? 'a button';
  if (!controls) return 'the option join lists none of its controls';
  const isTaking = seats.some(({ isLost }) => isLost);
  return `${controls} ${isTaking ? 'takes the seat of a lost pad' : 'joins'}`;
}

/** For the press of a device without a seat. `statuses` is by player. */
export function whyUnseated(
  players: PlayersStatus,
  press: RawInput,
  statuses: readonly InputStatus[],
): string {
  if (isOwnerless(players, press))
    return 'belongs to no player, since keyboardSeats does not list it';
  const isShared = isKeyOrMouse(press.device);
  let fact = `${press.device} has no seat`;
  if (isShared)
    fact = players.keyOwners ? 'belongs to an empty seat' : 'the keyboard and mouse have no seat';

  const refusal = whyNoSeatIsFree(players);
  if (refusal) return `${fact}, and ${refusal}`;
  const blocked = players.seats.find(
    ({ device, player }) => device === 'keyboard' && statuses[player].blockedFor,
  );
  if (isShared && blocked)
    return `${fact}, and no key joins while the input of player ${blocked.player} is blocked`;
  if (!asksToJoin(players, press)) return `${fact}, and ${howToJoin(players, press)}`;
  // Only a pipeHost gets here: it hears of a new seat at the game's next tick.
  const unless = isPad(press.device) ? ", unless it repeats another pad's" : '';
  return `${fact} yet, and this press joins${unless}`;
}
